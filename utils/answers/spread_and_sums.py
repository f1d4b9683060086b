from collections.abc import Mapping
from itertools import accumulate
from math import ceil, hypot, sqrt
from statistics import NormalDist, pstdev, stdev

import numpy as np

from utils.answers._by_hand import binomial
from utils.checking import Choice, Function, Number, Table
from utils.datasets import load_data

_VARIANCE = "That is the variance. Take its square root to get the SD."
_ADDED_SDS = "That adds the SDs. For independent variables, it is variances that add."
_VARIANCE_AS_SCALE = "That gives the normal curve a variance where it needs an SD."


def _mean(pmf: Mapping[int, float]) -> float:
    return sum(value * p for value, p in pmf.items())


def _variance(pmf: Mapping[int, float]) -> float:
    return sum(value**2 * p for value, p in pmf.items()) - _mean(pmf) ** 2


def _below(value: float, mean: float, sd: float) -> float:
    return NormalDist(mean, sd).cdf(value)


def _stock(n: int, mean: float, sd: float, level: float) -> float:
    return n * mean + NormalDist().inv_cdf(level) * sqrt(n * sd**2)


# The probability of each length of stay, from 0 days up.
_RECORDS = load_data("stays-by-length")
_STAY = np.bincount(
    _RECORDS["Length"], _RECORDS["Patients"] / _RECORDS["Patients"].sum()
)
_MU = _mean(dict(enumerate(_STAY.tolist())))
_SIGMA = sqrt(_variance(dict(enumerate(_STAY.tolist()))))


def _budget(patients: int) -> int:
    """The 0.95 quantile of the total. Adding stays multiplies their transforms."""
    size = patients * len(_STAY)
    total = np.fft.irfft(np.fft.rfft(_STAY, size) ** patients, size)
    return int(np.argmax(total.cumsum() >= 0.95))


def _reserve(years: Mapping[float, float]) -> int:
    """The 0.99 quantile of the claims, from each claim rate and its probability."""
    chances = (
        sum(p * binomial(k, 1000, rate) for rate, p in years.items())
        for k in range(1001)
    )
    return next(k for k, enough in enumerate(accumulate(chances)) if enough >= 0.99)


_SPINNER = {0: 0.5, 4: 0.3, 10: 0.2}
_FACES = range(1, 7)
_SHARED_BUDGET = _budget(100)
_LIGHT_IF_NEW, _LIGHT_IF_OLD = _below(500, 510, 4), _below(500, 502, 6)
_MEAN_BAG = 0.7 * 510 + 0.3 * 502
_CALM_RESERVE, _STORMY_RESERVE = _reserve({0.01: 1}), _reserve({0.06: 1})
_ARRIVALS = {15: 0.25, 25: 0.5, 35: 0.25}
_WITHIN = _mean(_ARRIVALS) * _SIGMA**2
_BETWEEN = _variance(_ARRIVALS) * _MU**2

ANSWERS = {
    "spread-of-a-bill": Number(
        300 * 2.0,
        (
            500 + 300 * 2,
            "That includes the admission charge. Everyone pays it, so does it move "
            "anyone further from the mean?",
        ),
        (500 + 300 * 3, "That is the mean bill. The question asks for its SD."),
        ((300 * 2) ** 2, _VARIANCE),
        (300 * 4, "That multiplies the charge by the variance of a stay. Use its SD."),
        (2, "That is the SD of the stay, in days. What does each day cost?"),
    ),
    "bus-then-train": Number(
        hypot(5, 12),
        (5 + 12, _ADDED_SDS),
        (5**2 + 12**2, _VARIANCE),
        ((5 + 12) / 2, "That averages the SDs. A second ride adds to the spread."),
        (sqrt(5 + 12), "That is the root of the sum of the SDs. Square them first."),
    ),
    "halve-the-standard-error": Number(
        25 * 2**2,
        (
            25 * 2,
            "Twice as many patients divides the standard error by only the square "
            "root of 2.",
        ),
        (25 * 2**2 - 25, "That is the number of extra patients. Give the total."),
        (10, "That is the square root of the number of patients. Square it."),
        (25 / 2, "Fewer patients make the average vary more."),
    ),
    "heavy-loaves": Number(
        (1 - 0.95) / 2,
        (0.05, "That counts both tails. Only the heavy loaves are wanted."),
        (0.95, "That is the probability of being within two SDs of the mean."),
        (0.16, "That is the tail beyond one SD. How many SDs above the mean is 830 g?"),
        (
            0.32,
            "That is both tails beyond one SD. How many SDs above the mean is 830 g?",
        ),
        tolerance=0.0051,  # The exact area passes, even rounded to 0.02.
    ),
    "which-norm-call": Choice(
        "d",
        a="That passes the variance as scale. SciPy wants the SD.",
        b="cdf takes a mark and returns a probability. You need to go the other way.",
        c="ppf takes the probability below the mark, so that cuts off the bottom "
        "tenth.",
    ),
    "which-total-is-normal": Choice(
        "b",
        a="Most tickets win nothing and a few win a lot. Are two such skewed prizes "
        "enough?",
        c="There are many houses, but one flood damages them together. Are their "
        "losses independent?",
        d="Nothing is added up here. One animal is either a cat or a horse, so its "
        "weight is a mixture.",
    ),
    "spread-of-a-spinner": Number(
        sqrt(_variance(_SPINNER)),
        (_variance(_SPINNER), _VARIANCE),
        (
            _mean(_SPINNER),
            "That is the mean payout, and also the mean size of the gaps. The SD "
            "squares the gaps before it averages them.",
        ),
        (
            pstdev(_SPINNER),
            "That treats the three payouts as equally likely. Weight each by its "
            "probability.",
        ),
        (
            stdev(_SPINNER),
            "That treats the three payouts as a sample. Weight each by its "
            "probability.",
        ),
        (
            sqrt(_variance(_SPINNER) + _mean(_SPINNER) ** 2),
            "That squares the payouts themselves. Square their gaps from the mean.",
        ),
    ),
    "more-tosses-which-bet": Choice(
        "c",
        a="The number of heads is a total. Does the SD of a total shrink as the "
        "tosses pile up?",
        b="The share of heads is an average. What happens to its standard error as "
        "the tosses pile up?",
        d="A total has an SD of sigma times root n, and an average has sigma over "
        "root n. Which bet is about which?",
    ),
    "higher-of-two-dice": Table(
        {k: (k / 6) ** 2 - ((k - 1) / 6) ** 2 for k in _FACES},
        (
            dict.fromkeys(_FACES, 1 / 6),
            "That is the distribution of one die. The second gives you another "
            "chance of a high number.",
        ),
        (
            {k: (13 - 2 * k) / 36 for k in _FACES},
            "That is the distribution of the lower number.",
        ),
        (
            {k: (k / 6) ** 2 for k in _FACES},
            "Those are the probabilities of each score or less. Give the probability "
            "of exactly that score.",
        ),
        (
            {k: 2 * k / 36 for k in _FACES},
            "That counts each matching pair twice. There is only one way to roll two "
            "3s.",
        ),
        (
            {k: k / 21 for k in _FACES},
            "That makes a matching pair as likely as a mixed one. There are two ways "
            "to roll a 1 and a 2, but only one way to roll two 2s.",
        ),
        (
            {k: (6 - abs(k - 7)) / 36 for k in range(2, 13)},
            "That is the distribution of the sum. You score only the higher number.",
        ),
    ),
    "overloaded-lift": Number(
        1 - _below(1000 / 12, 78, 15 / sqrt(12)),
        (1 - _below(1000, 12 * 78, 12 * 15), _ADDED_SDS),
        (1 - _below(1000, 12 * 78, 12 * 15**2), _VARIANCE_AS_SCALE),
        (
            1 - _below(1000, 12 * 78, 15),
            "That gives the total the SD of one person. A total varies more.",
        ),
    ),
    "missed-connection": Number(
        1 - _below(0, 10 - 16, hypot(4, 3)),
        (_below(0, 6, 4 + 3), _ADDED_SDS),
        (
            _below(0, 6, sqrt(4**2 - 3**2)),
            "That subtracts the variances. They add, even for a difference.",
        ),
        (
            _below(0, 6, 4 - 3),
            "That subtracts the SDs. Both times are uncertain, so their variances add.",
        ),
        (_below(0, 6, 4), "That has the ferry leave exactly on time. It varies too."),
        (_below(0, 6, 3), "That has the bus arrive exactly on time. It varies too."),
        (_below(0, 6, 4**2 + 3**2), _VARIANCE_AS_SCALE),
    ),
    "readings-to-average": Number(
        next(n for n in range(1, 1000) if n * 2**2 >= 11**2),
        (11**2 // 2**2, "That leaves the standard error just above 2 metres."),
        (11**2 / 2**2, "You can only take a whole number of readings."),
        (
            ceil(11 / 2),
            "That divides the SD by n. The standard error divides it by the square "
            "root of n.",
        ),
        (
            ceil(11**2 / 2),
            "That brings the variance of the average down to 2. Use its SD.",
        ),
        (
            11**2,
            "That brings two standard errors down to 2 metres. The target is for one.",
        ),
    ),
    "stock-for-a-crowd": Function(
        _stock,
        (lambda n, mean, sd, level: n * _stock(1, mean, sd, level), _ADDED_SDS),
        (
            lambda n, mean, sd, level: _stock(1, n * mean, n * sd**2, level),
            _VARIANCE_AS_SCALE,
        ),
        (
            lambda n, mean, sd, level: _stock(1, n * mean, sd, level),
            "That gives the total the SD of one guest. A total varies more.",
        ),
        (
            lambda n, mean, sd, level: _stock(1, n * mean, sd / sqrt(n), level),
            "That uses the SD of the average. You need the SD of the total.",
        ),
        (
            lambda n, mean, sd, level: _stock(n, mean, sd, (1 + level) / 2),
            "That is the top of a central interval. Only running out is a failure, so "
            "all the leftover probability goes in the upper tail.",
        ),
        (
            lambda n, mean, sd, level: _stock(n, mean, sd, 1 - level),
            "That amount runs out with probability level. It should be enough with "
            "that probability.",
        ),
        (
            lambda n, mean, sd, level: n * mean,
            "That is the mean of the total, with no safety margin.",
        ),
        cases=[(25, 2, 0.8, 0.95), (100, 0.5, 0.3, 0.99), (40, 3, 1.5, 0.8)],
    ),
    "two-filling-machines": Number(
        0.7 * _LIGHT_IF_NEW + 0.3 * _LIGHT_IF_OLD,
        (
            _below(500, _MEAN_BAG, hypot(0.7 * 4, 0.3 * 6)),
            "That averages a weight from each machine. A bag comes from only one of "
            "them, so mix their probabilities.",
        ),
        (
            _below(500, _MEAN_BAG, 0.7 * 4 + 0.3 * 6),
            "That averages the means and the SDs into one normal curve. Find each "
            "machine's probability, and mix those.",
        ),
        (
            0.7 * _below(500, 510, sqrt(4)) + 0.3 * _below(500, 502, sqrt(6)),
            "That takes 4 and 6 for variances. In this course, a normal "
            "distribution's second number is its SD.",
        ),
        (
            (_LIGHT_IF_NEW + _LIGHT_IF_OLD) / 2,
            "That weights the machines equally. The new one fills more of the bags.",
        ),
        (
            0.3 * _LIGHT_IF_NEW + 0.7 * _LIGHT_IF_OLD,
            "That swaps the machines' shares. The new one fills 70% of the bags.",
        ),
        (_LIGHT_IF_OLD, "That is the probability for a bag from the old machine."),
        (
            _LIGHT_IF_NEW + _LIGHT_IF_OLD,
            "That adds the machines' probabilities. Weight each by its share of bags.",
        ),
        (
            _below(500, _MEAN_BAG, sqrt(0.7 * 4**2 + 0.3 * 6**2)),
            "That averages the means and the variances into one normal curve. Find "
            "each machine's probability, and mix those.",
        ),
        (
            0.3 * _LIGHT_IF_OLD,
            "That counts only the old machine's light bags. The new one makes a few "
            "too.",
        ),
    ),
    "four-units-one-budget": Number(
        4 * 282 - _SHARED_BUDGET,
        (_SHARED_BUDGET, "That is the shared budget. How much does it save?"),
        (
            282 - _SHARED_BUDGET / 4,
            "That is the saving for each unit. Give it for all four together.",
        ),
        (4 * 282, "That is the sum of the four separate budgets."),
        (
            4 * 282 - _stock(100, _MU, _SIGMA, 0.95),
            "That takes the shared budget from a normal curve. Use the exact total.",
        ),
        (
            4 * 282 - round(100 * _MU),
            "That cuts the shared budget to the mean. It still needs a safety margin.",
        ),
        (0, "Quantiles do not add. The units seldom all have a bad week together."),
    ),
    "insuring-against-storms": Number(
        _reserve({0.01: 0.9, 0.06: 0.1}),
        (
            _reserve({0.9 * 0.01 + 0.1 * 0.06: 1}),
            "That is what independent houses would need, at the average rate. These "
            "houses all share the same weather.",
        ),
        (
            _STORMY_RESERVE,
            "That is enough in 99% of stormy years. Most years are calm, so a smaller "
            "number will do.",
        ),
        (_CALM_RESERVE, "That is enough in 99% of calm years. Some years are stormy."),
        (
            round(0.9 * _CALM_RESERVE + 0.1 * _STORMY_RESERVE),
            "That is the weighted average of the two kinds of year's quantiles. Mix "
            "the probabilities first, and then find the quantile.",
        ),
        (15, "That is the mean number of claims, with no safety margin."),
        (
            60,
            "That is the mean in a stormy year. Nearly half of them have more claims.",
        ),
    ),
    "unknown-number-of-patients": Number(
        sqrt(_WITHIN + _BETWEEN),
        (
            sqrt(_WITHIN),
            "That is the SD for exactly 25 patients. The number varies too.",
        ),
        (
            _SIGMA * sum(p * sqrt(n) for n, p in _ARRIVALS.items()),
            "That averages the three SDs. The three kinds of week also have different "
            "means, which adds to the spread.",
        ),
        (
            sqrt(_BETWEEN),
            "That gives every patient the mean stay. The stays vary too.",
        ),
        (sqrt(_WITHIN) + sqrt(_BETWEEN), "That adds two SDs. Add their variances."),
        (_WITHIN + _BETWEEN, _VARIANCE),
        (
            _SIGMA * sqrt(sum(p**2 * n for n, p in _ARRIVALS.items())),
            "That is the SD of a weighted average of three weeks. A mixture picks one "
            "of them.",
        ),
    ),
}
