from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate, product
from math import comb, hypot
from statistics import NormalDist

from utils.answers._by_hand import binomial, normalised, one_sequence, shares
from utils.checking import Choice, Function, Number, Table

_STEPS = 2000


def _strips(k: int, n: int) -> list[float]:
    """A rate's posterior from a uniform prior, in equal strips from 0 to 1."""
    return normalised(one_sequence(k, n, (i + 0.5) / _STEPS) for i in range(_STEPS))


def _p_above(
    first: list[float], second: list[float], limit: Callable[[float], float]
) -> float:
    """The chance that the second rate is above `limit` of the first."""
    below = [0.0, *accumulate(second)]
    total = 0.0
    for i, p in enumerate(first):
        strip, part = divmod(limit((i + 0.5) / _STEPS) * _STEPS, 1)
        if strip < _STEPS:
            total += p * (1 - below[int(strip)] - part * second[int(strip)])
    return total


_DRUG, _PLACEBO = _strips(27, 295), _strips(52, 307)
_PAGE_A, _PAGE_B = _strips(40, 1000), _strips(56, 1000)
_HALF_OF_KNOWN = (
    "That halves the placebo's observed risk, as if it were known. Compare each drug "
    "draw with half of its own placebo draw."
)


def _composts(a: tuple[int, int], b: tuple[int, int]) -> dict[float, float]:
    """The first rate minus the second, given each one's sprouts and seeds."""
    weights = dict.fromkeys((-0.5, 0.0, 0.5), 0.0)
    for x, y in product((0.25, 0.75), repeat=2):
        weights[x - y] += one_sequence(*a, x) * one_sequence(*b, y)
    return shares(weights)


def _p_b_higher(spread: Callable[[float, float], float]) -> Callable[..., float]:
    """A `p_b_higher` that combines the two standard deviations with `spread`."""
    return lambda mean_a, sd_a, mean_b, sd_b: NormalDist().cdf(
        (mean_b - mean_a) / spread(sd_a, sd_b)
    )


def _tasting_saves(least: int) -> float:
    """The fall in expected loss, if she launches when at least so many like it."""
    flop_avoided = sum(binomial(k, 5, Fraction(3, 10)) for k in range(least))
    hit_missed = sum(binomial(k, 5, Fraction(6, 10)) for k in range(least))
    return float(2000 * flop_avoided - 3000 * hit_missed) / 2


def _p_first_higher(k: int, n: int, j: int, m: int) -> float:
    """The chance that a rate with k of n is above one with j of m.

    Each posterior is that of one of n + 1, or m + 1, sorted uniform numbers, so this
    counts the ways to interleave the two lists.
    """
    ways = sum(
        comb(n + 1, i) * comb(m + 1, k + j + 1 - i)
        for i in range(max(0, k + j - m), k + 1)
    )
    return ways / comb(n + m + 2, k + j + 1)


def _greedy(tie: float) -> Callable[[int, int, int, int], float]:
    """Show the higher posterior mean, and the first with chance `tie` if equal."""

    def p_first(k: int, n: int, j: int, m: int) -> float:
        lead = (k + 1) * (m + 2) - (j + 1) * (n + 2)
        return float(lead > 0) if lead else tie

    return p_first


def _clicks(
    p_first: Callable[[int, int, int, int], float], floor: float = 1e-6
) -> float:
    """The mean for 30 readers, from the chance of each tally of clicks and showings.

    `p_first` is the chance that a tally leads to showing the poor headline. Skipping
    tallies rarer than `floor` saves time, and leaves enough digits for a mistake.
    """
    poor, good = 0.2, 0.6
    tallies = {(0, 0, 0, 0): 1.0}
    clicks = 0.0
    for _ in range(30):
        after: dict[tuple[int, int, int, int], float] = defaultdict(float)
        for (k, n, j, m), p in tallies.items():
            first = p * p_first(k, n, j, m)
            second = p - first
            clicks += first * poor + second * good
            after[k + 1, n + 1, j, m] += first * poor
            after[k, n + 1, j, m] += first * (1 - poor)
            after[k, n, j + 1, m + 1] += second * good
            after[k, n, j, m + 1] += second * (1 - good)
        tallies = {tally: p for tally, p in after.items() if p > floor}
    return clicks


_CLICKS = _clicks(_p_first_higher, floor=0)

ANSWERS = {
    "tiny-trial-harm": Number(
        (2 * 1 + 1 * 1 + 1 * 2) / 36,
        (15 / 36, "That includes the ties, where the two risks are equal."),
        (21 / 36, "That is the chance that the drug's risk is the lower one."),
        (10 / 36, "That is the chance that the two risks are equal."),
        (1 / 36, "That is one cell. Add up all the cells with a negative d."),
        (4 / 36, "That leaves out a cell. Add up all those with a negative d."),
        (3 / 9, "That is the prior. The nine cells are no longer equally probable."),
    ),
    "who-gets-the-reminder": Choice(
        "b",
        a="Who asks for reminders? Large groups reduce luck, but they don't remove "
        "a difference in keenness.",
        c="The reminders are not all that changes between December and January.",
    ),
    "overlapping-ovens": Choice(
        "c",
        a="Overlap shows only that each rate is uncertain. It doesn't show that the "
        "two are close.",
        b="Two intervals can overlap while the interval for their difference leaves "
        "out zero. The overlap is in the tails of both.",
    ),
    "treat-the-low-risk": Number(
        1000 / (10 - 6),
        (1 / 0.006, "That is one over the risk with the drug. Use the difference."),
        (100, "That would be right if the drug prevented every case."),
        (1 / 0.4, "That uses the relative cut. How far does the risk itself fall?"),
        (1 / 0.6, "That is one over the relative risk. Use the risk difference."),
        (0.004, "That is the risk difference. How many doses prevent one case?"),
    ),
    "most-for-a-study": Number(
        12.0 * 500,
        (12, "That is for one patient. The study would help with all of them."),
        (
            30 * 500,
            "That is the expected loss of withholding the drug, which we would not "
            "choose even without a study.",
        ),
        (
            (30 - 12) * 500,
            "That is how much better giving is than withholding. We can have that "
            "without any study.",
        ),
        ((30 + 12) * 500, "That adds both losses. We make only one of the choices."),
    ),
    "same-counts-two-plans": Choice(
        "c",
        a="Stopped trials do tend to have lucky counts, but here both trials have "
        "the same counts. Which part of Bayes' rule would differ?",
        b="A trial that stops early has fewer patients than it planned, but here "
        "both trials have the same number.",
    ),
    "locks-to-save-a-bicycle": Number(
        100 / (8 - 6),
        (4, "That treats 25% as the risk difference. It is a share of the 8%."),
        (100 / 8, "That would be right if the new lock prevented every theft."),
        (
            100 / 6,
            "That takes 6% for the risk difference. The lock removes a quarter of "
            "the thefts, and leaves three quarters.",
        ),
        (0.02, "That is the risk difference. How many locks prevent one theft?"),
    ),
    "sure-advert-or-large": Choice(
        "b",
        a="That probability says whether there is a gain, and ignores its size. The "
        "shop wants the highest expected profit.",
        c="The posterior mean already includes the cases in which B is worse.",
        d="That probability would ignore the size of the gap too. What do you need "
        "in order to compare two expected profits?",
    ),
    "two-composts-four-cells": Table(
        _composts((2, 2), (1, 3)),
        (_composts((1, 3), (2, 2)), "That is B's rate minus A's. Subtract B from A."),
        (_composts((0, 0), (0, 0)), "That is the prior. Update it with the seeds."),
        (
            _composts((2, 2), (1, 1)),
            "That makes the higher rate the more probable one for B. Its likelihood "
            "has one seed that sprouted and two that failed.",
        ),
        (
            _composts((1, 1), (1, 3)),
            "That counts only one seed in A. Multiply the likelihoods of both.",
        ),
    ),
    "checkout-worth-switching": Number(
        _p_above(_PAGE_A, _PAGE_B, lambda a: a + 0.01),
        (
            _p_above(_PAGE_A, _PAGE_B, lambda a: a),
            "That is about the chance that B is better at all. It has to be better "
            "by more than 0.01.",
        ),
        (
            _p_above(_PAGE_B, _PAGE_A, lambda b: b + 0.01),
            "Few or no draws passed your test. Check that you subtract A's rate from "
            "B's, and that you take one percentage point to be 0.01.",
        ),
        (
            _p_above(_strips(40, 1040), _strips(56, 1056), lambda a: a + 0.01),
            "That is what you get with all 1,000 visitors in each beta's second "
            "parameter. It counts only those who did not buy, plus one.",
        ),
        (
            _p_above(_PAGE_A, _PAGE_B, lambda _: 0.04 + 0.01),
            "That takes A's rate to be exactly 0.04. Both rates are uncertain.",
        ),
        tolerance=0.008,
    ),
    "does-it-halve-the-risk": Number(
        _p_above(_DRUG, _PLACEBO, lambda drug: 2 * drug),
        (
            _p_above(_DRUG, _PLACEBO, lambda drug: drug),
            "That is about the chance that the drug helps at all. The claim is that "
            "its risk is at most half of the placebo's.",
        ),
        (
            27 / 295 / (52 / 307),
            "That is the relative risk in the data. We want the probability that "
            "the true one is at most a half.",
        ),
        (
            1 - 27 / 295 / (52 / 307),
            "That is the share by which the risk fell in the data. We want the "
            "probability that the true fall is at least a half.",
        ),
        (
            _p_above(_DRUG, _PLACEBO, lambda drug: drug + 52 / 307 / 2),
            _HALF_OF_KNOWN,
        ),
        (1 - _p_above(_PLACEBO, _DRUG, lambda _: 52 / 307 / 2), _HALF_OF_KNOWN),
        (
            0,
            "The two risks are uncertain, so halving is still possible. Divide the "
            "drug's risk by the placebo's, for each pair of draws.",
        ),
        tolerance=0.008,
    ),
    "compare-any-two-means": Function(
        _p_b_higher(hypot),
        (
            _p_b_higher(lambda a, b: a + b),
            "That adds the SDs. Add the variances, and take the root.",
        ),
        (
            _p_b_higher(lambda a, b: a**2 + b**2),
            "That gives norm the variance. It needs the SD.",
        ),
        (
            _p_b_higher(lambda a, b: -hypot(a, b)),
            "That is the probability that A's mean is the higher.",
        ),
        (
            _p_b_higher(lambda a, b: b),
            "That treats A's mean as known. Both means are uncertain.",
        ),
        (
            _p_b_higher(lambda a, b: a),
            "That treats B's mean as known. Both means are uncertain.",
        ),
        cases=[(10, 3, 15, 4), (7, 2.5, 6, 0.5), (-2, 1.5, 1, 6)],
    ),
    "tutoring-stopped-early": Number(
        12 * 9 / (9 + 16),
        (12, "That is the trial's estimate alone. Your prior counts too."),
        (6, "That weights the prior and the trial equally. One of them is surer."),
        (
            12 * 16 / (9 + 16),
            "That gives the larger weight to the larger variance. The surer source "
            "should count for more.",
        ),
        (
            12 * 3 / (3 + 4),
            "That weights by one over each SD. Use the variances.",
        ),
        (0, "That is the prior's mean. A trial that stopped early is still data."),
    ),
    "perfect-test-of-a-fertiliser": Number(
        (5 * 1000 + 3 * 5000) / 10 - (5 * 1000 + 3 * 5000 - 2 * 4000) / 10,
        (
            2000,
            "That is her expected gain with the test. She could get part of it "
            "without the test.",
        ),
        (
            1200,
            "That is her expected gain from switching without the test. How much "
            "does the test add?",
        ),
        (
            4000,
            "That is what the test saves if the fertiliser is bad. She doesn't know "
            "yet whether it is.",
        ),
        (0, "Switching is best on average, but one result would change her mind."),
    ),
    "value-of-a-tasting": Number(
        max(map(_tasting_saves, range(7))),
        (
            500 + _tasting_saves(2),
            "That is her expected profit with the tasting. Take off what she would "
            "expect without it.",
        ),
        (1000, "That is the value of perfect information. Five tasters can mislead."),
        (
            _tasting_saves(3),
            "That launches only if most of the five like it. The gain is larger than "
            "the loss, so check the expected profit after each result.",
        ),
        (500, "That is her expected profit from launching with no tasting."),
        (0, "She need not launch after every result. Some would change her mind."),
    ),
    "thompson-two-headlines": Number(
        _CLICKS,
        (
            30 * (0.2 + 0.6) / 2,
            "That is what an even split would get. Update the shown headline's "
            "posterior after each reader.",
        ),
        (
            30 * 0.6,
            "That is what the better headline would get alone. Each run starts from "
            "the priors, and has to find out which is better.",
        ),
        (_CLICKS / 30, "That is the clicks per reader. Give the total for all 30."),
        (
            _CLICKS + 2,
            "That is two too many. The 1 that each prior starts with is not a click.",
        ),
        *(
            (
                _clicks(_greedy(tie)),
                "That is what you get by always showing the headline with the higher "
                "posterior mean. Compare a random draw from each posterior.",
            )
            for tie in (0, 0.5, 1)
        ),
        (
            _clicks(lambda k, n, j, m: _p_first_higher(k, n + k, j, m + j)),
            "That points to a slip in the beta's second parameter. It goes up by one "
            "when the reader doesn't click, and only then.",
        ),
        tolerance=0.15,
    ),
}
