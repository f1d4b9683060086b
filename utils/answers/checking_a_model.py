from collections.abc import Callable
from math import comb, exp, lgamma, log, log10, sqrt
from statistics import NormalDist, fmean, geometric_mean, harmonic_mean
from typing import Any

import numpy as np

from utils.answers._by_hand import binomial_at_least
from utils.checking import Choice, Function, Number, Table
from utils.datasets import load_data

_TIMES = load_data("newcomb")["Time"].to_numpy()
_SPEEDS = load_data("michelson")["Speed"].to_numpy()
_normal_cdf = NormalDist().cdf


def _t4_tail(x: float) -> float:
    """The chance above x, for Student's t with 4 degrees of freedom."""
    sine = x / sqrt(4 + x * x)
    return (1 - sine * (3 - sine**2) / 2) / 2


def _newcomb_elpd(nu: int, *, leave_out: bool = True) -> float:
    """A reading's density given the others is a ratio of two evidences."""
    mu, sigma = np.ix_(np.arange(22, 33, 0.25), np.geomspace(1.5, 10, 30))
    z = (_TIMES[:, None, None] - mu) / sigma
    height = exp(lgamma((nu + 1) / 2) - lgamma(nu / 2)) / sqrt(nu * np.pi)
    each = height / sigma * (1 + z**2 / nu) ** (-(nu + 1) / 2)
    joint = each.prod(axis=0)
    if leave_out:
        return float(np.log(joint.sum() / (joint / each).sum(axis=(1, 2))).sum())
    return float(np.log((joint * each).sum(axis=(1, 2)) / joint.sum()).sum())


def _michelson_as_low(size: int) -> float:
    """The chance of a minimum as low as his, from the readings' mean and variance."""
    n, mean, variance = len(_SPEEDS), _SPEEDS.mean(), _SPEEDS.var()
    pairs = [(mu, sigma) for mu in range(810, 900, 5) for sigma in range(55, 125, 3)]
    return fmean(
        [1 - _normal_cdf((mu - _SPEEDS.min()) / sigma) ** size for mu, sigma in pairs],
        [
            (80 / sigma) ** (n + 1)
            * exp(-n * (variance + (mu - mean) ** 2) / (2 * sigma**2))
            for mu, sigma in pairs
        ],
    )


def _empty_trips(at_least: int) -> float:
    """By inclusion and exclusion: j given trips are empty with a known chance."""
    return float(
        sum(
            (-1) ** (j - at_least)
            * comb(j - 1, at_least - 1)
            * comb(20, j)
            * (21 / (21 + j)) ** 41
            for j in range(at_least, 21)
        )
    )


def _forecasts(score: Callable[[list[float]], float]) -> dict[str, float]:
    """Each model's score, from the probabilities that it gave to what happened."""
    return {
        "bold": score([0.9, 0.95, 0.9, 0.02]),
        "cautious": score([0.7, 0.6, 0.7, 0.4]),
    }


def _seeds(chance: Callable[[int, int], float]) -> Callable[[int, int], float]:
    """A total over the seeds, from the chance of an outcome that `same` of n had."""
    return lambda k, n: sum(
        log(chance(same, n)) for same in [k] * k + [n - k] * (n - k)
    )


_seeds_elpd = _seeds(lambda same, n: (same - 1 + 1) / (n - 1 + 2))


def _by_column(average: Callable[[list[float]], float]) -> Callable[[Any], Any]:
    return lambda likelihoods: np.log([average(x) for x in likelihoods.T.tolist()])


_THREE = [0.2, 0.1, 0.05]
_NO_FIT = (
    "That scores each one with a fit that has already seen it. Leave it out first."
)
_TOO_FEW_OR_PLUGGED = (
    "That is about what you get with only 66 readings, or by plugging in one mean and "
    "one SD. Use the size of Michelson's experiment, and the whole posterior."
)
_NOT_NORMALISED = (
    "Your weights don't add up to 1. Divide by the total of each column's weights."
)

ANSWERS = {
    "one-pair-for-each-experiment": Choice(
        "b",
        a="A new pair for each reading would describe a true time that changes from "
        "reading to reading. Is that our model?",
        c="The posterior still spreads over many pairs, and each experiment draws a "
        "different one.",
    ),
    "a-wilder-reading": Number(
        (440 - 44) / 66,
        (396, "That is the fall in the total. The mean shares it among the readings."),
        (440 / 66, "The -44 was already in the total. Use the change in the reading."),
        (-6, "That is the change, with its sign. Give the size of the fall."),
        (
            float(_TIMES.mean()) - 6,
            "That is the new estimate. The question asks how far it fell.",
        ),
        (0, "Every reading counts in a mean, however wild it is."),
    ),
    "what-the-share-means": Choice(
        "c",
        a="Every simulated experiment assumed that the t model is true. Which side "
        "of the bar is the model on?",
        b="The check never asks whether a reading was correct. It only compares the "
        "real minimum with simulated ones.",
        d="The test statistic is the smallest of 66 readings. One reading has a much "
        "smaller chance of being so low.",
    ),
    "elpd-of-three-readings": Number(
        log(0.001),
        (log(0.001) / 3, "That is the average score. The elpd is the total."),
        (log(sum(_THREE)), "That adds the densities. Take their logs first."),
        (-3, "That uses logs to base ten. Use natural logs, as np.log does."),
        (0.001, "That is the product of the densities. The elpd is its log."),
        (sum(_THREE), "That is the sum of the densities. Add their logs."),
        (-log(0.001), "Check the sign. The log of a number below 1 is negative."),
    ),
    "a-clock-that-adds-three": Choice(
        "d",
        a="The real minimum moves up by three. What happens to mu, and so to the "
        "simulated minimums?",
        b="Each reading moves up by three, and so does the prediction made from the "
        "others. Does its score change?",
        c="Parameter recovery uses data simulated from the model. The clock plays no "
        "part in it.",
    ),
    "longest-losing-run": Number(
        1 - (1130 + 470) / 2000,
        (160 / 2000, "That counts only longer runs. Include those that equal hers."),
        (240 / 2000, "That counts only runs of exactly 5. Include the longer ones."),
        (1840 / 2000, "That is the share with a run of 5 or fewer. Count 5 or more."),
        (400, "That is the number of seasons. Give it as a share of them all."),
    ),
    "a-statistic-for-drift": Choice(
        "c",
        a="Fitting mu makes the model match the mean, whether or not the oven drifts.",
        b="Drift does add to the spread, but the fitted sigma grows to match it.",
        d="Drift can widen the range, but so can noise, and sigma is fitted to the "
        "spread. The range ignores which readings came first.",
    ),
    "ferry-far-from-schedule": Number(
        2 * _t4_tail(4),
        (_t4_tail(4), "That is one tail. A crossing can be too short or too long."),
        (
            2 * _normal_cdf(-4),
            "That is far too small. Use Student's t, whose tails are much longer "
            "than the normal's, with a width of 2.",
        ),
        (
            2 * _t4_tail(4 * sqrt(2)),
            "That makes the SD 2. Here 2 is the width sigma, which "
            "SciPy takes as it is.",
        ),
        (2 * _t4_tail(8), "That leaves the width at 1. Give SciPy the 2 as well."),
        tolerance=0.0005,
    ),
    "score-two-forecasters": Table(
        _forecasts(lambda ps: log(np.prod(ps))),
        (
            _forecasts(lambda ps: fmean(map(log, ps))),
            "Those are the average scores. Give the totals.",
        ),
        (
            _forecasts(lambda ps: log(ps[0] * ps[1] * (1 - ps[2]) * (1 - ps[3]))),
            "That scores the probability of rain on every day. On a dry day, score "
            "the probability of no rain.",
        ),
        (
            _forecasts(lambda ps: log(ps[0] * ps[1])),
            "That scores only the rainy days. The dry days count too.",
        ),
        (
            _forecasts(lambda ps: sum(map(log10, ps))),
            "That uses logs to base ten. Use natural logs, as np.log does.",
        ),
        (_forecasts(sum), "That adds the probabilities. Add their logs."),
    ),
    "what-to-leave-out": Choice(
        "c",
        a="That rewards a model for following the accidents of marks that it has "
        "already seen.",
        b="The model would still see the other pupils at that school. Will it have "
        "such help at a new one?",
    ),
    "michelsons-smallest-reading": Number(
        _michelson_as_low(100),
        (_michelson_as_low(66), _TOO_FEW_OR_PLUGGED),
        (
            1
            - _normal_cdf((_SPEEDS.mean() - _SPEEDS.min()) / _SPEEDS.std(ddof=1))
            ** 100,
            _TOO_FEW_OR_PLUGGED,
        ),
        (
            _michelson_as_low(1),
            "That is far too small. Find the chance that any of his readings is as "
            "low as his own minimum, which is not -44.",
        ),
        (
            1.0,
            "That puts every simulated minimum below his. Did you pass speed_prior "
            "to fit? Without it, fit uses Newcomb's grid.",
        ),
        tolerance=0.02,
    ),
    "every-row-twice": Number(
        2 * NormalDist(0, sqrt(2)).cdf(1.96) - 1,
        (
            0.95,
            "That is the share without the bug. The copies narrow his interval, and "
            "add no information.",
        ),
        (
            2 * _normal_cdf(1.96 / 2) - 1,
            "That halves the margin. It shrinks with the square root of n.",
        ),
        (
            2 * _normal_cdf(1.96 * sqrt(2)) - 1,
            "That widens the interval. More rows make it narrower.",
        ),
        (
            _normal_cdf(1.96 / sqrt(2)),
            "That allows for misses on one side only. He can miss on either.",
        ),
        tolerance=0.008,
    ),
    "too-many-empty-trips": Number(
        _empty_trips(6),
        (
            binomial_at_least(6, 20, (21 / 22) ** 41),
            "That is about what you get if every trip draws its own rate. All the "
            "trips in a set share one.",
        ),
        (
            binomial_at_least(6, 20, exp(-41 / 21)),
            "That is about what you get with one fixed rate for all the sets. Draw "
            "a rate from the posterior for each set.",
        ),
        (
            _empty_trips(7),
            "That is about the share with more empty trips than hers. Include the "
            "sets with exactly as many.",
        ),
        (
            0.0,
            "That makes empty trips far too rare. Look at your rates: NumPy's gamma "
            "takes a scale, so pass 1 / 21.",
        ),
        (6 / 20, "That is the share of her own trips that were empty."),
        (
            (21 / 22) ** 41,
            "That is the chance that one trip is empty. Count the empty trips in "
            "each set.",
        ),
        tolerance=0.004,
    ),
    "elpd-with-longer-tails": Number(
        _newcomb_elpd(2),
        (_newcomb_elpd(2, leave_out=False), _NO_FIT),
        (_newcomb_elpd(4), "That is the elpd with 4 degrees of freedom. Use 2."),
        (_newcomb_elpd(2) / 66, "That is the average score. The elpd is the total."),
        (
            _newcomb_elpd(2) - _newcomb_elpd(4),
            "That is its lead over the chapter's t model. Give the elpd itself.",
        ),
        tolerance=0.15,
    ),
    "leave-one-seed-out": Function(
        _seeds_elpd,
        (_seeds(lambda same, n: (same + 1) / (n + 2)), _NO_FIT),
        (
            _seeds(lambda same, n: same / n),
            "That uses the share of all the seeds. Leave the seed out, and include "
            "the prior.",
        ),
        (
            _seeds(lambda same, n: (same - 1) / (n - 1)),
            "That uses the other seeds' share, with no prior. A uniform prior adds "
            "one success and one failure.",
        ),
        (
            _seeds(lambda same, n: (same + 1) / (n + 1)),
            "That takes the seed out of the total, but still counts what it did.",
        ),
        (
            _seeds(lambda same, n: same / (n + 2)),
            "That still counts the seed in the total. Only n - 1 are left.",
        ),
        (
            lambda k, n: _seeds_elpd(k, n) / n,
            "That is the average score. The elpd is the total.",
        ),
        (
            lambda k, n: k * log(k / (n + 1)),
            "That scores only the seeds that sprouted. The failures count too.",
        ),
        (
            lambda k, n: k * log(k / (n + 1)) + (n - k) * log(1 - k / (n + 1)),
            "That leaves out a sprouted seed even when it scores a failed one. Leave "
            "out a failure, and all k successes remain.",
        ),
        cases=[(6, 10), (2, 5), (17, 20)],
    ),
    "loo-from-a-single-fit": Function(
        _by_column(harmonic_mean),
        (
            _by_column(fmean),
            "That weights the draws equally, so each reading is scored by a fit "
            "that has seen it.",
        ),
        (_by_column(lambda column: 1), _NOT_NORMALISED),
        (_by_column(len), _NOT_NORMALISED),
        (
            _by_column(geometric_mean),
            "That averages the logs, with equal weights. Take a weighted average of "
            "the densities, and then its log.",
        ),
        (
            _by_column(
                lambda column: exp(fmean(map(log, column), [1 / x for x in column]))
            ),
            "The weights are right, but that averages the logs. Average the "
            "densities, and then take the log.",
        ),
        (
            _by_column(lambda column: fmean(column, column)),
            "That weights by the likelihood, which counts the reading twice. The "
            "weights should undo it.",
        ),
        (
            lambda likelihoods: np.exp(_by_column(harmonic_mean)(likelihoods)),
            "Those are the densities. A score is the log of one.",
        ),
        (
            lambda likelihoods: _by_column(harmonic_mean)(likelihoods.T),
            "That gives a score for each draw. A reading is a column.",
        ),
        cases=[
            (np.array([[0.1, 0.5], [0.4, 0.25], [0.2, 0.05]]),),
            (np.array([[0.3, 0.01, 1.5, 0.3], [0.6, 0.2, 0.7, 0.3]]),),
        ],
    ),
}
