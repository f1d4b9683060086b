from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import count
from math import exp, lgamma, log

import numpy as np

from utils.answers._by_hand import binomial_at_least, normalised, one_sequence
from utils.checking import Choice, Function, Number, Table

RATES = [i / 100 for i in range(101)]


def beta_below(limit: float, a: int, b: int) -> float:
    """Beta(a, b) is the a-th smallest of a + b - 1 uniform numbers."""
    return binomial_at_least(a, a + b - 1, limit)


def on_grid(k: int, n: int, recorded: float = 1) -> list[float]:
    return normalised(one_sequence(k, n, recorded * r) for r in RATES)


def below(belief: Sequence[float], point: int, boundary: float = 0.5) -> float:
    return sum(belief[:point]) + boundary * belief[point]


def expected(function: Callable[[float], float]) -> float:
    return sum(function(r) * p for r, p in zip(RATES, on_grid(1, 9), strict=True))


def lower_than_next_door(ties: float) -> float:
    ours = on_grid(1, 9)
    return sum(p * below(ours, i, ties) for i, p in enumerate(on_grid(4, 12)))


def days_until(shape: Callable[[int], tuple[int, int]]) -> int:
    return next(days for days in count(1) if beta_below(0.2, *shape(days)) > 0.95)


def in_decimals(
    grid: Sequence[float], prior: Sequence[float], k: int, n: int
) -> list[float]:
    """Decimals reach far below floats, so this needs no logs."""
    weights = [
        Decimal(p) * Decimal(r) ** k * Decimal(1 - r) ** (n - k)
        for r, p in zip(grid, prior, strict=True)
    ]
    return [float(weight / sum(weights)) for weight in weights]


def in_floats(
    grid: Sequence[float], prior: Sequence[float], k: int, n: int
) -> list[float]:
    pairs = zip(map(float, grid), map(float, prior), strict=True)
    return normalised(p * one_sequence(k, n, r) for r, p in pairs)


def by_binomial(
    grid: Sequence[float], prior: Sequence[float], k: int, n: int
) -> list[float]:
    """As with SciPy's `binom.pmf`, which underflows only far from k / n."""
    lists = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
    return normalised(
        p * exp(lists + k * log(r) + (n - k) * log(1 - r))
        for r, p in zip(grid, prior, strict=True)
    )


def shifted_by_smallest(
    grid: Sequence[float], prior: Sequence[float], k: int, n: int
) -> list[float]:
    logs = np.log(prior) + k * np.log(grid) + (n - k) * np.log1p(np.negative(grid))
    return normalised(np.exp(logs - logs.min()))


def kinds_of_day(prior: Sequence[float], k: int, n: int) -> dict[str, float]:
    posterior = in_floats([0.1, 0.2, 0.4], prior, k, n)
    return dict(zip(["slow", "ordinary", "brisk"], posterior, strict=True))


KIND_PRIOR = [0.3, 0.6, 0.1]
DAYS = days_until(lambda days: (days + 1, 8 * days + 1))
OURS_IS_KNOWN = "That takes our rate to be exactly 1/9. Both rates are uncertain."
ONE_RATE = "That takes the likeliest rate for the true one. Other rates are possible."
THEIRS_IS_KNOWN = "That takes their rate to be exactly 4/12. Both rates are uncertain."

ANSWERS = {
    "five-bowls-one-biscuit": Number(
        3 / sum(range(5)),
        (3 / 4, "That is P(vanilla | bowl). The question asks for P(bowl | vanilla)."),
        (3 / 4 / 5, "That is prior times likelihood. It has yet to be normalised."),
        (1 / 5, "That is the bowl's prior, before the biscuit was drawn."),
        (1 / 4, "That treats the four possible bowls alike. Their likelihoods differ."),
        (
            sum(range(5)) / 4 / 5,
            "That is the evidence, P(vanilla). What share of it comes from this bowl?",
        ),
    ),
    "rate-zero-comes-back": Choice(
        "c",
        a="It explains the stays best, but it must explain the discharge too.",
        b="An update multiplies the current probability. What is that, at this rate?",
    ),
    "one-of-three-goes-home": Number(
        3 * 0.2 * 0.8**2,
        (0.2 * 0.8**2, "That is one list, such as DII. Others have one discharge too."),
        (3 * 0.2, "That leaves out that the other two patients must stay."),
        (1 - 0.8**3, "That is at least one discharge. The question asks for just one."),
        (0.2, "That is the chance for one given patient, whatever the others do."),
        (3 * 0.2**2 * 0.8, "That is for two discharges and one stay."),
    ),
    "one-point-of-a-finer-grid": Choice(
        "a",
        b="The curve is the same, but ten times as many points share its area.",
        c="A finer grid adds no patients, so it cannot make us surer of the rate.",
    ),
    "meaning-of-the-interval": Choice(
        "b",
        a="That is about the counts on many days. The posterior is about one rate.",
        c="We assumed that all the patients had the same chance of going home.",
    ),
    "three-rates-by-hand": Table(
        kinds_of_day(KIND_PRIOR, 1, 4),
        (
            kinds_of_day([1, 1, 1], 1, 4),
            "That treats the three kinds of day as equally common. Use their priors.",
        ),
        (
            kinds_of_day(KIND_PRIOR, 3, 4),
            "That is for three discharges and one stay. I stands for staying in.",
        ),
        (
            kinds_of_day(KIND_PRIOR, 1, 1),
            "That uses the discharge alone. The three stays are data too.",
        ),
        (
            kinds_of_day(KIND_PRIOR, 1, 5),
            "That counts four stays. Of the four patients, one went home.",
        ),
        (kinds_of_day(KIND_PRIOR, 0, 0), "That is the prior, before today's list."),
    ),
    "nobody-went-home": Number(
        1 - 0.8**10,
        (0.8**9, "That is P(list | rate = 0.2). We want P(rate < 0.2 | list)."),
        (
            1 - 0.8**9,
            "That is the area under Beta(1, 9). Each parameter is a count plus 1.",
        ),
        (0.2**10, "That is for nine discharges. The first parameter goes with D."),
        (
            beta_below(0.2, 1, 1),
            "That is the prior probability, before the nine stays.",
        ),
        (
            10 * 0.8**9,
            "That is the height of the curve at 0.2. A probability is an area under "
            "it.",
        ),
    ),
    "days-until-convinced": Number(
        DAYS,
        (
            DAYS - 1,
            "That is too soon. Did you count the first list as day 1? Is each of the "
            "beta's parameters a count plus 1?",
        ),
        (
            DAYS + 1,
            "That is too late. Does the count go up again after the probability has "
            "passed 0.95?",
        ),
        (9 * DAYS, "That counts the letters. The question asks for days."),
        (
            days_until(lambda days: (days + 1, 9 * days + 1)),
            "That is too soon. The beta's parameters are the discharges plus 1 and "
            "the stays plus 1. Did you use all the patients, or leave out the 1s?",
        ),
    ),
    "grid-update-in-logs": Function(
        in_decimals,
        (
            in_floats,
            "That works on short lists and underflows on long ones. Work in logs, "
            "and subtract the largest before you take the exponential.",
        ),
        (
            by_binomial,
            "That underflows when every rate is far from k / n, as binom.pmf does. "
            "Work in logs, and subtract the largest.",
        ),
        (
            lambda grid, prior, k, n: in_decimals(grid, [1] * len(grid), k, n),
            "That is the normalised likelihood. The prior has been left out.",
        ),
        (
            lambda grid, prior, k, n: in_decimals(grid, prior, k, n + k),
            "That counts n stays. Of the n patients, k went home.",
        ),
        (
            shifted_by_smallest,
            "That overflows when some rates fit far better than others. Subtract the "
            "largest log, so that none is left above 0.",
        ),
        (
            lambda grid, prior, k, n: in_decimals(grid, prior, n - k, n),
            "That swaps the discharges and the stays. The rate is the chance of going "
            "home.",
        ),
        cases=[
            (np.array([0.1, 0.2, 0.3]), np.array([0.25, 0.5, 0.25]), 1, 9),
            (np.array([0.05, 0.5]), np.array([0.9, 0.1]), 0, 3),
            (np.array([0.25, 0.5]), np.array([1 - 1e-9, 1e-9]), 30, 30),
            (np.array([0.198, 0.2, 0.201]), np.array([0.5, 0.2, 0.3]), 20_000, 100_000),
            (np.array([0.5, 0.50001]), np.array([0.4, 0.6]), 20_000, 100_000),
            (np.array([0.1, 0.2, 0.9]), np.array([0.5, 0.2, 0.3]), 20_000, 100_000),
        ],
        # JAX's float32 keeps only two decimals of a log as large as these.
        tolerance=0.005,
    ),
    "two-more-go-home": Number(
        expected(lambda r: r**2),
        (
            expected(lambda r: r) ** 2,
            "That squares the mean. The patients are independent only given the rate.",
        ),
        (expected(lambda r: r), "That is the probability for one patient, not both."),
        (0.11**2, ONE_RATE),
        ((1 / 9) ** 2, ONE_RATE),
        (
            sum(r**2 for r in RATES) / len(RATES),
            "That weights every rate alike, as the prior does. Use the posterior.",
        ),
        (
            2 * expected(lambda r: r),
            "That adds the two patients' chances. Both must go home.",
        ),
    ),
    "late-discharge-paperwork": Number(
        below(on_grid(1, 9, recorded=0.7), 20),
        (
            below(on_grid(1, 9), 20),
            "That is the answer for a reliable list. Scaling the likelihood of D "
            "alone changes nothing: the likelihood of I must change too.",
        ),
        (
            below(normalised(r * (1 - r + 0.3) ** 8 for r in RATES), 20),
            "That adds 0.3 to the chance of staying. Only a patient who goes home "
            "can be wrongly marked I.",
        ),
        (
            below(on_grid(1, 9, recorded=0.3), 20),
            "That records a discharge with probability 0.3, the chance of missing it.",
        ),
        (
            below(on_grid(1, 9, recorded=0.7), 20, boundary=0),
            "That leaves out the point at 0.2. Count half of it.",
        ),
        (
            below(on_grid(1, 9, recorded=0.7), 20, boundary=1),
            "That counts the point at 0.2 in full. Count half of it.",
        ),
        (below(on_grid(0, 0), 20), "That is the prior probability, before the list."),
    ),
    "slower-than-next-door": Number(
        lower_than_next_door(ties=0.5),
        (lower_than_next_door(ties=0), "That leaves out the ties. Count half of them."),
        (lower_than_next_door(ties=1), "That counts the ties in full. Count half."),
        (sum(on_grid(1, 9)[:34]), THEIRS_IS_KNOWN),
        (beta_below(4 / 12, 2, 9), THEIRS_IS_KNOWN),
        (below(on_grid(1, 9), 33), THEIRS_IS_KNOWN),
        (sum(on_grid(4, 12)[12:]), OURS_IS_KNOWN),
        (1 - beta_below(1 / 9, 5, 9), OURS_IS_KNOWN),
        (1 / 2, "That is the prior probability, before either ward's list."),
    ),
}
