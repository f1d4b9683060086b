from math import exp, factorial, log, sqrt

from utils.problems import Number, Options, Table, Version, problem, require, steps


def _poisson(k: int, mean: float) -> float:
    return mean**k * exp(-mean) / factorial(k)


@problem(
    rate=steps(0.8, 4.8, 0.2),
    grams=[400, 500, 600, 750, 1250, 1500, 2000, 2500],
    k=[2, 3, 4],
)
def stones_in_the_lentils(rate: float, grams: int, k: int) -> Version:
    """Stones in the lentils"""
    kilos = grams / 1000
    mean = rate * kilos
    right = _poisson(k, mean)
    require(right > 0.03)
    return Version(
        f"""
        A market stall's lentils have tiny stones among them, at a known rate of
        {rate:g} per kilogram. The number in a bag is Poisson. What is the probability
        that a bag of {grams:,} g holds exactly {k} stones?
        """,
        Number(
            right,
            (
                _poisson(k, rate),
                "That is for one kilogram. Multiply the rate by the exposure first.",
            ),
            (
                sum(_poisson(i, mean) for i in range(k + 1)),
                "That includes the smaller counts too. The question asks for one exact "
                "count.",
            ),
            (right * factorial(k), "That leaves out the k! in the Poisson formula."),
            (
                _poisson(k, rate) * kilos,
                "That multiplies a probability by the exposure. It is the rate that "
                "should be multiplied.",
            ),
        ),
        rf"""
        The rate is per kilogram, so the exposure is {kilos:g} kg. The mean count is the
        rate times the exposure, ${rate:g} \times {kilos:g} = {mean:g}$. We put that
        mean in the Poisson formula:

        $$\frac{{{mean:g}^{k} \, e^{{-{mean:g}}}}}{{{k}!}} \approx {right:.4f}$$
        """,
    )


@problem(a=range(3, 13), b=range(2, 6), weeks=range(3, 9), k=range(8, 31))
def umbrellas_left_behind(a: int, b: int, weeks: int, k: int) -> Version:
    """Umbrellas left behind"""
    require(1 / 3 <= (k / weeks) / (a / b) <= 4)

    def summary(shape: float, exposure: float) -> dict[str, float]:
        return {
            "prior mean": a / b,
            "posterior mean": shape / exposure,
            "posterior SD": sqrt(shape) / exposure,
        }

    right = summary(a + k, b + weeks)
    before, mean, sd = right.values()
    return Version(
        rf"""
        Umbrellas are left in a cinema independently, at a steady but unknown rate per
        *week*. The manager's prior for that rate is $\text{{Gamma}}(a, b)$, with
        $a = {a}$ and $b = {b}$. (Its density is in proportion to
        $\lambda^{{a - 1}} e^{{-b\lambda}}$.) In the next {7 * weeks} days, {k}
        umbrellas are left behind.

        Find the rate's prior mean, its posterior mean and its posterior SD, all in
        umbrellas per week.
        """,
        Table(
            right,
            (
                summary(a + k, b + 7 * weeks),
                "That adds the exposure in days, but the rate is per week.",
            ),
            (
                summary(a + weeks, b + k),
                "That adds the exposure to a and the count to b. They go the other way "
                "round.",
            ),
            (
                summary(a + k, b + 1),
                "That counts the whole stretch as one unit of exposure. How many weeks "
                "was it?",
            ),
            (
                right | {"posterior SD": sd**2},
                "That has the posterior's variance in place of its SD.",
            ),
            (
                summary(k, weeks),
                "That leaves the prior out of the update, and uses the data alone.",
            ),
        ),
        rf"""
        A gamma's mean is $a / b$, so the prior mean is ${a}/{b} \approx {before:.3f}$.

        The rate is per week, so the exposure is ${7 * weeks}/7 = {weeks}$ weeks. We add
        the count to $a$ and the exposure to $b$, to get
        $\text{{Gamma}}({a + k}, {b + weeks})$. The posterior mean is
        ${a + k}/{b + weeks} \approx {mean:.3f}$.

        A gamma's SD is $\sqrt{{a}} / b$, so the posterior SD is
        $\sqrt{{{a + k}}}/{b + weeks} \approx {sd:.3f}$.
        """,
    )


@problem(
    a=range(6, 13),
    b=range(4, 8),
    short=lambda rng: (rng.randint(4, 9), rng.choice([1, 2])),
    middling=lambda rng: (rng.randint(12, 22), rng.randint(5, 7)),
    long=lambda rng: (rng.randint(32, 56), rng.randint(15, 20)),
    order=lambda rng: rng.sample(range(3), 3),
)
def roads_and_their_potholes(
    a: int,
    b: int,
    short: tuple[int, int],
    middling: tuple[int, int],
    long: tuple[int, int],
    order: list[int],
) -> Version:
    """Which road is worst?"""
    records = [[short, middling, long][i] for i in order]
    roads = dict(zip(["Coast road", "Hill road", "Valley road"], records, strict=True))
    means = {road: (a + k) / (b + t) for road, (k, t) in roads.items()}
    third, second, right = sorted(means, key=lambda road: means[road])
    highest_rate = max(k / t for k, t in records)
    require(means[right] > 1.03 * means[second])
    require(long[0] / long[1] < highest_rate)

    def why(road: str) -> str:
        k, t = roads[road]
        if (k, t) == long:
            return "That road has the most potholes, but it has the most exposure too."
        if k / t == highest_rate:
            return (
                "That road has the highest observed rate, but that leaves out the "
                "prior, which counts for more when the exposure is small."
            )
        return (
            "Another road has a higher posterior mean. For each, add the count to a "
            "and the exposure to b."
        )

    data = "\n        ".join(f"| {x} | {k} | {t} |" for x, (k, t) in roads.items())
    working = "\n        ".join(
        rf"- {road}: $({a} + {k})/({b} + {t}) \approx {means[road]:.2f}$"
        for road, (k, t) in roads.items()
    )
    return Version(
        rf"""
        A council inspects a stretch of each of three long roads.

        | | Potholes | Kilometres inspected |
        | --- | --- | --- |
        {data}

        The counts are Poisson, and each road has its own rate of potholes per
        kilometre. The rates have independent $\text{{Gamma}}(a, b)$ priors, with
        $a = {a}$ and $b = {b}$. (Each density is in proportion to
        $\lambda^{{a - 1}} e^{{-b\lambda}}$.) Which road's rate has the highest
        posterior mean?
        """,
        Options(right, (second, why(second)), (third, why(third))),
        f"""
        For each road we add its count to $a$ and its exposure to $b$, and divide to get
        the posterior mean.

        {working}

        The **{right.lower()}** has the highest. Each mean lies between the prior's mean
        and the road's observed rate. The less of a road was inspected, the more the
        prior counts.
        """,
    )


@problem(
    quiet=steps(0.2, 0.6, 0.05),
    spell=[20, 30, 40, 60],
    away=[5, 10, 12, 15, 18, 25, 35, 45],
    since=range(6, 25, 2),
)
def back_in_a_few_minutes(quiet: float, spell: int, away: int, since: int) -> Version:
    """Popping out of the shop"""
    rate = -log(quiet) / spell
    right = 1 - exp(-rate * away)
    require(0.1 < right < 0.85 and (1 - quiet) * away / spell < 1)
    return Version(
        rf"""
        Customers come to a key-cutting stall one at a time, independently and at a
        steady rate of $\lambda$ a minute. So the count in $t$ minutes is Poisson, and
        is 0 with probability $e^{{-\lambda t}}$. The owner knows from long experience
        that any given {spell} minutes have a probability of {quiet} of bringing no
        customers.

        Nobody has come for {since} minutes, and she now leaves the stall for {away}
        minutes. What is the probability that at least one customer comes while she is
        away?
        """,
        Number(
            right,
            (
                1 - exp(-rate * (away + since)),
                "That counts the quiet minutes that have already gone. They don't make "
                "a customer due.",
            ),
            (
                (1 - quiet) * away / spell,
                "That scales a probability in proportion to the time. It is the mean "
                "count that grows in proportion.",
            ),
            (
                1 - exp(-(1 - quiet) * away / spell),
                "That takes the probability of at least one customer for the mean "
                "count. Find the rate from the probability of none.",
            ),
            (
                _poisson(1, rate * away),
                "That is the probability of exactly one customer. More could come.",
            ),
        ),
        rf"""
        First we need the rate $\lambda$, per minute. The chance of no customers in
        {spell} minutes is $e^{{-{spell}\lambda}} = {quiet}$. Taking natural logs gives

        $$\lambda = \frac{{-\ln {quiet}}}{{{spell}}} \approx {rate:.4g}$$

        Customers are independent and the rate is known, so the {since} quiet minutes
        make no difference. At least one comes unless the next {away} minutes have none:

        $$1 - e^{{-{rate:.4g} \times {away}}} \approx {right:.3f}$$
        """,
    )
