from functools import cache
from itertools import count
from math import exp, lgamma

import numpy as np

from utils.answers._by_hand import binomial, posterior, share
from utils.checking import Choice, Function, Number
from utils.datasets import load_data


def log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)


@cache
def predictive(mean: float, n: int = 250, weight: float = 200) -> tuple[float, ...]:
    """The beta-binomial probabilities of 0 to n discharges."""
    a, b = weight * mean, weight * (1 - mean)
    return tuple(
        exp(
            log_beta(a + k, b + n - k)
            - log_beta(a, b)
            - log_beta(k + 1, n - k + 1)
            - np.log(n + 1)
        )
        for k in range(n + 1)
    )


def at_most(k: int, mean: float, n: int = 250, weight: float = 200) -> float:
    return sum(predictive(mean, n, weight)[: k + 1])


def at_most_if_known(k: int, rate: float, n: int) -> float:
    return sum(binomial(j, n, rate) for j in range(k + 1))


def p_stalled(k: int, prior: float = 0.05, n: int = 250) -> float:
    return posterior(prior, predictive(0.1, n)[k], predictive(0.2, n)[k])


def cutoff_for(threshold: float, prior: float = 0.05) -> int:
    return next(k for k in count() if p_stalled(k, prior) <= threshold) - 1


def smallest_ward(threshold: float, prior: float = 0.05) -> int:
    return next(n for n in count(1) if p_stalled(0, prior, n) > threshold)


def calls(cutoff: int, p_stall: float) -> tuple[float, float]:
    """P(ordinary, alert) and P(stalled, alert)."""
    return (1 - p_stall) * at_most(cutoff, 0.2), p_stall * at_most(cutoff, 0.1)


def wasted(cutoff: int, p_stall: float) -> float:
    return share(*calls(cutoff, p_stall))


def slow_week(most: int = 320) -> float:
    total = np.ones(1)
    for _ in range(7):
        total = np.convolve(total, predictive(0.2))
    return float(total[: most + 1].sum())


def after(stalled: float) -> float:
    """The probability of a stall on the next day."""
    return 0.62 * stalled + 0.02 * (1 - stalled)


def expected_to_leave(days_late: int = 0) -> tuple[float, float, float]:
    """Dividing by those still in, by everyone admitted, and by all their days."""
    lengths = load_data("stays-by-length")
    groups = [(20, "bypass", 5), (6, "bypass", 8), (4, "angioplasty", 4)]
    right = unconditional = constant = 0.0
    for size, procedure, stated_day in groups:
        day = stated_day + days_late
        rows = lengths[lengths["Procedure"] == procedure]
        stays = np.repeat(rows["Length"].to_numpy(), rows["Patients"].to_numpy())
        right += size * float(np.mean(stays[stays >= day] == day))
        unconditional += size * float(np.mean(stays == day))
        constant += size / float(stays.mean())
    return right, unconditional, constant


def overall_rate() -> float:
    stays = load_data("stays-by-hospital")
    return float(stays["Patients"].sum() / stays["Days"].sum())


LEAVING, LEAVING_OF_ALL, LEAVING_AT_ONE_RATE = expected_to_leave()
SUNDAY, OTHER_DAY = at_most(32, 0.14), at_most(32, 0.2)
TUESDAY_PRIOR = after(p_stalled(33))

ANSWERS = {
    "two-rates-two-patients": Number(
        3 / 4 / 10**2 + 1 / 4 / 2**2,
        (
            (3 / 4 / 10 + 1 / 4 / 2) ** 2,
            "That plugs in the mean rate, but the patients are independent only given "
            "the rate. Predict at each rate, and then average.",
        ),
        (3 / 4 / 10 + 1 / 4 / 2, "That is the probability for one patient, not both."),
        ((1 / 10**2 + 1 / 2**2) / 2, "That treats the two rates as equally probable."),
        (
            1 / 10**2,
            "That predicts from the more probable rate alone. The other counts too.",
        ),
        (
            1 / 10**2 + 1 / 2**2,
            "That adds the two predictions. Weight each by its rate's probability.",
        ),
    ),
    "doubt-or-variation": Choice(
        "b",
        a="That rate stays the same. Would watching more patients settle it?",
        c="Losing records changes what we know. Does it change any day's rate?",
    ),
    "threshold-for-the-weekend": Number(
        share(4, 12),
        (share(12, 4), "That swaps the costs. A dear miss should make us call sooner."),
        (4 / 12, "That is f / m. Divide f by the sum of both costs."),
        (share(2, 10), "That is the threshold for the weekday costs, 2 and 10 hours."),
    ),
    "ten-more-years-of-records": Choice(
        "c",
        a="Records measure how much days differ. Can they make days more alike?",
        b="Which of the two is one fixed number, that more data could pin down?",
        d="The centres stay put. But would you be no surer of the average?",
    ),
    "threshold-for-a-night-call": Number(
        next(f for f in count(1) if share(f, 10) >= 0.6),
        (
            0.6 * 10,
            "That is the expected loss of keeping quiet, or it takes f / m for the "
            "threshold. A call wastes its cost only if the day was ordinary.",
        ),
        (0.4 * 10 / 0.6, "That swaps the costs of a false alarm and a miss."),
        (0.6 / 0.4, "That is the ratio of the two costs. Give the cost in hours."),
    ),
    "stalls-become-rarer": Choice(
        "b",
        a="That share is out of the ordinary days, which look as they did before.",
        c="That share is out of the stalled days, which look as they did before.",
        d="The rule is the same, but the calls come from a different mix of days.",
    ),
    "rate-from-three-stays": Number(
        3 / (2 + 3 + 15),
        (
            (1 / 2 + 1 / 3 + 1 / 15) / 3,
            "That averages a rate for each patient. Each day should count equally.",
        ),
        (3 / (1 + 2 + 14), "That divides by the I letters alone. D days count too."),
        ((2 + 3 + 15) / 3, "That is the mean length of a stay, in days."),
        (
            3 / (3 + 4 + 16),
            "That adds a day for each discharge. The D is the last day of the stay.",
        ),
    ),
    "cut-off-for-winter": Number(
        cutoff_for(share(3, 55)),
        (
            cutoff_for(share(3, 55)) + 1,
            "At that count the probability of a stall is just under the threshold.",
        ),
        (
            cutoff_for(3 / 55),
            "That stops too soon. The threshold is f / (f + m), a little below f / m.",
        ),
        (share(3, 55), "That is the threshold. Find the count that goes with it."),
        (cutoff_for(share(55, 3)), "That swaps the costs of a false alarm and a miss."),
        (
            cutoff_for(share(3, 55), prior=0.5),
            "That takes stalls to be as common as ordinary days. Use their prior.",
        ),
        (
            cutoff_for(share(2, 10)),
            "That is the cut-off for the chapter's costs. Winter's are different.",
        ),
    ),
    "predict-for-a-new-ward": Number(
        at_most(2, 8 / 20, n=12, weight=20),
        (
            at_most_if_known(2, 8 / 20, n=12),
            "That plugs in the posterior mean, as if the rate were known.",
        ),
        (
            at_most(2, 2 / 10, n=12, weight=10),
            "That predicts from the prior. Update it with the first day.",
        ),
        (
            at_most(2, 8 / 26, n=12, weight=26),
            "That adds all 10 patients to b. Only those who stayed belong there.",
        ),
        (
            predictive(8 / 20, n=12, weight=20)[2],
            "That is for exactly 2. The question asks for at most 2.",
        ),
        (
            at_most(1, 8 / 20, n=12, weight=20),
            "That is for fewer than 2. At most 2 includes 2 itself.",
        ),
        (
            at_most(2, 8 / 20, n=10, weight=20),
            "That predicts for 10 patients. Tomorrow there are 12.",
        ),
        (
            at_most_if_known(2, 6 / 10, n=12),
            "That plugs in the first day's share, with no prior and no doubt.",
        ),
    ),
    "share-of-wasted-calls": Function(
        wasted,
        (
            lambda cutoff, p_stall: at_most(cutoff, 0.2),
            "That is P(alert | ordinary). The question asks for P(ordinary | alert).",
        ),
        (
            lambda cutoff, p_stall: calls(cutoff, p_stall)[0],
            "That is P(ordinary, alert), a share of all days. Count out of the alerts.",
        ),
        (
            lambda cutoff, p_stall: 1 - p_stalled(cutoff, p_stall),
            "That is for a count exactly at the cut-off. Lower counts ring too.",
        ),
        (
            lambda cutoff, p_stall: wasted(cutoff, 0.5),
            "That leaves out how common each kind of day is.",
        ),
        (
            lambda cutoff, p_stall: wasted(cutoff - 1, p_stall),
            "That leaves out the count at the cut-off itself, which rings too.",
        ),
        (
            lambda cutoff, p_stall: 1 - wasted(cutoff, p_stall),
            "That is P(stalled | alert), the share of the calls that are needed.",
        ),
        (
            lambda cutoff, p_stall: wasted(cutoff, 0.05),
            "That keeps the chapter's share of stalled days. Use p_stall.",
        ),
        (
            lambda cutoff, p_stall: sum(calls(cutoff, p_stall)),
            "That is P(alert), the denominator. What part of it is on ordinary days?",
        ),
        (
            lambda cutoff, p_stall: 1 - p_stall,
            "That is the prior, P(ordinary). You also know that the alert rang.",
        ),
        (
            lambda cutoff, p_stall: np.divide(*calls(cutoff, p_stall)),
            "That is the odds of a false call to a true one. Count out of all calls.",
        ),
        cases=[(32, 0.05), (39, 0.05), (28, 0.01), (35, 0.3), (3, 0.0001)],
    ),
    "smallest-ward-that-can-ring": Number(
        smallest_ward(share(2, 10)),
        (
            smallest_ward(share(2, 10)) - 1,
            "That is the longest list that is still too short.",
        ),
        (
            smallest_ward(share(2, 10)) + 1,
            "That ward can ring, but so can a smaller one. Try a list with no D.",
        ),
        (
            smallest_ward(0.5),
            "That waits until a stall is more likely than not. Use the costs.",
        ),
        (
            smallest_ward(2 / 10),
            "That takes the ratio of the costs for the threshold. The ratio is odds.",
        ),
        (
            smallest_ward(share(2, 10), prior=0.5),
            "One patient is enough only if stalls are common. Use their prior.",
        ),
    ),
    "the-alert-on-sundays": Number(
        share(SUNDAY, 6 * OTHER_DAY),
        (
            SUNDAY,
            "That is P(alert | ordinary Sunday). We want P(Sunday | false alarm).",
        ),
        (SUNDAY / 7, "That is a share of all ordinary days, not of the false alarms."),
        (share(SUNDAY, OTHER_DAY), "That makes Sundays as common as all other days."),
        (1 / 7, "That is the prior, P(Sunday). You also know that the alert rang."),
        (
            (SUNDAY + 6 * OTHER_DAY) / 7,
            "That is the false-alarm rate over the whole week, the denominator. What "
            "part of it falls on Sundays?",
        ),
        (
            share(SUNDAY, 7 * OTHER_DAY),
            "That sets each Sunday against seven other days. There are six.",
        ),
    ),
    "who-is-in-the-beds": Number(
        LEAVING,
        (
            LEAVING_OF_ALL,
            "That uses each length's share of all stays. These patients are still "
            "in, so leave out the shorter stays.",
        ),
        (
            expected_to_leave(days_late=1)[0],
            "That reads each rate a day late. .iloc counts from 0, and .loc goes by "
            "the label.",
        ),
        (
            LEAVING_AT_ONE_RATE,
            "That uses one rate for each procedure. The day of the stay matters too.",
        ),
        (
            (20 + 6 + 4) * overall_rate(),
            "That gives everyone the overall rate. The procedure and the day matter.",
        ),
    ),
    "a-slow-ordinary-week": Number(
        slow_week(),
        (
            at_most(320, 0.2, n=7 * 250),
            "That draws one rate for the whole week. Each day has its own.",
        ),
        (
            at_most(320, 0.2, n=7 * 250, weight=1e7),
            "That fixes the rate at 0.2. It varies from day to day.",
        ),
        (
            slow_week(320 - 1),
            "That is the chance of fewer than 320. A total of exactly 320 counts too.",
        ),
        (
            at_most(320 // 7, 0.2),
            "That multiplies one day's count by seven. Each day has its own.",
        ),
        tolerance=0.005,
    ),
    "stalls-that-linger": Number(
        p_stalled(34, TUESDAY_PRIOR),
        (p_stalled(34), "That uses Tuesday's count alone. Monday's is a clue too."),
        (
            p_stalled(34, p_stalled(33)),
            "That uses Monday's posterior as Tuesday's prior, as if the kind of day "
            "could not change overnight.",
        ),
        (TUESDAY_PRIOR, "That is Tuesday's prior. Now bring in its count."),
        (p_stalled(34, 0.62), "That takes Monday's stall for certain."),
        (p_stalled(33), "That is Monday's posterior. Carry it over to Tuesday."),
        (
            p_stalled(34, 0.62 * p_stalled(33)),
            "That lets Tuesday stall only if Monday did. A new stall can begin too.",
        ),
        (
            predictive(0.1)[34],
            "That is the likelihood, P(Tuesday's count | stalled). We want the "
            "reverse.",
        ),
        (
            TUESDAY_PRIOR * predictive(0.1)[34],
            "That is the joint for a stall and Tuesday's count. Divide by the total "
            "for both kinds of day.",
        ),
        (
            TUESDAY_PRIOR * predictive(0.1)[34]
            + (1 - TUESDAY_PRIOR) * predictive(0.2)[34],
            "That is the probability of Tuesday's count, the denominator. What part "
            "of it comes from a stall?",
        ),
    ),
}
