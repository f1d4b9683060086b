from collections import Counter
from math import comb, perm
from typing import Any

import numpy as np

from utils.answers._by_hand import binomial, one_sequence
from utils.checking import Choice, Function, Number, Table
from utils.datasets import load_data

ER = load_data("IHH-ER")


def sent_home(days: Any) -> tuple[float, float]:
    """P(intoxicated, home | days) and P(home | days), as the ER's program has them."""
    mix = ER["Condition"][days].value_counts(normalize=True)
    sent_home = ER["Hospitalized"] == "No"
    joint = mix * sent_home.groupby(ER["Condition"], observed=True).mean()
    return joint["Intoxication"], joint.sum()


def other_swab(error: float) -> tuple[float, float]:
    """P(other is sterile, report says sterile) and P(report says sterile)."""
    draws = [(1, 1), (1, 1), (0, 0), (0, 0), (1, 0), (0, 1)]
    ways = [((1 - error if sent else error) / 6, other) for sent, other in draws]
    return sum(p for p, other in ways if other), sum(p for p, _ in ways)


def conditions_of(patients: Any) -> Any:
    """Each condition's share of some records, which the program reproduces."""
    return ER["Condition"][patients].value_counts(normalize=True, sort=False).to_numpy()


def mean_where(unknowns: Any, keep: list[bool]) -> float:
    kept = [value for value, wanted in zip(unknowns, keep, strict=True) if wanted]
    return float(sum(kept) / len(kept))


def mean_of_matches(unknowns: Any, simulated: Any, seen: Any) -> float:
    return mean_where(unknowns, [list(row) == list(seen) for row in simulated])


def repeats_at_least(least: int, days: int = 40, p_late: float = 0.25) -> float:
    """Follows the chance of (late today, repeats so far) from day to day."""
    chances = {(False, 0): 1.0}
    for _ in range(days):
        following: dict[tuple[bool, int], float] = {}
        for (was_late, repeats), chance in chances.items():
            for late, p in [(True, p_late), (False, 1 - p_late)]:
                state = late, repeats + (late and was_late)
                following[state] = following.get(state, 0) + chance * p
        chances = following
    return sum(p for (_, repeats), p in chances.items() if repeats >= least)


def groupings(things: int) -> Counter[int]:
    """The ways to sort some things into each number of unnamed groups."""
    ways = Counter({0: 1})
    for _ in range(things):
        ways = Counter({k: k * ways[k] + ways[k - 1] for k in range(things + 1)})
    return ways


def stickers(sizes: range, *different: int) -> float:
    """P(the set has one of these sizes, and the boxes one of these varieties)."""
    return sum(
        GROUPINGS[k] * perm(size, k) / size**12 / 11
        for size in sizes
        for k in different
    )


def small_set(low: int, most: int, high: int) -> float:
    """P(the set has at most so many | ten different), for a prior from low to high."""
    return stickers(range(low, most + 1), 10) / stickers(range(low, high + 1), 10)


WEEKEND = ER["Day-of-Week"].isin(["Saturday", "Sunday"])
INTOXICATED = ER["Condition"] == "Intoxication"
HOME = ER["Hospitalized"] == "No"
P_BOTH, P_HOME = sent_home(WEEKEND)
BOTH_STERILE, SAYS_STERILE = other_swab(0.2)
UNTREATED = ER["Antibiotics"] == "No"
GROUPINGS = groupings(12)

ANSWERS = {
    "the-line-without-a-day": Choice(
        "b",
        a="The line uses the condition, and the condition does depend on the day.",
        c="That takes the bed as given. The line draws the bed, given what?",
    ),
    "runs-and-plates": Number(
        30 * 500,
        (500, "That is one number for each run. Each patient has a number too."),
        (30, "That is one run's worth. How many runs are there?"),
        (500 * 10_000, "That has 10,000 patients a run. The size of the plate is n."),
        (500 * 30 * 5, "That counts all five arrays. We want only the knots."),
    ),
    "a-check-too-easy": Choice(
        "b",
        a="The shortcut shares the knots among everyone, so too few have none.",
        c="We saw that the shortcut seldom gives one patient many knots.",
    ),
    "count-the-kept-runs": Number(
        500 / 2_000,
        (500 / 50_000, "That is P(leak, light). Divide by the runs that you keep."),
        (2_000 / 50_000, "That is the share of runs kept, P(light). How many leak?"),
        (8_000 / 50_000, "That is the prior. Keep only the runs with the light on."),
        (500 / 8_000, "That is P(light | leak). You are given the light."),
        (500 / 1_500, "Those are the odds of a leak. Divide by all the kept runs."),
    ),
    "obs-and-predictive": Choice(
        "c",
        a="The line that draws the rate never looks at n or k. What does it use?",
        b="That takes throwing runs away, and Predictive keeps every run.",
    ),
    "read-the-picnic-program": Number(
        (30 * 8 + 70 * 1) / 1000,
        (0.3 * 0.8, "That is P(rain, cancelled). Dry days can be cancelled too."),
        (0.7 * 0.1, "That is P(dry, cancelled). Wet days can be cancelled too."),
        (
            0.3 * 0.1 + 0.7 * 0.8,
            "That swaps the two entries. Rain is 1, which picks the second.",
        ),
        (
            0.9 / 2,
            "That counts wet and dry days equally. Weight them by their chances.",
        ),
        (0.9, "That adds the two entries. Weight each by the chance of its weather."),
        (0.8, "That is P(cancelled | rain). Not every run has rain."),
    ),
    "sent-home-at-the-weekend": Number(
        P_BOTH / P_HOME,
        (
            HOME[INTOXICATED].mean(),
            "That is P(sent home | intoxicated, weekend). "
            "The question asks for P(intoxicated | sent home, weekend).",
        ),
        (
            INTOXICATED[HOME].mean(),
            "That is P(intoxicated | sent home). The weekend is given too.",
        ),
        (
            INTOXICATED[WEEKEND].mean(),
            "That is near P(intoxicated | weekend), and near what you get by counting "
            "Friday in. Keep days 5 and 6, and only those who were sent home.",
        ),
        (
            P_BOTH * WEEKEND.mean(),
            "That is the joint probability. Count only among the patients who match.",
        ),
        (
            INTOXICATED.mean(),
            "That is near P(intoxicated), which uses neither of the two facts.",
        ),
        (
            P_BOTH,
            "That is P(intoxicated, sent home | weekend). Being sent home is given "
            "too.",
        ),
        (
            P_HOME,
            "That is P(sent home | weekend). What share of those were intoxicated?",
        ),
        (
            P_HOME * WEEKEND.mean(),
            "That is P(weekend, sent home), the denominator. What share of those "
            "patients were intoxicated?",
        ),
        (
            INTOXICATED[WEEKEND & ~HOME].mean(),
            "That is for the patients who were hospitalized. This one was not.",
        ),
        (
            np.divide(*sent_home(ER["Day-of-Week"] == "Sunday")),
            "That is the figure for Sunday alone. The weekend is days 5 and 6.",
        ),
        (
            np.divide(*sent_home(ER["Day-of-Week"] == "Saturday")),
            "That is near the figure for Saturday alone. The weekend is days 5 and 6.",
        ),
        (
            INTOXICATED[WEEKEND & (HOME | (ER["Day-of-Week"] == "Saturday"))].mean(),
            "That is near what you get if Saturday's hospitalized patients are kept. "
            "Python does & before |, so put brackets around the two days.",
        ),
        tolerance=0.006,
    ),
    "a-bed-but-no-antibiotics": Table(
        conditions_of(~HOME & UNTREATED),
        (conditions_of(~HOME), "That uses only the bed. No antibiotics is a clue too."),
        (conditions_of(UNTREATED), "That leaves out the bed, which is given too."),
        (conditions_of(HOME | ~HOME), "That is the prior. Keep only those who match."),
        (conditions_of(HOME), "That is for patients who were sent home."),
        (conditions_of(~UNTREATED), "That is for patients who did get antibiotics."),
        tolerance=0.006,
    ),
    "eggs-above-the-plate": Number(
        (1 * 6**3 + 3 * 2**3) / 4000,
        (
            0.3**3,
            "That treats the eggs as independent. They are independent only given "
            "whether the box was dropped.",
        ),
        (0.3, "That is the chance for one egg. We want all three."),
        (0.6**3, "That is given a dropped box. Most boxes are not dropped."),
        (
            0.25 * 0.6**3,
            "That counts only dropped boxes. Eggs crack in the others too.",
        ),
        (
            0.75 * 0.6**3 + 0.25 * 0.2**3,
            "That swaps the two kinds of box. Dropped is 1, the second entry.",
        ),
        tolerance=0.003,
    ),
    "joint-for-the-seeds": Number(
        2 * binomial(4, 5, 0.8),
        (
            binomial(4, 5, 0.8),
            "That is the likelihood alone. This prior's density is not 1.",
        ),
        (
            binomial(4, 5, 0.8) / 2,
            "That multiplies by the prior's width. Its height must make its area 1.",
        ),
        (
            2 * one_sequence(4, 5, 0.8),
            "That is for one order of the seeds. A binomial count allows any order.",
        ),
        (
            float(np.log(2 * binomial(4, 5, 0.8))),
            "That is the log of the joint. Undo it with np.exp.",
        ),
        probability=False,
    ),
    "mean-of-the-matches": Function(
        mean_of_matches,
        (
            lambda unknowns, simulated, seen: unknowns.mean(),
            "That averages every run, which gives the prior's mean.",
        ),
        (
            lambda unknowns, simulated, seen: mean_where(
                unknowns, [any(row == seen) for row in simulated]
            ),
            "That keeps a run if any position matches. They all must.",
        ),
        (
            lambda unknowns, simulated, seen: mean_where(
                unknowns, [sum(row) == sum(seen) for row in simulated]
            ),
            "That matches the rows' totals. Compare them position by position.",
        ),
        (
            lambda unknowns, simulated, seen: (
                unknowns * (simulated == seen).all(axis=1)
            ).mean(),
            "That divides by the number of runs. Divide by the number kept.",
        ),
        (
            lambda unknowns, simulated, seen: (simulated == seen).all(axis=1).mean(),
            "That is the share of runs kept. Average their unknowns.",
        ),
        cases=[
            (
                np.array([0.2, 0.9, 0.4, 0.7]),
                np.array([[1, 0], [1, 1], [1, 0], [0, 1]]),
                np.array([1, 0]),
            ),
            (
                np.array([1.0, 1.0, 8.0, 3.0, 20.0, -4.5]),
                np.array([[2, 0, 5]] * 3 + [[2, 0, 4], [5, 0, 2], [2, 0, 5]]),
                np.array([2, 0, 5]),
            ),
            (np.array([0.1, 0.6, 0.3]), np.array([[3], [1], [2]]), np.array([2])),
        ],
    ),
    "match-the-whole-list": Number(
        # The area under r (1 - r)^8, which is that under (1 - s) s^8.
        1 / 9 - 1 / 10,
        (1 / 10, "That is the share with one discharge, in any position."),
        (1 / 9, "That is a share of the runs with one discharge. Count all the runs."),
        (
            1 / 2**9,
            "That makes all lists equally likely, as if the rate were always a half. "
            "Each run draws its own rate.",
        ),
        (
            one_sequence(1, 9, 1 / 9),
            "That fixes the rate at one in nine. Each run draws its own rate.",
        ),
        tolerance=0.0015,
    ),
    "three-trays-and-a-careless-lab": Number(
        BOTH_STERILE / SAYS_STERILE,
        (2 / 3, "That is given a sterile swab. You are given only the report."),
        (
            1 / 2,
            "That is a share of all the runs, such as the prior or P(report). Keep "
            "the runs with the right report, and look at the other swab.",
        ),
        (BOTH_STERILE, "That is P(other sterile, report). Divide by P(report)."),
        (
            0.8,
            "That is P(this swab is sterile | report), or its reverse. We want the "
            "other swab.",
        ),
        (
            2 / 3 * 0.8,
            "That counts only true reports. After a false one, the other swab "
            "may still be sterile.",
        ),
        tolerance=0.012,
    ),
    "late-bus-check": Number(
        repeats_at_least(7),
        (
            repeats_at_least(8),
            "That is near the share with more than 7, so check that you include 7. It "
            "is also near what a binomial gives, but neighbouring repeats share a day "
            "and are not independent.",
        ),
        (
            # Ten late days with 7 repeats or more come in at most three spells.
            sum(comb(9, n - 1) * comb(31, n) for n in [1, 2, 3]) / comb(40, 10),
            "That is near the share among diaries with exactly 10 late days. Count "
            "among all the diaries.",
        ),
        (
            repeats_at_least(7) - repeats_at_least(8),
            "That is near the share with exactly 7. Include those with more.",
        ),
        (repeats_at_least(6), "That is near the share with 6 repeats or more."),
        (
            1 - sum(binomial(k, 40, 0.25) for k in range(7)),
            "That is near the share with 7 late days or more. Count the repeats.",
        ),
        tolerance=0.002,
    ),
    "how-big-is-the-sticker-set": Number(
        small_set(10, 15, 20),
        (
            6 / 11,
            "That is near the prior. Keep only the runs with exactly 10 different "
            "stickers.",
        ),
        (
            small_set(10, 14, 20),
            "That is near the chance of fewer than 15. Include a set of exactly 15.",
        ),
        (
            small_set(10, 15, 19),
            "That is near the answer if the prior stops at 19, or if each set has one "
            "sticker too many. Check the upper end of both of your draws.",
        ),
        (
            small_set(9, 14, 19),
            "That is near the answer if each set is one sticker short. Can your "
            "program draw every sticker in a set?",
        ),
        (
            stickers(range(10, 16), *range(11)) / stickers(range(10, 21), *range(11)),
            "That is near the answer for at most 10 different stickers. Keep the runs "
            "with exactly 10.",
        ),
        (
            stickers(range(10, 16), 10, 11, 12) / stickers(range(10, 21), 10, 11, 12),
            "That is near the answer for at least 10 different stickers. Keep the runs "
            "with exactly 10.",
        ),
        (
            stickers(range(10, 16), 10),
            "That is near the joint probability. Count only among the runs kept.",
        ),
        (
            stickers(range(10, 21), 10),
            "That is near the share of runs kept. How many of those have a small set?",
        ),
        tolerance=0.015,
    ),
}
