from collections.abc import Callable
from math import exp, log, log10, prod, sqrt
from statistics import NormalDist
from typing import Any

import numpy as np

from utils.answers._by_hand import posteriors, share, shares
from utils.checking import Choice, Function, Number, Table
from utils.datasets import load_data


def _chance(log_odds: Any) -> Any:
    return 1 / (1 + np.exp(-log_odds))


def _scores(alpha: float, beta: float, x: Any, y: Any) -> list[float]:
    return [
        float(_chance((alpha + beta * a) * (1 if b else -1)))
        for a, b in zip(x, y, strict=True)
    ]


def _log_likelihood(alpha: float, beta: float, x: Any, y: Any) -> float:
    z = alpha + beta * x
    return float(np.sum(y * z - np.log1p(np.exp(z))))


_GLUES = {"old": 0.2, "standard": 0.5, "premium": 0.3}


def _glue_fits(
    held: tuple[int, ...] = (0, 1, 1, 1),
    centre: int = 3,
    combine: Callable[[list[float]], float] = prod,
) -> dict[str, float]:
    x = [hours - centre for hours in (1, 2, 4, 5)]
    slopes = zip(_GLUES, (0, 0.5, 2), strict=True)
    return {kind: combine(_scores(0, slope, x, held)) for kind, slope in slopes}


# The flights' posteriors, on a grid of the intercept and both slopes.
_FLIGHTS = load_data("o-rings")
_ALPHA = np.linspace(-5, 2, 22)[:, None, None]
_BETA = np.linspace(-0.8, 0.2, 26)[None, :, None]
_GAMMA = np.linspace(-3.95, 3.95, 80)[None, None, :]
_PRIOR = np.exp(-((_ALPHA / 1.5) ** 2 + (_BETA / 0.25) ** 2) / 2)


def _posterior(gamma: Any, prior: Any = _PRIOR) -> Any:
    weights = prior * np.exp(-(gamma**2) / 2)
    for degrees, psi, y in _FLIGHTS[["Temperature", "Pressure", "Damaged"]].to_numpy():
        z = _ALPHA + _BETA * (degrees - 70) + gamma * (psi - 150) / 100
        weights = weights * _chance(z if y else -z)
    return weights / weights.sum()


_ONE_SLOPE, _TWO_SLOPES = _posterior(0), _posterior(_GAMMA)


def _undivided(centre: float) -> Any:
    """With w = pressure - centre, gamma's prior is as good as flat on our scale."""
    intercept = _ALPHA - _GAMMA * (150 - centre) / 100
    logs = _GAMMA**2 - (intercept / 1.5) ** 2 - (_BETA / 0.25) ** 2
    return _posterior(_GAMMA, prior=np.exp(logs / 2))


def _mean(values: Any, weights: Any = _ONE_SLOPE) -> float:
    return float((values * weights).sum())


def _within(reach: float, sd: float) -> float:
    return 2 * NormalDist(0, sd).cdf(reach) - 1


_NOT_THE_DRAWS = (
    "That is near what a single middling curve gives, and near the average under the "
    "flat prior. Find the probability for each of the NUTS draws, and then average."
)

ANSWERS = {
    "log-odds-to-damage": Number(
        share(exp(1), 1),
        (1, "That is the log odds. Turn them into odds, and then into a probability."),
        (share(exp(-3), 1), "That takes x to be +10. This launch is colder than 70."),
        (share(10, 1), "That undoes a log to base ten. These are natural logs."),
        (0.5, "That treats the line's height as odds. It is the log of the odds."),
        (share(exp(-13), 1), "That takes x to be 60. Subtract 70 first."),
        (share(exp(2), 1), "That leaves out the intercept."),
    ),
    "odds-ratio-of-four": Number(
        share(4 * 0.2, 0.8),
        (0.8, "That multiplies the probability by 4. An odds ratio multiplies odds."),
        (1.0, "Those are the new odds. Turn them into a probability."),
        (
            share(0.8, 1),
            "That takes 0.2 for the odds. It is a probability, so convert it first.",
        ),
        (
            share(exp(4) * 0.2, 0.8),
            "That adds 4 to the log odds. The 4 multiplies the odds.",
        ),
    ),
    "average-three-curves": Number(
        sum(share(exp(z), 1) for z in (0, 4, 8)) / 3,
        (
            share(exp(4), 1),
            "That is the probability for the average log odds. Convert each curve's "
            "log odds first, and then average.",
        ),
        (4, "That is the average of the log odds. We want a probability."),
        (
            share((1 + exp(4) + exp(8)) / 3, 1),
            "That is close to what the most extreme curve says. Average the three "
            "probabilities, rather than the odds.",
        ),
        (
            (share(exp(4), 1) + share(exp(8), 1)) / 3,
            "That gives the first curve a probability of 0. What do log odds of 0 "
            "mean?",
        ),
    ),
    "more-warm-flights": Choice(
        "b",
        a="Look at the three curves in the figure. Would they predict anything "
        "different for those flights?",
        c="Each outcome says little, but a thousand of them say a lot about the "
        "probability at their own temperatures.",
    ),
    "only-the-dropouts": Choice(
        "c",
        a="That would sharpen P(job | dropped out). What would you compare it with?",
        b="Every student in these interviews has the same outcome. What could the "
        "model learn?",
    ),
    "chance-of-a-long-kick": Number(
        share(exp(1.2), exp(2)),
        (-0.8, "That is the log odds. Put them through the logistic function."),
        (share(exp(1.2), exp(5)), "That takes x to be 50. Subtract 30 first."),
        (share(exp(3.2), 1), "That makes a longer kick easier. Check the sign."),
        (share(exp(1.2), 1), "That is for a kick of 30 metres. Use the slope too."),
        (share(10**-0.8, 1), "That undoes a log to base ten. These are natural logs."),
    ),
    "odds-ratio-for-a-discount": Number(
        exp(0.15) ** 6,
        (0.9, "That is what is added to the log odds. Undo the log."),
        (exp(0.15), "That is the odds ratio for one dollar. There are six."),
        (
            6 * exp(0.15),
            "That adds up six odds ratios. Each dollar multiplies the odds again.",
        ),
        (10**0.9, "That undoes a log to base ten. These are natural logs."),
        (
            share(exp(0.9), 1),
            "That uses the logistic function, which gives a probability. We want a "
            "ratio of odds.",
        ),
    ),
    "hours-for-nine-in-ten": Number(
        30 + (log(9) + 0.5) / 0.08,
        ((log(9) + 0.5) / 0.08, "That is x. Add back what was subtracted."),
        (
            30 + (0.9 + 0.5) / 0.08,
            "That sets the line equal to 0.9. The line gives log odds.",
        ),
        (
            30 + (9 + 0.5) / 0.08,
            "That sets the line equal to the odds. Take their log.",
        ),
        (
            30 + (log(9) - 0.5) / 0.08,
            "Check the intercept's sign. The line starts below 0 at 30 hours.",
        ),
        (
            30 + (log10(9) + 0.5) / 0.08,
            "That uses a log to base ten. These are natural logs.",
        ),
        (30 + 0.5 / 0.08, "That is where the probability reaches one half."),
    ),
    "write-logistic-log-likelihood": Function(
        _log_likelihood,
        (
            lambda alpha, beta, x, y: prod(_scores(alpha, beta, x, y)),
            "That is the likelihood itself. Add the logs of its factors.",
        ),
        (
            lambda alpha, beta, x, y: np.log(prod(_scores(alpha, beta, x, y))),
            "That multiplies first, and with thousands of rows the product underflows "
            "to 0. Take each factor's log, and then add.",
        ),
        (
            lambda alpha, beta, x, y: _log_likelihood(alpha, beta, x, np.ones(len(y))),
            "That uses p for every row. A row whose y is 0 needs 1 - p.",
        ),
        (
            lambda alpha, beta, x, y: _log_likelihood(
                alpha, beta, x[y == 1], y[y == 1]
            ),
            "That leaves out the rows whose y is 0. They count too.",
        ),
        (
            lambda alpha, beta, x, y: _log_likelihood(alpha, beta, x, 1 - y),
            "That swaps p and 1 - p. The curve gives the probability that y is 1.",
        ),
        (
            lambda alpha, beta, x, y: -_log_likelihood(alpha, beta, x, y),
            "That is minus the log-likelihood. The log of a probability is negative.",
        ),
        (
            lambda alpha, beta, x, y: _log_likelihood(alpha, beta, x, y) / len(x),
            "That is the mean of the logs. The log of a product is their sum.",
        ),
        (
            lambda alpha, beta, x, y: _log_likelihood(alpha, beta, x, y) / log(10),
            "That uses logs to base ten. Use natural logs.",
        ),
        cases=[
            (-1, 0.5, np.array([0, 1, 4]), np.array([0, 1, 1])),
            (0.7, -1.5, np.array([-2.0, 0.5, 1, 1, 3]), np.array([1, 0, 1, 0, 0])),
            (0.2, 0.4, np.linspace(-3, 3, 2000), np.arange(2000) % 2),
        ],
    ),
    "three-glues-posterior": Table(
        posteriors(_GLUES, _glue_fits()),
        (shares(_glue_fits()), "That is the posterior for equal priors. Use yours."),
        (_GLUES, "That is the prior. Multiply it by each curve's likelihood."),
        (
            posteriors(_GLUES, _glue_fits(held=(1, 1, 1, 1))),
            "That uses p for all four joints. The one that failed needs 1 - p.",
        ),
        (
            posteriors(_GLUES, _glue_fits(held=(1, 0, 0, 0))),
            "That swaps p and 1 - p. The curve gives the probability of holding.",
        ),
        (
            posteriors(_GLUES, _glue_fits(centre=0)),
            "That takes x to be the drying time. Subtract 3 first.",
        ),
        (
            posteriors(_GLUES, _glue_fits(combine=sum)),
            "That adds the four chances. For independent joints, multiply them.",
        ),
    ),
    "damage-at-fifty-five": Number(
        _mean(_chance(_ALPHA - 15 * _BETA)),
        (float(_chance(_mean(_ALPHA - 15 * _BETA))), _NOT_THE_DRAWS),
        (_mean(_chance(_ALPHA - 15 * _BETA), _posterior(0, prior=1)), _NOT_THE_DRAWS),
        (
            _mean(_chance(_ALPHA + 55 * _BETA)),
            "That is about what you get by taking x to be 55. Subtract 70 first.",
        ),
        (
            _mean(_ALPHA - 15 * _BETA),
            "That is the mean of the log odds. Convert each draw to a probability.",
        ),
        (
            _mean(_chance(_ALPHA + 15 * _BETA)),
            "That is about the probability on a hot day. At 55 degrees, x is negative.",
        ),
        (_mean(_chance(_ALPHA)), "That is for 70 degrees. Use the slope too."),
        (
            _mean(_chance(_ALPHA - 39 * _BETA)),
            "That is about the probability at 31 degrees. This launch is at 55.",
        ),
        tolerance=0.016,
    ),
    "how-extreme-is-the-prior": Number(
        _within(log(9), 5),
        (0.8, "That is for a uniform prior on the chance. His is on the log odds."),
        (
            NormalDist(0, 5).cdf(0.9) - NormalDist(0, 5).cdf(0.1),
            "That is for log odds between 0.1 and 0.9. Those numbers are chances, so "
            "convert them first.",
        ),
        (
            _within(log10(9), 5),
            "That is about what logs to base ten give. These are natural logs.",
        ),
        (
            _within(log(9), sqrt(5)),
            "That is about what you get by taking 5 for the variance, or by finding "
            "the area outside the range.",
        ),
        (
            _within(log(9), 1.5),
            "That is for our SD of 1.5. His is 5.",
        ),
        tolerance=0.016,
    ),
    "snow-and-late-trains": Number(
        (15 * 300) / (5 * 45),
        (
            (15 / 20) / (45 / 345),
            "That is the ratio of the two probabilities. Turn each into odds first.",
        ),
        (
            15 / 45,
            "That compares snowy with other days among the late ones alone. You need "
            "the days when the train was on time.",
        ),
        (
            15 / 5,
            "Those are the odds on a snowy day. Divide by the odds on the others.",
        ),
        (
            (15 / 5) / (60 / 305),
            "That compares snowy days with the whole year. Compare them with the days "
            "that had no snow.",
        ),
        (
            (15 / 5) / (45 / 345),
            "That divides odds by a probability, 45/345. For odds, divide the late "
            "days by the days on time.",
        ),
        (
            (15 / 5) / (45 / 305),
            "That uses all 305 days when the train was on time. Some of them were "
            "snowy, so take those out.",
        ),
        (5 * 45 / (15 * 300), "That is upside down. The snowy odds go on top."),
    ),
    "slope-from-naive-bayes": Number(
        log(0.6 * 0.8 / (0.2 * 0.4)),
        (
            log(3),
            "That is the log of a link's likelihood ratio. The slope compares a link "
            "with no link, which lowers the odds.",
        ),
        (6, "That is the odds ratio. The slope is its log."),
        (3, "That is a link's likelihood ratio. Find the log odds with and without."),
        (log10(6), "That uses a log to base ten. These are natural logs."),
        (-log(6), "That is the intercept, or the slope with its sign reversed."),
        (0, "That is the log odds with a link, which is alpha plus beta."),
    ),
    "fraud-in-a-thinned-sample": Number(
        share(0.8 / 0.2 * 0.02, 1),
        (0.8, "That holds in the sample, from which most honest payments are missing."),
        (
            0.8 * 0.02,
            "That scales the probability. The selection multiplied the odds.",
        ),
        (
            share(0.8 / 0.2 / 0.02, 1),
            "That corrects the wrong way. The sample makes fraud look more common "
            "than it is.",
        ),
    ),
    "add-the-leak-test-pressure": Number(
        _mean(_GAMMA > 0, _TWO_SLOPES),
        (
            _mean(_GAMMA, _TWO_SLOPES),
            "That is close to the mean of gamma. Count the share of its draws above 0.",
        ),
        (
            _mean(_GAMMA > 0, _undivided(150)),
            "That is about what you get if w is not divided by 100.",
        ),
        (
            _mean(_GAMMA > 0, _undivided(150 / 100)),
            "That is about what you get if w is not centred. Subtract 150 in "
            "brackets, and then divide by 100.",
        ),
        (0.5, "That is about the prior probability. Did the model get the data?"),
        (
            _mean(_BETA > 0, _TWO_SLOPES),
            "That is about the share for the temperature's slope. Use gamma's draws.",
        ),
        tolerance=0.04,
    ),
}
