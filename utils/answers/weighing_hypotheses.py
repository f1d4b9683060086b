from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb, exp, factorial, pi, sqrt
from statistics import NormalDist

import numpy as np

from utils.answers._by_hand import binomial, binomial_at_least, posterior, posteriors
from utils.checking import Choice, Function, Number, Table

_UPSIDE_DOWN = "That has H1 on top. The factor B01 has the null hypothesis on top."
_NULL_ALONE = "That is P(data | H0) alone. Divide it by P(data | H1)."
_EVEN_ODDS = (
    "That is the posterior probability of H0 from even prior odds. The question "
    "asks for the ratio of the two marginal likelihoods."
)
_BEST_RATE = (
    "That scores H1 by the rate that fits best. Average the likelihood over its "
    "whole prior."
)
_MEAN_OF_PRODUCTS = (
    "That takes the mean of priors times likelihoods. The priors already add up to 1, "
    "so take the sum."
)
_COUNT_ZERO = "That gives each count 1 / n under H1. A count of zero is possible too."

# With so many tosses the normal curve is as good as exact.
_TOSSES, _HITS = 104_490_000, 52_263_471
_SD = sqrt(_TOSSES) / 2
_Z = (_HITS - _TOSSES / 2) / _SD
_MACHINE = exp(-(_Z**2) / 2) / (_SD * sqrt(2 * pi)) * (_TOSSES + 1)


def _against_any_rate(
    k: int,
    n: int,
    null_rate: float,
    *more: tuple[float, str],
    tolerance: float | None = None,
) -> Number:
    """The factor for one rate against a uniform prior, with its usual mistakes."""
    if_null = binomial(k, n, null_rate)
    factor = if_null * (n + 1)
    return Number(
        factor,
        (1 / factor, _UPSIDE_DOWN),
        (if_null, _NULL_ALONE),
        (if_null * n, _COUNT_ZERO),
        (if_null / binomial(k, n, k / n), _BEST_RATE),
        (factor / (1 + factor), _EVEN_ODDS),
        *more,
        tolerance=tolerance,
        probability=False,
    )


_KILN_PRIOR = {"sound": 0.7, "worn": 0.2, "broken": 0.1}
_AT_02, _AT_04 = binomial(3, 8, 0.2), binomial(3, 8, 0.4)
_KILN = {
    "sound": binomial(3, 8, 0.1),
    "worn": (3 * _AT_02 + _AT_04) / 4,
    "broken": 1 / 9,
}


def _kiln(**changed: float) -> dict[str, float]:
    return posteriors(_KILN_PRIOR, _KILN | changed)


def _weighted(values: Iterable[float], probs: Iterable[float]) -> float:
    return sum(value * p for value, p in zip(values, probs, strict=True))


def _factor(
    score: Callable[[list[float], Iterable[float]], float], power: int = 1
) -> Callable[..., float]:
    """A `bayes_factor` that turns the likelihoods under H1 into one by `score`."""

    def bayes_factor(
        k: int, n: int, null_rate: float, rates: Iterable[float], probs: Iterable[float]
    ) -> float:
        likelihoods = [binomial(k, n, rate) for rate in rates]
        return (binomial(k, n, null_rate) / score(likelihoods, probs)) ** power

    return bayes_factor


def _poisson(k: int, mean: float) -> float:
    return exp(-mean) * mean**k / factorial(k)


def _shifted_junction() -> float:
    """The factor if the rate is 1 + u, and u is Gamma(2, 1). Expand (1 + u)^5."""
    terms = (comb(5, k) * factorial(k + 1) / 7 ** (k + 2) for k in range(6))
    return _poisson(5, 12) / (_poisson(5, 6) * sum(terms))


def _junction(months: int) -> float:
    """Under Gamma(2, 1) the count is negative binomial."""
    p = 1 / (1 + months)
    return _poisson(5, 2 * months) / (comb(6, 5) * p**2 * (1 - p) ** 5)


# With one shared rate, every total is equally likely, and is dealt between the groups.
_IF_ONE_RATE = float(Fraction(comb(295, 27) * comb(307, 52), comb(602, 79) * 603))
_TRIAL = _IF_ONE_RATE * 296 * 308


def _ever_significant(looks: Iterable[int], sides: int = 2) -> float:
    """Follow the chance of each count among those who have not yet stopped."""
    going: dict[int, float] = {0: 1.0}
    before = 0
    for n in looks:
        batch = [binomial(j, n - before, 0.5) for j in range(n - before + 1)]
        after: dict[int, float] = defaultdict(float)
        for heads, p in going.items():
            for j, q in enumerate(batch):
                after[heads + j] += p * q
        limit = sequences = 0  # Fewer heads or tails than the limit are significant.
        while 20 * sides * (sequences := sequences + comb(n, limit)) <= 2**n:
            limit += 1
        going = {k: p for k, p in after.items() if min(k, n - k) >= limit}
        before = n
    return 1 - sum(going.values())


_LOOKS = range(10, 201, 10)

ANSWERS = {
    "one-head-in-five": Number(
        2 * binomial_at_least(4, 5, 0.5),
        (
            5 / 32,
            "That is the chance of exactly one head. Add every result at least as "
            "extreme.",
        ),
        (6 / 32, "That counts one side only. Too many heads would be extreme too."),
        (
            10 / 32,
            "That counts one head and one tail. Add the results that are more "
            "extreme still.",
        ),
        (
            2 / 32,
            "That counts only the results more extreme than ours. Include those "
            "just as extreme.",
        ),
    ),
    "evidence-for-two-heads": Number(
        (3 * 0.2**2 + 0.8**2) / 4,
        (
            (0.2**2 + 0.8**2) / 2,
            "That weights the two rates equally. Use their prior probabilities.",
        ),
        (0.2**2 + 0.8**2, "That adds the likelihoods. Weight each by its prior first."),
        (0.8**2, "That is the likelihood of the better rate. Average over both."),
        (
            0.35**2,
            "That averages the rates, and then squares. Find each rate's likelihood "
            "first, and average those.",
        ),
        (0.35, "That is the chance of one head in one toss. There were two."),
    ),
    "factor-to-probability": Number(
        posterior(100 / 101, 1, 20),
        (1 / 21, "That starts from even odds. The prior odds count too."),
        (1 / 6, "That is the posterior probability of H1. We want that of H0."),
        (1 / 20, "That is the Bayes factor. Multiply it by the prior odds."),
        (100 / 101, "That is the prior probability. The data moves it."),
        (2000 / 2001, "That moves the odds towards H0. The data favours H1."),
        (5, "Those are the posterior odds. Turn them into a probability."),
    ),
    "two-heads-in-four": _against_any_rate(
        2,
        4,
        0.5,
        (3 / 8 * 7, "That uses 1/7, which was for six tosses. Here there are four."),
    ),
    "what-the-machine-shows": Choice(
        "c",
        a="That reads the p-value as a posterior. It was computed by assuming that "
        "only chance was at work.",
        b="That reads the Bayes factor as the posterior odds. They are equal only if "
        "the prior odds are even.",
        d="With enough tosses, a tiny difference gives a small p-value. What share of "
        "the tosses were hits?",
    ),
    "a-prior-ten-times-narrower": Number(
        _MACHINE / 10,
        (
            _MACHINE * 10,
            "The narrower prior raises the evidence for H1, which is on the bottom "
            "of the ratio.",
        ),
        (
            _MACHINE,
            "That is the factor for the wide prior. The width matters, however much "
            "data there is.",
        ),
        (
            _MACHINE / 20,
            "That takes the width to be 0.05. The prior reaches that far on each side.",
        ),
        (10 / _MACHINE, _UPSIDE_DOWN),
        (_MACHINE / 50, "That is the factor for the prior from 0.49 to 0.51."),
    ),
    "tap-or-bottled": Number(
        binomial_at_least(7, 8, 0.5),
        (
            8 / 256,
            "That is the chance of exactly 7 right. A higher score is extreme too.",
        ),
        (
            1 / 256,
            "That is the chance of one sequence, such as all 8 right. Count every "
            "way to get at least 7.",
        ),
        (18 / 256, "That counts both sides. You agreed that only high scores count."),
        (255 / 256, "That is the chance of at most 7 right. We want at least 7."),
    ),
    "fertiliser-not-significant": Choice(
        "c",
        a="Failing to reject the null does not show that it is true. Could ten plants "
        "miss a real effect?",
        b="That is a posterior, which needs a prior. The p-value assumes that the "
        "fertiliser does nothing.",
        d="A p-value does not measure the size of an effect. A small trial can miss a "
        "large one.",
    ),
    "the-seed-packets-claim": _against_any_rate(
        14,
        20,
        0.8,
        (
            binomial(14, 20, 0.5) * 21,
            "That takes the null rate to be a half. Use the packet's claim.",
        ),
        tolerance=0.03,  # A grid of 101 rates is 1% out.
    ),
    "significant-but-useless": Number(
        posterior(0.9, 0.05, 0.6),
        (
            0.05,
            "That is P(significant | does nothing). The question asks for the reverse.",
        ),
        (
            0.9 * 0.05,
            "That is a share of all the ideas. Take a share of the significant ones.",
        ),
        (0.9, "That is the prior, before any result."),
        (
            posterior(0.1, 0.6, 0.05),
            "That is the probability that the idea helps. We want the probability "
            "that it does nothing.",
        ),
        (
            0.9 * 0.05 + 0.1 * 0.6,
            "That is the share of ideas with a significant result. How many of "
            "those do nothing?",
        ),
        (
            posterior(0.5, 0.05, 0.6),
            "That treats the two kinds of idea as equally common.",
        ),
    ),
    "three-states-of-a-kiln": Table(
        _kiln(),
        (
            _kiln(worn=(_AT_02 + _AT_04) / 2),
            "That weights the worn kiln's two rates equally. One is more probable.",
        ),
        (
            _kiln(worn=_AT_02 + _AT_04),
            "That adds the worn kiln's two likelihoods. Weight each by its "
            "probability.",
        ),
        (
            _kiln(worn=binomial(3, 8, 0.25)),
            "That averages the worn kiln's rates. Average their likelihoods.",
        ),
        (
            _kiln(broken=1 / 8),
            "That gives each count 1/8 if the kiln is broken. A count of zero is "
            "possible too.",
        ),
        (
            _kiln(worn=_AT_04, broken=binomial(3, 8, 3 / 8)),
            "That scores each hypothesis by its best rate. Average over its prior.",
        ),
        (
            posteriors(dict.fromkeys(_KILN, 1.0), _KILN),
            "That leaves out the priors of the three hypotheses.",
        ),
        (_KILN_PRIOR, "That is the prior. Update it with the cracked pots."),
    ),
    "factor-for-any-prior": Function(
        _factor(_weighted),
        (_factor(_weighted, power=-1), _UPSIDE_DOWN),
        (
            _factor(lambda values, _: sum(values) / len(values)),
            "That weights the rates equally. Use probs.",
        ),
        (
            _factor(lambda values, _: sum(values)),
            "That adds the likelihoods. Multiply each by its prior first.",
        ),
        (_factor(lambda values, _: max(values)), _BEST_RATE),
        (
            _factor(lambda values, probs: _weighted(values, probs) / len(values)),
            _MEAN_OF_PRODUCTS,
        ),
        (
            lambda k, n, _, rates, probs: _factor(_weighted)(k, n, 0.5, rates, probs),
            "That fixes the null rate at a half. Use null_rate.",
        ),
        cases=[
            (3, 4, 0.5, np.array([0.2, 0.9]), np.array([0.25, 0.75])),
            (2, 10, 0.3, np.array([0.1, 0.5, 0.7]), np.array([0.5, 0.3, 0.2])),
            (0, 5, 0.1, np.array([0.4, 0.6]), np.array([0.9, 0.1])),
        ],
    ),
    "best-case-against-chance": Number(
        exp(_Z**2 / 2),
        (
            exp(-(_Z**2) / 2),
            "That has chance on top. This question puts the believer's hypothesis "
            "on top.",
        ),
        (
            1 / (2 * NormalDist().cdf(-_Z)),
            "That is one over the p-value. Compare the two probabilities of this "
            "exact count.",
        ),
        (
            exp((_Z**2 - (_Z - 0.0002 * _TOSSES / _SD) ** 2) / 2),
            "That rounds the rate to 0.5002. With so many tosses, you need every "
            "digit.",
        ),
        (
            500 / _MACHINE,
            "That is for the prior from 0.499 to 0.501. His has a single rate.",
        ),
        tolerance=5,
    ),
    "the-same-coin-twice": _against_any_rate(
        10,
        12,
        0.5,
        (
            (6 / 64 * 7) ** 2,
            "That multiplies the factors of the two batches, as if the coin got a "
            "new rate in between. They share one rate.",
        ),
        (
            (384 / 738) ** 2,
            "That squares the factor against the coin bent to 1/4 or 3/4. Here the "
            "rival is any rate, and the twelve tosses share one rate.",
        ),
        (6 / 64 * 7, "That is the factor for one batch. Use all twelve tosses."),
        (
            (6 / 64) ** 2 * 13,
            "That scores H0 on 5 heads in each batch, and H1 on 10 heads in all. "
            "Describe the data in the same way for both.",
        ),
        (
            2
            * binomial(10, 12, 0.5)
            / (binomial(10, 12, 0.25) + binomial(10, 12, 0.75)),
            "That compares fair with the coin bent to 1/4 or 3/4. Here the rival is "
            "any rate.",
        ),
    ),
    "has-the-junction-changed": Number(
        _junction(6),
        (1 / _junction(6), _UPSIDE_DOWN),
        (
            _junction(1),
            "That treats the 5 accidents as one month's. Multiply each rate by the "
            "6 months.",
        ),
        (_poisson(5, 12), _NULL_ALONE),
        (_poisson(5, 12) / _poisson(5, 5), _BEST_RATE),
        (
            1,
            "That is what you get by putting the prior's mean in for the rate. "
            "Average the likelihood over the prior.",
        ),
        (
            _poisson(5, 12) * 6 * 15,
            "That weights the grid's rates equally. Use the gamma prior.",
        ),
        (
            _junction(6) / 100,
            "That uses the gamma's heights as probabilities. Normalise them first.",
        ),
        (
            _junction(6) * 15.01,
            "That takes the mean of heights times likelihoods. Divide their sum by "
            "the sum of the gamma's heights.",
        ),
        (_junction(6) * 1501, _MEAN_OF_PRODUCTS),
        (
            _shifted_junction(),
            "SciPy has read your 1 as a shift. Write gamma(2, scale=1 / 1).",
        ),
        (
            _poisson(5, 12) / (comb(11, 5) * (7 / 13) ** 7 * (6 / 13) ** 5),
            "That averages over the posterior, which uses the data twice. The evidence "
            "averages over the prior.",
        ),
        probability=False,
    ),
    "one-rate-or-two": Number(
        _TRIAL,
        (1 / _TRIAL, _UPSIDE_DOWN),
        (_IF_ONE_RATE, _NULL_ALONE),
        (
            296 * 308 / 603,
            "That scores H0 on the total alone, and H1 on the two counts. Both must "
            "predict the same data.",
        ),
        (
            binomial(27, 295, 79 / 602) * binomial(52, 307, 79 / 602) * 296 * 308,
            "That scores H0 by the shared rate that fits best. Average over its "
            "prior too.",
        ),
        (
            1,
            "That averages each group separately under both hypotheses. With a "
            "shared rate, multiply before you average.",
        ),
        (_TRIAL / (1 + _TRIAL), _EVEN_ODDS),
        *(
            (
                _TRIAL / steps,
                "That adds up the likelihoods. Average them, because each rate has "
                "only a small share of the prior.",
            )
            for steps in (1000, 2000, 10_000, 100_000)
        ),
        probability=False,
    ),
    "peeking-at-the-p-value": Number(
        _ever_significant(_LOOKS),
        (
            0.05,
            "That is about the chance for a single look. He stops if any of his "
            "looks is significant.",
        ),
        (
            1 - 0.95**20,
            "That treats the looks as independent tests. Each look includes all the "
            "earlier tosses.",
        ),
        (
            _ever_significant(_LOOKS, sides=1),
            "That is what you get without doubling the tail. The chapter's p-value "
            "counts both sides.",
        ),
        tolerance=0.015,
    ),
}
