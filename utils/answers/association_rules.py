from collections.abc import Callable, Iterable
from itertools import combinations

import pandas as pd

from utils.answers._by_hand import binomial_at_least, hypergeometric
from utils.checking import Choice, Function, Number
from utils.datasets import load_data

_Measures = tuple[float, float, float]

_TRIAL = load_data("endoscopy-trial")
_EXPLORED, _HELD_OUT = _TRIAL.iloc[::2], _TRIAL.iloc[1::2]

_CAFE_MENU = ["bun", "cake", "coffee", "juice", "soup", "toast"]
_CAFE_PARTNERS = {
    "bun": ["cake", "coffee", "juice"],
    "cake": ["coffee", "juice", "soup"],
    "coffee": ["soup"],
    "juice": ["soup"],
    "soup": ["toast"],
}

_KIOSK = pd.DataFrame(
    [[item in basket for item in "cjmt"] for basket in ["cmt", "cm", "mt", "jt", "t"]],
    columns=["croissant", "jam", "milk", "tea"],
)
_SHOP = pd.DataFrame(
    [
        [item in basket for item in "abcd"]
        for basket in ["abc", "abcd", "ab", "ac", "a", "bcd", "cd", "c", "abd", "c", ""]
    ],
    columns=["apple", "bread", "cheese", "dates"],
)


def _supports(
    rows: pd.DataFrame,
    left: list[str],
    right: list[str],
    fits: Callable[[Iterable[bool]], bool] = all,
) -> _Measures:
    """P(A), P(C) and P(A, C), counted one row at a time."""
    records = rows.to_dict("records")
    a, c = (
        {n for n, row in enumerate(records) if fits(row[item] for item in side)}
        for side in (left, right)
    )
    return len(a) / len(rows), len(c) / len(rows), len(a & c) / len(rows)


def _measures(a: float, c: float, both: float) -> _Measures:
    return both, both / a, both / a / c


def _from_shares(
    formula: Callable[[float, float, float], _Measures],
    fits: Callable[[Iterable[bool]], bool] = all,
) -> Callable[[pd.DataFrame, list[str], list[str]], dict[str, float]]:
    """The results have names, so that the feedback can say which one is off."""
    names = "support", "confidence", "lift"
    return lambda rows, left, right: dict(
        zip(names, formula(*_supports(rows, left, right, fits)), strict=True)
    )


def _triples_with(frequent_pairs: int) -> int:
    """How many of the café's triples hold at least this many frequent pairs."""
    return sum(
        sum(b in _CAFE_PARTNERS.get(a, []) for a, b in combinations(triple, 2))
        >= frequent_pairs
        for triple in combinations(_CAFE_MENU, 3)
    )


def _passenger() -> Number:
    er = load_data("IHH-ER")
    monday = er["Day-of-Week"] == "Monday"
    allergy = er["Condition"] == "Allergic Reaction"
    dosed = er["Antibiotics"] == "Yes"
    longer = (monday & allergy & dosed).sum() / (monday & allergy).sum()
    return Number(
        float(monday[allergy & dosed].mean() / monday[allergy].mean()),
        (
            float(longer / dosed.mean()),
            "That is the long rule's lift, which compares it with all patients. "
            "Compare it with the patients who have an allergy.",
        ),
        (
            float(longer),
            "That is the long rule's confidence. Divide it by the short rule's.",
        ),
        (
            float(monday[allergy & dosed].mean()),
            "That is the ratio of the two supports, or of the confidences with the "
            "rules turned round. Count out of the patients who fit each antecedent.",
        ),
        (
            float(dosed[allergy].mean() / longer),
            "That is the short rule's confidence over the long rule's. Turn it over.",
        ),
        probability=False,
    )


def _risk(rows: pd.DataFrame, antecedent: tuple[str, ...]) -> float:
    fits = rows[list(antecedent)].all(axis="columns")
    return float(rows.loc[fits, "pancreatitis"].mean())


def _winner(rows: pd.DataFrame, support: float) -> tuple[str, ...]:
    """The antecedent of highest confidence among the rules with this much support."""
    holders = {item: set(rows.index[rows[item]]) for item in rows.columns}
    ill = holders.pop("pancreatitis")
    confidences = {}
    for size in 1, 2, 3:
        for antecedent in combinations(holders, size):
            fitting = set.intersection(*(holders[item] for item in antecedent))
            if len(fitting & ill) >= support * len(rows):
                confidences[antecedent] = len(fitting & ill) / len(fitting)
    return max(confidences, key=confidences.__getitem__)


def _swapped() -> Number:
    winner, committee = _winner(_HELD_OUT, 0.02), _winner(_EXPLORED, 0.015)
    fits, ill = _EXPLORED[list(winner)].all(axis="columns"), _EXPLORED["pancreatitis"]
    return Number(
        _risk(_EXPLORED, winner),
        (
            _risk(_HELD_OUT, winner),
            "That is the confidence in the rows where the rule was found. Measure it "
            "in the other half.",
        ),
        (
            _risk(_EXPLORED, committee),
            "That is the committee's rule. Take the rule that wins in held_out.",
        ),
        (
            _risk(_TRIAL, winner),
            "That uses both halves, including the patients who chose the rule.",
        ),
        (
            float(ill.mean()),
            "That is the base rate of all the explored patients. By chance it is also "
            "what you get with the old minimum support, 0.015.",
        ),
        (
            float((fits & ill).mean()),
            "That is the rule's support. Count out of the patients who fit it.",
        ),
        (
            _risk(_HELD_OUT, committee),
            "That is the chapter's test of the committee's rule. Swap the two halves.",
        ),
        (
            float(fits[ill].mean()),
            "That is P(antecedent | pancreatitis). Count out of the patients who fit.",
        ),
        (
            float(fits.mean()),
            "That is the share of the patients who fit. How many of those fell ill?",
        ),
    )


def _young() -> Number:
    """Exactly, by counting the ways to deal the cases among the patients."""
    young, ill = _TRIAL["under 40"], _TRIAL["pancreatitis"]
    n, size, cases, seen = len(ill), sum(young), sum(ill), sum(young & ill)
    p = [hypergeometric(k, n, size, cases) for k in range(cases + 1)]
    return Number(
        sum(p[seen:]),
        (
            sum(p[seen + 1 :]),
            "That counts the shuffles that beat the real rule. Ties count too.",
        ),
        (
            seen / size,
            "That is near the rule's own confidence, and near what drawing with "
            "replacement gives. How often do shuffles, which keep the number of "
            "cases, reach that confidence?",
        ),
        (
            sum(p[: seen + 1]),
            "That counts the shuffles with as few cases. This rule claims many.",
        ),
        (1.0, "Every shuffle ties if whole rows move. Shuffle just the one column."),
        tolerance=0.012,
    )


def _mean_largest(groups: int) -> float:
    """The mean of a count is the sum of its chances of reaching 1, 2, 3, ..."""
    in_one_group = [binomial_at_least(k, 10, 0.15) for k in range(1, 11)]
    return sum(1 - (1 - p) ** groups for p in in_one_group)


ANSWERS = {
    "tea-then-milk": Number(
        2 / 4,
        (
            2 / 3,
            "That is P(tea | milk), the confidence of milk ⇒ tea. Count out of the "
            "baskets that hold the antecedent.",
        ),
        (2 / 5, "That is the support, which is out of all five baskets."),
        (3 / 5, "That is P(milk), which makes no use of the tea."),
        (
            4 / 5,
            "That is P(tea), the denominator. How many of those baskets have milk?",
        ),
        (
            (2 / 4) / (3 / 5),
            "That is the lift. Confidence is not divided by the base rate.",
        ),
    ),
    "turn-the-soup-round": Number(
        (3 * 0.1 * 0.25) / 0.25,
        (
            3 * 0.25,
            "That is P(roll | soup), the confidence of soup ⇒ roll. The question asks "
            "for P(soup | roll).",
        ),
        (3 * 0.1 * 0.25, "That is the support, P(soup, roll), out of all trays."),
        (
            0.1 / 3,
            "That takes the reverse rule's lift to be one third. Turning a rule round "
            "leaves its lift alone.",
        ),
        (0.1, "That is the base rate, P(soup), as if the roll were independent of it."),
        (
            0.1 * 0.25,
            "That is the support that independence predicts. Use the lift, and count "
            "out of the trays with a roll.",
        ),
        (
            0.1 / 0.25,
            "That divides P(soup) by P(roll), as if every tray with soup had a roll.",
        ),
    ),
    "what-a-rare-pair-rules-out": Choice(
        "d",
        a="Two common items may seldom meet. Rarity passes to larger itemsets, not to "
        "smaller ones.",
        b="Confidence is out of the baskets with bread, which may be few. It can be "
        "far above the support.",
        c="That depends on how common each item is. Two uncommon items can have a "
        "small support and a large lift.",
    ),
    "what-shuffling-keeps": Choice(
        "b",
        a="That counts the rows that hold both, and one column has moved "
        "without the other.",
        c="Its denominator stays the same, but its numerator counts rows that hold "
        "both items.",
        d="That patient may be dealt a different outcome, and gain or lose an item.",
    ),
    "best-of-the-retest": Choice(
        "a",
        b="They played no part in the mining. Did they play a part in choosing which "
        "rule to publish?",
        c="A mined confidence tends to fall because it was too high. That does not "
        "make the held-out one too low.",
    ),
    "lift-of-chips-and-peas": Number(
        60 * 400 / (80 * 100),
        (60 / 80, "That is the confidence. Compare it with the base rate of peas."),
        (
            (60 / 80) / (80 / 400),
            "That divides the confidence by P(chips). Divide by the base rate of the "
            "consequent.",
        ),
        (
            (60 / 80) / ((100 - 60) / (400 - 80)),
            "That compares trays with chips and trays without. Lift compares with all "
            "the trays.",
        ),
        (60 / 400, "That is the support. Compare it with what independence predicts."),
        (
            60 / 100,
            "That is P(chips | peas), a confidence. Compare it with a base rate.",
        ),
        (
            60 / (80 * 100),
            "That puts counts into the formula for lift. It takes shares of the trays.",
        ),
        (
            80 * 100 / (60 * 400),
            "That is what independence predicts over what is seen. Turn it over.",
        ),
    ),
    "measure-any-rule": Function(
        _from_shares(_measures),
        (
            _from_shares(lambda a, c, both: _measures(c, a, both)),
            "Your confidence is P(A | C). Divide by the antecedent's probability.",
        ),
        (
            _from_shares(lambda a, c, both: (a, both / a, both / a / c)),
            "Your support is that of the antecedent alone. A rule's support counts "
            "the rows that hold both sides.",
        ),
        (
            _from_shares(_measures, fits=any),
            "That counts a row if it holds any item of a side. It must hold them all.",
        ),
        (
            lambda rows, left, right: _from_shares(
                lambda a, c, both: (both * len(rows), both / a, both / a / c)
            )(rows, left, right),
            "Your support is a number of rows. It should be a share of the rows.",
        ),
        (
            _from_shares(lambda a, c, both: (both, both / a, both / a / a)),
            "Your lift divides the confidence by P(A). Use the consequent's base rate.",
        ),
        (
            _from_shares(lambda a, c, both: _measures(a, c, a * c)),
            "Your support is P(A) times P(C), as if the sides were independent. Count "
            "the rows that hold both.",
        ),
        (
            _from_shares(lambda a, c, both: (both, both / a, both / c)),
            "Your lift divides the support by P(C). It should divide the confidence.",
        ),
        cases=[
            (_KIOSK, ["milk"], ["croissant"]),
            (_KIOSK, ["jam"], ["milk"]),
            (_SHOP, ["apple"], ["bread"]),
            (_SHOP, ["apple", "bread"], ["cheese"]),
            (_SHOP, ["bread"], ["cheese", "dates"]),
            (_SHOP, ["apple", "bread", "cheese"], ["dates"]),
            (_SHOP, ["dates"], ["apple", "bread", "cheese"]),
        ],
    ),
    "triples-worth-counting": Number(
        _triples_with(3),
        (_triples_with(0), "That is every triple of the six items, with none pruned."),
        (
            _triples_with(1),
            "That keeps a triple if any of its pairs is frequent. One rare pair is "
            "enough to rule it out.",
        ),
        (
            _triples_with(2),
            "That joins two frequent pairs that share an item. A triple has a third "
            "pair, which must be frequent too.",
        ),
        (3 * _triples_with(3), "That counts each triple once for each of its pairs."),
        (_triples_with(3) - 1, "Some are missing. Try each pair with each other item."),
    ),
    "the-passenger-item": _passenger(),
    "swap-the-drawers": _swapped(),
    "lift-is-not-a-risk-ratio": Number(
        # Of all the relapses, a share 0.8 * 0.75 are in the drug's group.
        (0.8 * 0.75 / (1 - 0.8 * 0.75)) / (0.8 / 0.2),
        (
            0.75,
            "That is the lift, which compares the drug's group with all the patients. "
            "Compare it with the placebo's group.",
        ),
        (
            1 - 0.75,
            "That is the newspaper's figure, which compares with all the patients. "
            "Find the placebo group's risk first.",
        ),
        (
            0.75 / (2 - 0.75),
            "That is the drug's share of the relapses, or the ratio for two groups of "
            "equal size. Allow for the sizes of the groups.",
        ),
        (
            (1 - 0.8 * 0.75) / 0.2 / 0.75,
            "That is the placebo's risk divided by the drug's. Turn it over.",
        ),
        (
            (1 - 0.8 * 0.75) / 0.2,
            "That is the placebo's lift. Compare the drug's lift with it.",
        ),
        (
            1 - 0.75 / ((1 - 0.8 * 0.75) / 0.2),
            "That is the share of the risk that the drug removes. Give what remains.",
        ),
        probability=False,
    ),
    "shuffle-for-the-young": _young(),
    "size-of-the-winners-curse": Number(
        _mean_largest(50) / 10,
        (
            _mean_largest(1) / 10,
            "That is the average for one group named in advance. The program reports "
            "the highest of 50.",
        ),
        (
            _mean_largest(50),
            "That is the winning group's number of cases. Its confidence is a share.",
        ),
        tolerance=0.005,
        probability=False,
    ),
}
