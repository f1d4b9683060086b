from itertools import product
from math import prod

from utils.answers._by_hand import posterior, share
from utils.checking import Choice, Function, Number, Table


def _mix(p: float, if_yes: float, if_no: float) -> float:
    """The law of total probability, over something that has probability p."""
    return p * if_yes + (1 - p) * if_no


def _traveller(
    smokes: float = 0, tb: float = 0.05, xray: bool = True, breathless: bool = True
) -> dict[str, float]:
    """Each disease's posterior, from the eight combinations of diseases."""
    weights = {}
    for has in product([True, False], repeat=3):
        smoker, other = (
            prod(p if ill else 1 - p for p, ill in zip(risks, has, strict=True))
            for risks in [(tb, 0.1, 0.6), (tb, 0.01, 0.3)]
        )
        weights[has] = _mix(smokes, smoker, other)
        either, bronchitis = has[0] or has[1], has[2]
        if xray:
            weights[has] *= 0.98 if either else 0.05
        if breathless:
            weights[has] *= [[0.1, 0.7], [0.8, 0.9]][bronchitis][either]
    return {
        name: sum(w for has, w in weights.items() if has[at]) / sum(weights.values())
        for at, name in enumerate(["TB", "Cancer", "Bronchitis"])
    }


def _call(alarm: float) -> float:
    return _mix(alarm, 0.8, 0.02)


def _clogged(
    sounds: str,
    first: float = 0.1,
    clogs: float = 0.05,
    clears: float = 0.2,
) -> float:
    """Sums out from the last day backwards, where the solution goes forwards."""
    likelihoods = {"R": (0.7, 0.1), "Q": (0.3, 0.9), "?": (1.0, 1.0)}

    def ending(clogged: float, clear: float) -> float:
        for day in reversed(range(len(sounds))):
            clogged *= likelihoods[sounds[day]][0]
            clear *= likelihoods[sounds[day]][1]
            if day:
                clogged, clear = (
                    _mix(clears, clear, clogged),
                    _mix(clogs, clogged, clear),
                )
        return _mix(first, clogged, clear)

    return share(ending(1, 0), ending(0, 1))


_TRAVELLER = _traveller()
_TB_OVERALL = _mix(0.01, 0.05, 0.01)
_CANCER_THERE = _mix(0.2, 0.1, 0.01)
_ALARM_IF_FIRE, _ALARM_IF_NONE = _mix(0.2, 0.99, 0.95), _mix(0.2, 0.4, 0.01)
_KEEN_IF_GOES, _KEEN_IF_AWAY = posterior(0.4, 0.8, 0.2), posterior(0.4, 0.2, 0.8)

ANSWERS = {
    "one-cell-of-a-network": Number(
        (1 / 2) * (1 / 10) * (1 / 50),
        (
            0.1 * 0.02,
            "That is the probability among smokers. Multiply by the probability of "
            "being a smoker too.",
        ),
        (
            0.02,
            "That is P(negative | cancer), from the X-ray's table alone. Take one "
            "number from each of the three tables.",
        ),
        (0.5 * 0.1, "That is P(smoker, cancer). It leaves out the X-ray's table."),
        (0.5 * 0.1 * 0.98, "That is the cell for a positive X-ray, not a negative."),
        (
            0.5 * 0.01 * 0.02,
            "That is the cell for a non-smoker. Use the smokers' row of the cancer "
            "table.",
        ),
        (
            0.5 * 0.055 * 0.02,
            "That uses the chance of cancer among all patients. Use the smokers' row "
            "of the cancer table.",
        ),
        (
            0.5 * 0.1 * 0.95,
            "That uses the chance of a negative X-ray without cancer. Use the other "
            "row of the X-ray's table.",
        ),
        (0.5 + 0.1 + 0.02, "That adds the three numbers. The chain rule multiplies."),
    ),
    "fewer-smokers-at-the-clinic": Number(
        _mix(0.2, _mix(0.1, 0.98, 0.05), _mix(0.01, 0.98, 0.05)),
        (_CANCER_THERE, "That is P(cancer). Now sum out cancer to reach the X-ray."),
        (
            _CANCER_THERE * 0.98,
            "That is P(cancer, positive). Patients without cancer can have a "
            "positive X-ray too.",
        ),
        (
            _mix(0.055, 0.98, 0.05),
            "That is for our own clinic, where half of the patients smoke.",
        ),
        (
            _mix(0.2, 0.98, 0.05),
            "That uses 20% as the probability of cancer. It is the probability of "
            "smoking, so sum out smoking first.",
        ),
        (
            _mix(0.2 * 0.1, 0.98, 0.05),
            "That leaves out the non-smokers who have cancer.",
        ),
    ),
    "a-table-for-the-cough": Number(
        len(list(product("yn", repeat=3))),
        (3, "That is one for each parent. We need one for each combination of values."),
        (
            6,
            "That is two for each parent, as if each had its own table. One table "
            "covers every combination of their values.",
        ),
        (
            16,
            "That counts both yes and no in each row. One of them gives the other.",
        ),
        (26, "That is the new total for the network. How many of those are new?"),
        (
            256,
            "That is how many cells the joint table gains. The network needs only "
            "a table for the cough, given its parents.",
        ),
    ),
    "battery-fuel-and-engine": Choice(
        "c",
        a="Two variables can be linked through a third. Suppose that the car won't "
        "start and the tank is full. What do you suspect?",
        b="That is how a chain or a fork behaves. Here both arrowheads meet in the "
        "middle.",
        d="Before you try the car, the only path between them runs through a "
        "collider that you know nothing about. Is that path open?",
    ),
    "preventing-bronchitis": Number(
        1 / 2,
        (
            posterior(0.5, 0.4, 0.7),
            "That is P(smoker | no bronchitis), for seeing. Once everyone has the "
            "vaccine, is having no bronchitis a clue to anything?",
        ),
        (
            posterior(0.5, 0.6, 0.3),
            "That is P(smoker | bronchitis), for seeing a patient who has it. The "
            "question is about preventing it.",
        ),
        (
            0.4,
            "That is P(no bronchitis | smoker), from the table that the vaccine "
            "replaces.",
        ),
        (0.5 * 0.4, "That is P(smoker, no bronchitis) when there is no vaccine."),
    ),
    "product-for-a-wet-patio": Choice(
        "c",
        a="That makes all four independent, as in a graph with no arrows.",
        b="That has a factor for each arrow into W. A variable has just one table, "
        "however many parents it has.",
        d="That reads the arrows backwards. A parent is at the tail of an arrow, "
        "and goes to the right of the bar.",
    ),
    "rain-bus-and-lecture": Table(
        {"wet": 0.05 + 0.4 * (0.7 - 0.05), "dry": 0.05 + 0.1 * (0.7 - 0.05)},
        (
            {"wet": 0.4 * 0.7, "dry": 0.1 * 0.7},
            "That counts only the mornings when the bus is delayed. She can also be "
            "late when it is on time.",
        ),
        (
            {"wet": 0.4 * 0.7 + 0.05, "dry": 0.1 * 0.7 + 0.05},
            "That adds the whole 0.05. Weight it by the probability that the bus is "
            "on time.",
        ),
        (
            {"wet": 0.4, "dry": 0.1},
            "Those are the chances that the bus is delayed. Go one step further.",
        ),
        (
            {"wet": 0.7, "dry": 0.05},
            "Those are her chances given the bus. We know only the weather.",
        ),
    ),
    "the-traveller-does-not-smoke": Table(
        _TRAVELLER,
        (_traveller(smokes=0.5), "That leaves out the news that he doesn't smoke."),
        (_traveller(xray=False), "That leaves out the positive X-ray."),
        (_traveller(smokes=1), "Those are the probabilities for a smoker."),
        (_traveller(breathless=False), "That leaves out his breathlessness."),
        (_traveller(tb=_TB_OVERALL), "That leaves out his trip to Asia."),
        (
            {name: p / sum(_TRAVELLER.values()) for name, p in _TRAVELLER.items()},
            "That scales the three to add up to 1. They need not, because he can "
            "have several diseases, or none.",
        ),
        (
            _traveller(tb=_TB_OVERALL, breathless=False),
            "That uses only the two new facts. He has still been to Asia, and is "
            "still breathless.",
        ),
        (_traveller(tb=0.1), "That uses the riskier trip's table for TB. Use clinic."),
    ),
    "when-seeing-is-doing": Choice(
        "d",
        a="Seeing a negative X-ray is good news about the lungs. Would rubbing out "
        "a shadow be?",
        b="Seeing no cancer hints that the patient doesn't smoke. Would preventing "
        "cancer give the same hint?",
        c="Seeing no bronchitis hints that the patient doesn't smoke. Would "
        "preventing it give the same hint?",
    ),
    "fire-or-burnt-toast": Number(
        posterior(0.01, _call(0.95), _call(0.01)),
        (
            posterior(0.01, _call(_ALARM_IF_FIRE), _call(_ALARM_IF_NONE)),
            "That uses the call alone. After the call, the toast is no longer "
            "independent of the fire.",
        ),
        (
            posterior(0.01, 0.95, 0.01),
            "That takes it as certain that the alarm rang. She sometimes phones "
            "when it didn't.",
        ),
        (
            posterior(0.01, _call(0.99), _call(0.4)),
            "That is the probability if the toast was burnt. Today it wasn't.",
        ),
        (0.01, "That is the prior, which takes no account of the call."),
        (
            _call(0.95),
            "That is P(call | fire, no toast). The question asks for "
            "P(fire | call, no toast).",
        ),
        (
            0.01 * _call(0.95),
            "That is P(fire, call | no toast). Divide by the probability of a call "
            "when no toast is burnt.",
        ),
    ),
    "numbers-in-any-table": Function(
        lambda n_values, parent_sizes: prod([n_values - 1, *parent_sizes]),
        (
            lambda n_values, parent_sizes: prod([n_values, *parent_sizes]),
            "That counts every cell. The last number in each row follows from the "
            "others.",
        ),
        (
            lambda n_values, parent_sizes: prod([n_values, *parent_sizes]) - 1,
            "That saves one number in the whole table. Every row adds up to 1, so "
            "we save one in each row.",
        ),
        (
            lambda n_values, parent_sizes: prod(parent_sizes),
            "That is the number of rows. With more than two values, a row needs "
            "more than one number.",
        ),
        (
            lambda n_values, parent_sizes: (n_values - 1) * sum(parent_sizes),
            "That adds the parents' sizes. There is a row for each combination of "
            "their values.",
        ),
        (
            lambda n_values, parent_sizes: (n_values - 1) * 2 ** len(parent_sizes),
            "That gives every parent two values. Use the sizes in the list.",
        ),
        cases=[(3, [2, 5]), (2, [2, 2]), (4, []), (5, [7]), (2, [3, 4, 5])],
    ),
    "does-the-revision-class-help": Number(
        _mix(0.4, 0.95 - 0.9, 0.6 - 0.5),
        (
            _mix(_KEEN_IF_GOES, 0.95, 0.6) - _mix(_KEEN_IF_AWAY, 0.9, 0.5),
            "That compares students who are seen to go with those seen to stay "
            "away. Making a student go does not make her keen.",
        ),
        (
            _mix(0.5, 0.95 - 0.9, 0.6 - 0.5),
            "That weights the two kinds of student equally. Only 40% are keen.",
        ),
        (
            _mix(0.4, 0.95, 0.6),
            "That is the probability of passing if everyone goes. Compare it with "
            "the probability if nobody does.",
        ),
        (
            _mix(0.4, 0.95, 0.6) - _mix(0.4, _mix(0.8, 0.95, 0.9), _mix(0.2, 0.6, 0.5)),
            "That compares everyone going with things as they are. Compare it with "
            "nobody going.",
        ),
        (0.95 - 0.9, "That is the gain for keen students alone."),
        probability=False,
    ),
    "linking-travel-and-smoking": Choice(
        "c",
        a="Each path between them has a collider. With nothing given, is either "
        "path open?",
        b="TB is the middle of a chain on both paths. What does knowing it do?",
        d="The X-ray opens a collider, but one block is enough to close a path. "
        "Where is TB on that path?",
    ),
    "listening-to-the-pump": Function(
        lambda sounds: _clogged(sounds),
        (
            lambda sounds: _clogged(sounds, clogs=0, clears=0),
            "That treats the pump as never changing. Use the overnight table "
            "between one day and the next.",
        ),
        (
            lambda sounds: _clogged(sounds, first=_mix(0.1, 0.8, 0.05)),
            "That puts a night before the first day. The 0.1 is already for the "
            "first day.",
        ),
        (
            lambda sounds: _mix(_clogged(sounds), 0.8, 0.05),
            "That is the probability for the day after the last sound. Stop before "
            "the final night.",
        ),
        (
            lambda sounds: _clogged(sounds[-1]),
            "That uses only the last sound. The earlier ones are clues too.",
        ),
        (
            lambda sounds: _clogged(sounds[-1].rjust(len(sounds), "?")),
            "That listens only on the last day. Update on each day's sound before "
            "you move on to the next night.",
        ),
        (
            lambda sounds: _clogged(sounds, clears=0),
            "That never lets a clogged pump clear itself.",
        ),
        cases=[("QR",), ("R",), ("Q",), ("RRQ",), ("QQRQR" * 10,)],
    ),
}
