from math import log, log10, sqrt
from random import Random
from statistics import NormalDist, fmean

from utils.problems import Number, Options, Program, Version, problem, require, steps


def _weeks(rng: Random) -> list[tuple[int, int]]:
    """The shortest and the longest journey of each simulated week."""
    count = rng.randint(8, 14)
    return [(rng.randint(18, 28), rng.randint(31, 42)) for _ in range(count)]


@problem(
    weeks=_weeks,
    shortest=range(19, 28),
    between=lambda rng: [rng.uniform(0.1, 0.9) for _ in range(3)],
)
def range_of_a_school_run(
    weeks: list[tuple[int, int]], shortest: int, between: list[float]
) -> Version:
    """A predictive check by hand"""
    ranges = [high - low for low, high in weeks]
    real = ranges[len(ranges) // 2]  # so that there is always a tie to think about
    longest, total = shortest + real, len(weeks)
    count = sum(x >= real for x in ranges)
    require(real >= 6 and 2 <= count <= total - 2)
    first, second, third = (shortest + round(real * x) for x in between)
    right = count / total
    rows = "\n        ".join(f"| {low} | {high} |" for low, high in weeks)
    return Version(
        f"""
        A father times the school run on five mornings, and gets {first}, {longest},
        {second}, {shortest} and {third} minutes. He fits a model, and simulates {total}
        sets of five mornings from its posterior. (A real check would use thousands.)
        Each row below gives the extremes of one set, in minutes.

        | Shortest | Longest |
        | --- | --- |
        {rows}

        His test statistic is the *range*, the longest time minus the shortest. What
        share of the simulated sets have a test statistic as large as the real one, or
        larger? Give a number between 0 and 1.
        """,
        Number(
            right,
            (
                fmean(x > real for x in ranges),
                "That leaves out the ties. A set whose range equals the real one is as "
                "large, so it counts.",
            ),
            (
                fmean(x <= real for x in ranges),
                "That is the share whose range is as small as the real one, or "
                "smaller.",
            ),
            (count, "That is the number of sets. Give it as a share of them all."),
        ),
        rf"""
        We work out the same statistic for the real data and for each simulated set. The
        real range is ${longest} - {shortest} = {real}$ minutes. The simulated ranges
        are {", ".join(map(str, ranges))}.

        Of these, {count} are {real} or more, so the share is
        ${count}/{total} \approx {right:.3f}$. Only a share very near 0 or 1 would make
        the real data stand out, so this check has found no fault.
        """,
    )


@problem(
    n=range(40, 151, 5),
    each=steps(2.6, 3.4, 0.01),
    gap=steps(3, 22, 0.1),
    sign=[-1, 1],
    spread=steps(0.3, 1.0, 0.05),
)
def two_models_of_a_queue(
    n: int, each: float, gap: float, sign: int, spread: float
) -> Version:
    """Is the lead more than luck?"""
    by_clock = round(-n * each, 1)
    by_queue = round(by_clock + sign * gap, 1)
    error = sqrt(n) * spread
    require(abs(gap / error - 2) > 0.25)
    leader, is_large = "queue" if by_queue > by_clock else "clock", gap > 2 * error

    def verdict(model: str, large: bool) -> str:
        size = "more" if large else "less"
        return f"The {model} model, by {size} than two standard errors"

    backwards = "A higher elpd is better, and of two negative numbers the higher is "
    backwards += "the one nearer to 0."
    misjudged = (
        "The lead is a sum of n differences, so its standard error is their standard "
        "deviation times the square root of n."
    )
    other = "clock" if leader == "queue" else "queue"
    right = verdict(leader, is_large)
    moral = (
        "A lead of that size is unlikely to be luck."
        if is_large
        else "On its own, that would not settle the matter."
    )
    return Version(
        f"""
        A post office records {n} waiting times, and compares two models of them by
        leave-one-out cross-validation. The *clock* model predicts a wait from the time
        of day, and has an elpd of ${by_clock}$. The *queue* model predicts it from the
        length of the queue, and has an elpd of ${by_queue}$. For each waiting time, the
        manager subtracts one model's log score from the other's. These {n} differences
        have a standard deviation of {spread}.

        A model's lead is the sum of these differences, so its standard error is about
        their standard deviation times the square root of their number. A lead of less
        than two standard errors could easily be luck.

        Which model is in the lead, and by how much?
        """,
        Options(
            right,
            (verdict(leader, not is_large), f"That is the right model. {misjudged}"),
            (verdict(other, is_large), f"That is the wrong model. {backwards}"),
            (
                verdict(other, not is_large),
                f"Both parts are wrong. {backwards} {misjudged}",
            ),
        ),
        rf"""
        A higher elpd is better, so the {leader} model leads, by {gap:g}. The lead is a
        sum of {n} differences, so its standard error is

        $$\sqrt{{{n}}} \times {spread} \approx {error:.2f}.$$

        The lead is ${gap:g} / {error:.2f} \approx {gap / error:.1f}$ standard errors,
        which is **{"more" if is_large else "less"} than two**. {moral}
        """,
    )


@problem(
    loudest=range(84, 97),
    size=range(20, 41, 5),
    weight=steps(0.55, 0.85, 0.05),
    rare=steps(0.002, 0.009, 0.001),
    common=steps(0.04, 0.09, 0.01),
)
def loudest_night_on_the_street(
    loudest: int, size: int, weight: float, rare: float, common: float
) -> Version:
    """A predictive check without simulating"""
    rest = round(1 - weight, 2)
    single = weight * rare + rest * common
    low, high = 1 - (1 - rare) ** size, 1 - (1 - common) ** size
    return Version(
        f"""
        A resident takes a noise reading on each of {size} nights, and the loudest is
        {loudest} decibels. She fits a model in which one hypothesis lies behind all the
        readings, which are independent given that hypothesis. Her posterior has just
        two hypotheses.

        - One has probability {weight}. It gives each reading a chance of {rare} of
          being {loudest} decibels or more.
        - The other has probability {rest}, and makes that chance {common}.

        For a posterior predictive check, she simulates whole data sets from the
        posterior. The function `share_as_loud(n)` returns the probability that a
        simulated data set of `n` readings has a maximum of {loudest} decibels or more.
        """,
        Program(
            f"""
            def share_as_loud(n):
                first = 1 - (1 - {rare}) ** n
                second = 1 - (1 - {common}) ** n
                return {weight} * first + {rest} * second
            """,
            (
                lambda n: 1 - (1 - single) ** n,
                "That draws a new hypothesis for every reading. All the readings of a "
                "data set share one, so average over the hypotheses last.",
            ),
            (
                lambda n: 1 - (1 - rare) ** n,
                "That uses only the more probable hypothesis. Average over both.",
            ),
            (
                lambda n: weight * (1 - rare) ** n + rest * (1 - common) ** n,
                "That is the probability that every reading is quieter.",
            ),
            (
                lambda n: n * single,
                "That adds up the readings' chances, but several of them can be that "
                "loud. Start from the chance that none is.",
            ),
            (
                lambda n: single,
                "That is the probability for a single reading. The maximum has a "
                "chance with every reading in the data set.",
            ),
            cases=[(1,), (size,), (60,)],
        ),
        rf"""
        A simulated data set draws one hypothesis, and uses it for all its readings. If
        each reading has a chance $p$ of being that loud, they are all quieter with
        probability $(1 - p)^n$. So the maximum is that loud with probability
        $1 - (1 - p)^n$. We work this out for each hypothesis, and then average with the
        posterior's weights.

        For her own {size} nights, the two hypotheses give about {low:.4f} and
        {high:.4f}, whose weighted average is about {weight * low + rest * high:.3f}. So
        the real maximum does not stand out.
        """,
    )


def _weighings(rng: Random) -> list[int]:
    """Grams above the lighter hypothesis. The last one disagrees with the others."""
    grams = [rng.randint(-1, 3), rng.randint(0, 4), rng.randint(6, 11)]
    return grams if rng.random() < 0.5 else [8 - x for x in grams]


@problem(light=range(200, 501, 10), sigma=[4, 4.5, 5], grams=_weighings)
def leave_out_a_bag_of_coffee(light: int, sigma: int, grams: list[int]) -> Version:
    """One leave-one-out score"""
    heavy = light + 8
    a, b = ([round(NormalDist(mu, sigma).pdf(x), 3) for x in grams] for mu in (0, 8))
    require(min(a + b) >= 0.005)
    joint_a, joint_b = a[0] * a[1], b[0] * b[1]
    weight = joint_a / (joint_a + joint_b)
    weight_of_all = joint_a * a[2] / (joint_a * a[2] + joint_b * b[2])

    def density(p: float) -> float:
        return p * a[2] + (1 - p) * b[2]

    right = log(density(weight))
    rows = "\n        ".join(
        f"| {light + x} | {p:.3f} | {q:.3f} |"
        for x, p, q in zip(grams, a, b, strict=True)
    )
    return Version(
        f"""
        A machine fills bags of coffee. A model has two hypotheses with equal priors: A
        says that the mean is {light} g, and B says that it is {heavy} g. Bags are
        independent given the hypothesis. Three bags are weighed, and the table has the
        density that each hypothesis gives to each weight.

        | Weight (g) | Density under A | Density under B |
        | --- | --- | --- |
        {rows}

        In leave-one-out cross-validation, what is the model's log score for the bag of
        {light + grams[2]} g? Use natural logs.
        """,
        Number(
            right,
            (
                log(density(weight_of_all)),
                "That fits the model to all three bags. The bag being scored must be "
                "left out of the fit.",
            ),
            (
                log(density(0.5)),
                "That weights the hypotheses by their priors. Update on the other two "
                "bags first.",
            ),
            (
                weight * log(a[2]) + (1 - weight) * log(b[2]),
                "That averages the logs. Average the densities, and take the log last.",
            ),
            (density(weight), "That is the density. The score is its log."),
            (log10(density(weight)), "That is a log in base ten. Use natural logs."),
        ),
        rf"""
        We leave that bag out, and fit to the other two. Their likelihoods are:

        - A: ${a[0]:.3f} \times {a[1]:.3f} = {joint_a:.6f}$
        - B: ${b[0]:.3f} \times {b[1]:.3f} = {joint_b:.6f}$

        The priors are equal, so we just normalise these, and get about {weight:.4f} for
        A and {1 - weight:.4f} for B. With those weights, we average the densities of
        the bag that was left out, {a[2]:.3f} and {b[2]:.3f}, and get about
        {density(weight):.5f}. The score is the log of that average:

        $$\log {density(weight):.5f} \approx {right:.2f}$$

        Doing the same for the other two bags, and adding the three scores, would give
        the estimated elpd.
        """,
    )
