from math import exp, prod
from statistics import fmean

from utils.problems import Number, Options, Program, Version, problem, require, steps


def _expit(z: float) -> float:
    return 1 / (1 + exp(-z))


@problem(
    alpha=steps(0.2, 0.9, 0.1),
    beta=steps(0.3, 0.7, 0.1),
    short=[1, 2, 3],
    middling=[4, 5],
    long=[6, 7],
    outcomes=[(0, 1, 1), (0, 0, 1), (0, 1, 0), (1, 0, 1)],
)
def three_pots_of_jam(
    alpha: float,
    beta: float,
    short: int,
    middling: int,
    long: int,
    outcomes: tuple[int, ...],
) -> Version:
    """A curve's likelihood"""
    minutes = (short, middling, long)
    log_odds = [round(alpha + beta * (m - 4), 1) + 0.0 for m in minutes]
    chances = [_expit(z) for z in log_odds]

    def scored(ps: list[float]) -> list[float]:
        return [p if y else 1 - p for p, y in zip(ps, outcomes, strict=True)]

    scores = scored(chances)
    right = prod(scores)
    require(right > 0.04)
    data = "\n        ".join(
        f"| {m} | {'Yes' if y else 'No'} |"
        for m, y in zip(minutes, outcomes, strict=True)
    )
    rows = "\n        ".join(
        f"| {m} | ${z:g}$ | {p:.4f} | {score:.4f} |"
        for m, z, p, score in zip(minutes, log_odds, chances, scores, strict=True)
    )
    return Version(
        rf"""
        A cook uses logistic regression to predict whether a pot of jam sets. One curve
        says that the log odds of setting are ${alpha} + {beta}x$, where $x$ is the
        boiling time in minutes minus 4. Logs are natural, and pots are independent
        given the curve. Here are three pots.

        | Minutes | Did it set? |
        | --- | --- |
        {data}

        What is this curve's likelihood, the probability that it gives to all three
        results?
        """,
        Number(
            right,
            (
                prod(chances),
                "That is the probability that all three pots set. A pot that didn't "
                "set needs 1 - p.",
            ),
            (
                prod(1 - score for score in scores),
                "That uses the opposite of what happened to each pot. The curve's p "
                "is the probability of setting.",
            ),
            (
                prod(scored([_expit(alpha + beta * m) for m in minutes])),
                "That uses the boiling time itself as x. Centre it first.",
            ),
            (
                sum(scores),
                "That adds the three probabilities. Independent results multiply.",
            ),
        ),
        rf"""
        For each pot we find the log odds $z$, and turn them into a probability of
        setting, $p = e^z / (1 + e^z)$. The probability of what happened is $p$ if the
        pot set, and $1 - p$ if it didn't.

        | Minutes | $z$ | $p$ | P(what happened) |
        | --- | --- | --- | --- |
        {rows}

        The pots are independent, so the likelihood is the product of the last column,
        which is about {right:#.3g}.
        """,
    )


@problem(
    before=steps(0.1, 0.4, 0.05),
    beta=steps(0.12, 0.3, 0.02),
    few=range(2, 6),
    more=range(3, 8),
)
def more_photos_of_a_sofa(before: float, beta: float, few: int, more: int) -> Version:
    """What a slope does to a probability"""
    ratio, odds = exp(beta * more), before / (1 - before)
    new_odds = odds * ratio
    right = new_odds / (1 + new_odds)
    return Version(
        f"""
        A website for used furniture fits a logistic regression, to predict whether a
        sofa sells within a week from the number of photos in its advert. On the scale
        of natural log odds, the slope is {beta} for each photo. With {few} photos, the
        curve gives a probability of {before} of selling within a week. What probability
        does it give with {few + more} photos?
        """,
        Number(
            right,
            (
                before * ratio,
                "That multiplies the probability by the odds ratio. It is the odds "
                "that get multiplied.",
            ),
            (
                before + beta * more,
                "That adds the slopes to the probability. It is the log odds that "
                "follow a straight line.",
            ),
            (
                1 / (1 + exp(-beta) / odds),
                "That allows for only one extra photo.",
            ),
            (
                1 / (1 + exp(-beta * (few + more)) / odds),
                "That applies the slope once for every photo. The probability that you "
                "started from already allows for some of them.",
            ),
            (new_odds, "That is the new odds. Turn them back into a probability."),
        ),
        rf"""
        The slope acts on the odds, which start at
        ${before} / {1 - before:g} \approx {odds:.4f}$. Each extra photo adds {beta} to
        the log odds, so {more} more multiply the odds by the odds ratio,

        $$e^{{{beta} \times {more}}} \approx {ratio:.4f}.$$

        That makes them about {new_odds:.4f}. To get back to a probability, we divide
        the odds by one plus the odds:

        $$\frac{{{new_odds:.4f}}}{{{1 + new_odds:.4f}}} \approx {right:.3f}$$
        """,
    )


@problem(
    alphas=lambda rng: rng.sample(steps(0.1, 1.4, 0.1), 3),
    gentle=steps(-0.05, -0.02, 0.01),
    middling=steps(-0.11, -0.08, 0.01),
    steep=steps(-0.2, -0.15, 0.01),
    centre=[15, 20, 25, 30],
)
def a_seat_on_the_tram(
    alphas: list[float], gentle: float, middling: float, steep: float, centre: int
) -> Version:
    """Predict from several curves"""
    draws = list(zip(alphas, (middling, steep, gentle), strict=True))
    rows = "\n        ".join(f"| ${alpha}$ | ${beta}$ |" for alpha, beta in draws)

    def log_odds(minutes: int) -> list[float]:
        return [alpha + beta * (minutes - centre) for alpha, beta in draws]

    at_centre = [_expit(alpha) for alpha in alphas]
    return Version(
        rf"""
        A commuter models her chance of a seat on the tram with logistic regression. The
        natural log odds of a seat are $\alpha + \beta x$, where $x$ is the number of
        minutes after seven o'clock at which she boards, centred at {centre}. Take these
        three draws to stand for the whole posterior.

        | $\alpha$ | $\beta$ |
        | --- | --- |
        {rows}

        The function `p_seat(minutes)` returns her probability of a seat if she boards
        that many minutes after seven, allowing for the doubt about the curve.
        """,
        Program(
            f"""
            def p_seat(minutes):
                from math import exp

                draws = {draws}
                total = 0
                for alpha, beta in draws:
                    odds = exp(alpha + beta * (minutes - {centre}))
                    total += odds / (1 + odds)
                return total / len(draws)
            """,
            (
                lambda minutes: _expit(fmean(log_odds(minutes))),
                "That uses one average curve. Find each curve's probability first, and "
                "average afterwards.",
            ),
            (
                lambda minutes: 1 - 1 / (1 + fmean(map(exp, log_odds(minutes)))),
                "That averages the curves' odds. Turn each into a probability first.",
            ),
            (
                lambda minutes: fmean(map(_expit, log_odds(minutes + centre))),
                "That uses the minutes themselves as x. Centre them first.",
            ),
            (
                lambda minutes: fmean(_expit(-z) for z in log_odds(minutes)),
                "That is the probability of getting no seat. Check the sign in your "
                "logistic function.",
            ),
            cases=[(centre,), (centre + 20,), (centre - 10,)],
        ),
        rf"""
        Each draw is a whole curve. We centre the minutes, find each curve's log odds
        $z$, and turn them into a probability, $e^z / (1 + e^z)$. The draws count
        equally, so we then average the three probabilities. Averaging any earlier would
        give another answer, because the logistic function bends.

        At {centre} minutes, for example, $x$ is 0 and the log odds are just the
        intercepts. The probabilities are about {at_centre[0]:.3f}, {at_centre[1]:.3f}
        and {at_centre[2]:.3f}, and their average is about {fmean(at_centre):.3f}.
        """,
    )


@problem(
    alpha=steps(-3.2, -2.0, 0.1),
    beta=steps(0.14, 0.24, 0.01),
    hottest=range(27, 31),
    beyond=range(5, 9),
    hire=range(40, 281, 20),
    stock=[400, 500, 600],
)
def ice_cream_in_a_heatwave(
    alpha: float, beta: float, hottest: int, beyond: int, hire: int, stock: int
) -> Version:
    """Does the decision survive?"""
    z_edge, z_far = (alpha + beta * (t - 20) for t in (hottest, hottest + beyond))
    level, rising, threshold = _expit(z_edge), _expit(z_far), hire / stock
    require(min(abs(level - threshold), abs(rising - threshold)) > 0.02)
    require(min(abs(z_edge), abs(z_far)) > 0.005)
    both, neither = "Under both assumptions", "Under neither assumption"
    one = "Only if the curve carries on"
    verdicts = {
        both: "That needs the expected loss to exceed the price of the generator even "
        "at the risk of the hottest day on record.",
        neither: "That needs the expected loss to stay below the price of the "
        "generator even when the curve carries on. The risk needn't reach one half.",
        one: "That needs the two expected losses to fall on opposite sides of the "
        "price of the generator. Here they fall on the same side.",
        "Only if the risk stays level": "The curve rises, so carrying it on gives the "
        "larger risk, and the stronger reason to hire.",
    }
    right = both if level > threshold else one if rising > threshold else neither
    moral = (
        "The decision rests on a shape that her records can't test."
        if right == one
        else "The two shapes lead to the same decision."
    )
    return Version(
        rf"""
        An ice-cream seller's power sometimes fails on hot days. Her logistic regression
        gives natural log odds of failure of ${alpha:g} + {beta}x$, where $x$ is the
        temperature in °C minus 20. The hottest day in her records was {hottest} °C, and
        tomorrow will be {hottest + beyond} °C. A failure would melt \${stock} of stock.
        Hiring a generator for \${hire} would prevent that loss.

        She takes the curve as correct up to {hottest} °C, and tries two assumptions
        about hotter days. One is that the curve carries on. The other is that the risk
        stays level, at the curve's value for {hottest} °C. When does hiring the
        generator for tomorrow have the lower expected loss?
        """,
        Options(right, *((x, why) for x, why in verdicts.items() if x != right)),
        rf"""
        Hiring costs \${hire} for certain. Not hiring has an expected loss of \${stock}
        times the probability of failure. So she should hire when that probability is
        above ${hire} / {stock} \approx {threshold:.3f}$.

        - If the curve carries on, $x = {hottest + beyond - 20}$. The log odds are
          ${z_far:.2f}$, which is a probability of about {rising:.3f}.
        - If the risk stays level, we use $x = {hottest - 20}$. The log odds are
          ${z_edge:.2f}$, which is a probability of about {level:.3f}.

        So hiring is better **{right.lower()}**. {moral}
        """,
    )
