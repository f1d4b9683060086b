from math import exp, log, sqrt
from typing import Any

import numpy as np

from utils.answers._by_hand import share, shares
from utils.checking import Choice, Function, Number, Table


def from_logs(logs: Any) -> Any:
    weights = np.exp(logs - logs.max())
    return weights / weights.sum()


def midpoints(low: float, high: float, strips: int) -> Any:
    return low + (np.arange(strips) + 0.5) * (high - low) / strips


def log_counts(k: float, n: float, rate: Any) -> Any:
    return k * np.log(rate) + (n - k) * np.log(1 - rate)


def average(values: Any, weights: Any) -> float:
    return float((values * weights).sum() / weights.sum())


def prevalence_below(limit: float, hits: Any, false_alarms: Any) -> float:
    prevalence, hit, false_alarm = np.ix_(midpoints(0, 1, 200), hits, false_alarms)
    positive = prevalence * hit + (1 - prevalence) * false_alarm
    study = log_counts(231, 258, hit) + log_counts(32, 86, false_alarm)
    posterior = from_logs(study + log_counts(500, 1000, positive))
    return float(posterior[prevalence.ravel() < limit].sum())


def product_of(*passes: int) -> Any:
    """Weights on `POWERS` for the product of some parts' chances, given their tests."""
    weights = np.ones(1)
    for k in passes:
        # A point's strip is as wide as the point is large, hence the extra power.
        part = POWERS ** (k + 1) * (1 - POWERS) ** (50 - k)
        weights = np.convolve(weights, part)[: len(POWERS)]
    return weights


def survey_mean(p_yes: Any) -> float:
    return average(SHARES, from_logs(log_counts(23, 40, p_yes)))


def accept(log_ratio: float) -> float:
    return 1.0 if log_ratio >= 0 else exp(log_ratio)


# The powers of one number multiply to its powers. 0.9 falls midway between two.
POWERS = np.exp(np.arange(400) * log(0.9) / 50.5)
OTHER_FOUR = POWERS[:, None]
SYSTEM = OTHER_FOUR * POWERS
DRILLS = SYSTEM**18 * (1 - SYSTEM) ** 2
BACKUP = np.outer(product_of(49, 49, 48, 49), product_of(47)) * DRILLS
NO_SENSOR = np.outer(product_of(47, 49, 48, 49), product_of(49)) * DRILLS
NO_ENGINE = np.outer(product_of(49, 47, 49, 49), product_of(48)) * DRILLS
SHARES = midpoints(0, 1, 1000)
FEW_LEAVE, MOST_LEAVE = (4 + 1) / (40 + 2), (36 + 1) / (40 + 2)
TWO_HUMPS = 0.8 * FEW_LEAVE + 0.2 * MOST_LEAVE
DRAWS_NEEDED = round(4000 * (0.08 / sqrt(400) / 0.001) ** 2)
TEN_CUTS = average(SYSTEM**10, BACKUP)

UNDERFLOW = (
    "With very low logs, both joints underflow to 0, and that divides 0 by 0. "
    "Subtract the logs first, and then undo the log."
)
FEW_WINTERS = "That is near, but off. If you simulated, make up many more winters."
FEW_CROSSINGS = (
    "That is near, but off. Chains that seldom cross between the humps can do that. "
    "Check the ESS, and try bigger steps and more of them."
)

ANSWERS = {
    "record-only-the-moves": Number(
        1 / 2,
        (30 / 50, "That is the share when stays are recorded too. Write out a few."),
        (20 / 30, "That is the probability of leaving A, not a share of the entries."),
    ),
    "a-step-downhill": Number(
        12 / 30,
        (12 / 42, "That divides by the sum of the two joints. Divide by the old one."),
        (0.0, "The walk sometimes moves to a lower joint. Look at its second rule."),
        (30 / 12, "That is the old joint over the new one. Turn it over."),
        (0.012, "That is the new joint by itself. Compare it with the old one."),
        (
            1.0,
            "A move is certain only if the new joint is at least as high as the old.",
        ),
    ),
    "ten-times-the-draws": Choice(
        "c",
        a="Draws are not patients. Does a longer run bring any news of the ward?",
        b="Ten times the patients would do that. Draws add nothing to the data.",
    ),
    "error-of-a-chains-mean": Number(
        0.6 / 20,
        (0.6 / 100, "That counts all the draws as independent. What are they worth?"),
        (0.6 / 400, "That divides by the effective sample size. Use its square root."),
        (0.6, "That is the spread of single draws. Their average varies less."),
        probability=False,
    ),
    "healthy-chains-wrong-ward": Choice(
        "a",
        b="The chains all get the same mistaken data, and can agree about it.",
        c="NUTS never sees the true rate. It sees only the model and the data.",
    ),
    "visits-to-three-suspects": Number(
        round(10_000 * share(6.0, 2.0, 12.0)),
        (10_000 * 0.06, "That takes the joint for a share. The joints don't add to 1."),
        (10_000 / 3, "That shares the visits equally. Some proposals are refused."),
        (
            10_000 * 6 / 12,
            "That compares the driver with the gardener alone. Compare the driver's "
            "joint with the total of all three.",
        ),
        (
            share(6.0, 2.0, 12.0),
            "That is far too few. If it is a share, how many visits does it make?",
        ),
        tolerance=150,
    ),
    "which-run-to-trust": Choice(
        "b",
        a="Its R-hat and ESS are good, but how many divergences do we allow?",
        c="It has the most draws, but its R-hat says that the chains disagree.",
        d="Its R-hat passes. How many independent draws is it worth?",
    ),
    "draws-for-another-digit": Number(
        DRAWS_NEEDED,
        (
            DRAWS_NEEDED - 4000,
            "That is how many more she needs. Include the 4,000 that she has.",
        ),
        (
            80.0**2,
            "That is the effective sample size that she needs. Each draw is worth "
            "less than an independent one.",
        ),
        (
            4000 * 4.0,
            "Four times the draws only halves the standard error, because of the "
            "square root.",
        ),
        (80 * 10.0, "That leaves out the square root in the standard error."),
    ),
    "a-move-in-logs": Function(
        lambda here, there: accept(there - here),
        (
            lambda here, there: exp(there - here),
            "That is the ratio of the joints, which can be more than 1. What is the "
            "probability of moving then?",
        ),
        (
            lambda here, there: accept(here - there),
            "That has the old joint over the new one. Turn the ratio over.",
        ),
        (
            lambda here, there: min(1, there / here),
            "That divides the logs. To divide two joints, subtract their logs.",
        ),
        (
            lambda here, there: min(1, there - here),
            "That uses the log of the ratio as a probability. Undo the log first.",
        ),
        # Dividing 0 by 0 ends in 1 or in NaN, depending on how it is written.
        (lambda here, there: min(1, np.exp(there) / np.exp(here)), UNDERFLOW),
        (lambda here, there: min(np.exp(there) / np.exp(here), 1), UNDERFLOW),
        cases=[(-2, -3), (-3, -2), (-5, -5), (-1.5, -1.75), (-998, -1000)],
    ),
    "a-battery-that-never-fails": Number(
        average(OTHER_FOUR >= 0.9, BACKUP),
        (
            average(SYSTEM >= 0.9, BACKUP),
            "That is near the probability with the old battery. Leave its column out "
            "of each row's product, and count the rows that reach the standard.",
        ),
        (
            average(OTHER_FOUR, BACKUP),
            "That is near the new mean reliability. In what share of the draws does "
            "the reliability reach the standard?",
        ),
        (
            average(OTHER_FOUR >= 0.9, NO_SENSOR),
            "That is near what a perfect sensor, pump or switch would give. The "
            "battery is column 1, counting from 0.",
        ),
        (
            average(OTHER_FOUR >= 0.9, NO_ENGINE),
            "That is near what a perfect engine would give. The battery is column 1, "
            "counting from 0.",
        ),
        tolerance=0.028,
    ),
    "ten-power-cuts": Number(
        TEN_CUTS,
        (
            average(SYSTEM, BACKUP) ** 10,
            "That is near the tenth power of the mean, which treats the reliability "
            "as known. Take the power in each draw first. If you simulated, make up "
            "many more winters.",
        ),
        (TEN_CUTS - 0.009, FEW_WINTERS),
        (TEN_CUTS + 0.01, FEW_WINTERS),
        (average(SYSTEM, BACKUP), "That is the probability for a single power cut."),
        (0.9**10, "That takes the reliability to be 0.9. Use the draws."),
        tolerance=0.005,
    ),
    "a-coin-for-privacy": Number(
        survey_mean((1 + SHARES) / 2),
        (
            survey_mean(SHARES),
            "That is near the share who say yes. Some of them only tossed heads.",
        ),
        (
            2 * 23 / 40 - 1,
            "That is near the peak of the posterior. We want its mean, the average "
            "of the draws, with a joint of 0 for any share below 0.",
        ),
        (
            survey_mean(SHARES / 2),
            "That counts only the honest yeses. A student who tosses heads says yes "
            "too.",
        ),
        tolerance=0.012,
        probability=False,
    ),
    "a-walk-with-two-humps": Number(
        TWO_HUMPS,
        (
            (FEW_LEAVE + MOST_LEAVE) / 2,
            "That counts the two humps equally, as the starting points did. "
            "Each chain must be able to cross between them.",
        ),
        (FEW_LEAVE, "That is the mean of the lower hump. The other one counts too."),
        (MOST_LEAVE, "That is the mean of the upper hump. The other one counts too."),
        (TWO_HUMPS - 0.06, FEW_CROSSINGS),
        (TWO_HUMPS + 0.06, FEW_CROSSINGS),
        tolerance=0.03,
        probability=False,
    ),
    "a-scan-we-half-know": Number(
        prevalence_below(0.2, midpoints(0.8, 0.98, 18), midpoints(0.15, 0.6, 90)),
        (
            prevalence_below(0.2, [231 / 258], [32 / 86]),
            "That is what you get if the study's false-positive rate is exact. Its "
            "two rates are unknowns too.",
        ),
        (
            0.0,
            "That all but rules it out. Are you counting draws of the prevalence, and "
            "can well patients scan positive in your model?",
        ),
        (
            0.2,
            "That is near the prior probability, and near the posterior mean of the "
            "prevalence. Use the study's counts as well as the clinic's, and find the "
            "share of the draws that are below the limit.",
        ),
        tolerance=0.05,
    ),
    "a-walker-in-a-corridor": Table(
        # Each hypothesis is visited in proportion to its joint times its neighbours.
        shares({"A": 2 * 1, "B": 3 * 2, "C": 5 * 1}),
        (
            shares({"A": 2, "B": 3, "C": 5}),
            "That is the posterior. A walker finds it if every move is proposed as "
            "often as its reverse. Is that so here?",
        ),
        (
            shares({"A": 1, "B": 2, "C": 1}),
            "Those are the shares if every proposal is accepted. Some are refused.",
        ),
        (
            shares({"A": 2, "B": 2 + 3, "C": 3}),
            "Those are the shares if only the moves are recorded. Stays count too.",
        ),
        tolerance=0.01,
    ),
}
