"""Reading the rows that a user writes for a `Conditional`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from utils.probability.factor import Factor
from utils.probability.inputs import probabilities
from utils.probability.labels import Label
from utils.probability.logs import IMPOSSIBLE, log
from utils.probability.table import LabelledTable
from utils.probability.variable import Variable, check_size


def read_rows(name: str, names: list[str], rows: Any) -> Factor:
    """With an axis for each of `names`, then one for `name`. NaN is undefined."""
    keyed = _keyed_rows(rows, names)
    columns = zip(names, zip(*keyed, strict=True), strict=True)
    givens = [Variable(given, dict.fromkeys(labels)) for given, labels in columns]
    outcome = Variable(name, _all_labels(list(keyed.values())))
    shape = [*map(len, givens), len(outcome)]
    check_size(shape)
    probs = np.full(shape, np.nan)
    logs = probs.copy()
    for key, row in keyed.items():
        at = tuple(v.position(x) for v, x in zip(givens, key, strict=True))
        if isinstance(row, LabelledTable):
            probs[at], logs[at] = 0, IMPOSSIBLE
            cells: Any = (*at, list(map(outcome.position, row.labels())))
            probs[cells], logs[cells] = row.factor.probs, row.factor.logs
            continue
        try:
            what = f"probabilities of {name} given {describe(givens, at)}"
            probs[at] = probabilities(row, outcome, what)
        except ValueError:
            _refuse_transposed(keyed.values(), name, names)
            raise
        logs[at] = log(probs[at])
    return Factor([*givens, outcome], logs, probs)


def _all_labels(rows: list[Any]) -> list[Label]:
    """Those of every `Dist`, and of the first dict, to which the others must keep."""
    dists = [row.labels() for row in rows if isinstance(row, LabelledTable)]
    dicts = [row.keys() for row in rows if not isinstance(row, LabelledTable)]
    labels = list(dict.fromkeys(x for some in [*dicts[:1], *dists] for x in some))
    are_numbers = all(isinstance(label, int | float) for label in labels)
    return sorted(labels) if dists and are_numbers else labels


def _keyed_rows(rows: Any, names: list[str]) -> dict[tuple[Label, ...], Any]:
    """The rows, each under a tuple with one label for each given variable."""
    if isinstance(rows, pd.DataFrame):
        axes = list(rows.index.names)
        if axes != names and {*axes, rows.columns.name} >= set(names):
            raise ValueError(
                f"The table's rows are labelled by {axes}, but the "
                f"given variables are {names}. Transpose it, or reorder given=."
            )
        check_size(rows.shape)
        rows = rows.to_dict("index")
    if not (
        isinstance(rows, Mapping)
        and rows
        and all(
            isinstance(row, Mapping | pd.Series | LabelledTable)
            for row in rows.values()
        )
    ):
        raise ValueError(
            "Give one dict of probabilities for each label of the condition, as in "
            "rows={'sick': {'+': 0.9, '-': 0.1}, 'well': {'+': 0.2, '-': 0.8}}."
        )
    if len(names) == 1:
        return {(label,): row for label, row in rows.items()}
    if not all(isinstance(key, tuple) and len(key) == len(names) for key in rows):
        raise ValueError(
            f"Each key of rows is a tuple, with a label for each of {names}."
        )
    return dict(rows)


def _refuse_transposed(rows: Iterable[Any], name: str, names: list[str]) -> None:
    if any(isinstance(row, LabelledTable) for row in rows):
        return
    totals = pd.DataFrame([dict(row) for row in rows]).sum(numeric_only=True)
    if len(totals) and np.allclose(totals, 1):
        raise ValueError(
            "The columns add up to 1 and the rows do not: the table looks transposed. "
            f"Give one row for each label of {' and '.join(names)}, and within it a "
            f"probability for each label of {name}."
        ) from None


def describe(variables: Sequence[Variable], at: Iterable[int]) -> str:
    pairs = zip(variables, at, strict=True)
    return ", ".join(variable.describe([i]) for variable, i in pairs)
