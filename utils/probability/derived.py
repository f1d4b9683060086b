"""A new variable, whose label in each cell is worked out from the others."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from utils.probability.counting import in_natural_order
from utils.probability.factor import Factor
from utils.probability.functions import OnCells
from utils.probability.labels import mended, plain
from utils.probability.logs import IMPOSSIBLE
from utils.probability.variable import Numbers, Variable


def values_and_cells(function: Callable[..., Any], table: Factor) -> tuple[Any, Factor]:
    """What the function gives in each possible cell, in one row, and those cells."""
    on_cells = OnCells(function, table.variables)
    if len(used := sorted(on_cells.axes.values())) < len(table.variables):
        table = table.sum_down_to([table.names[axis] for axis in used])
        on_cells = OnCells(function, table.variables)
    if table.probs.min() > 0:
        values = on_cells.results(np.ones([1] * len(used), bool)).ravel()
        return values, table
    possible = table.logs > IMPOSSIBLE
    cells = Factor([], table.logs[possible], table.probs[possible])
    return on_cells.results(possible)[0][possible], cells


def gathered(name: str, values: Any, cells: Factor) -> Factor:
    """The sum rule: each value gets the chances of all the cells that give it."""
    if values.dtype == object and set(map(type, values)) <= {int, float}:
        is_small = max(map(abs, values)) < 2**53
        values = np.array(values.tolist()) if is_small else values
    variable, codes = _variable_for(name, values)
    totals = np.bincount(codes, cells.probs.ravel())
    if totals.min() > 1e-300:
        return Factor([variable], probs=totals / totals.sum())
    logs = np.full(len(variable), IMPOSSIBLE)  # Only logs can hold so thin a tail.
    np.logaddexp.at(logs, codes, cells.logs.ravel())
    return Factor([variable], logs).normalised()


def _variable_for(name: str, values: Any) -> tuple[Variable, Any]:
    """With a label for each different value, and where each value stands."""
    if values.dtype == float:
        order = values.argsort()
        numbers, is_new = _merged(values[order])
        codes = np.empty_like(order)
        codes[order] = is_new.cumsum() - 1
        return Numbers(name, numbers), codes
    if values.dtype == int:
        numbers, codes = _distinct(values)
        return Numbers(name, numbers), codes
    codes, found = pd.factorize(values, use_na_sentinel=False)
    meant = list(map(plain, found.tolist()))
    variable = Variable(name, labels := in_natural_order(set(meant)))
    places = {label: i for i, label in enumerate(labels)}
    return variable, np.array([places[label] for label in meant])[codes]


def _distinct(whole: Any) -> tuple[Any, Any]:
    """As `np.unique`, though numbers that lie close together need no sorting."""
    low, high = int(whole.min()), int(whole.max())
    if high - low > 4 * len(whole):
        return np.unique(whole, return_inverse=True)
    is_seen = np.zeros(high - low + 1, bool)
    is_seen[offsets := whole - low] = True
    (seen,) = is_seen.nonzero()
    positions = np.empty(len(is_seen), int)
    positions[seen] = np.arange(len(seen))
    return seen + low, positions.take(offsets)


def _is_round(number: float) -> bool:
    return bool(plain(number) == float(f"{number:.6g}"))


def _merged(rising: Any) -> tuple[Any, Any]:
    """Those that differ only by rounding, as 0.1 + 0.2 and 0.3 + 0 do, made one.

    It gives the labels, and whether each value is the first to have its label.
    """
    low, high = rising.item(0), rising.item(-1)  # A NaN is sorted to the end.
    if not (math.isfinite(low) and math.isfinite(high)):
        raise ValueError("The function gives NaN or infinity for a possible cell.")
    scale, sizes = max(-low, high) or 1, np.abs(rising)
    # What is left of 0.1 + 0.2 - 0.3 is far below all the rest, and no round number.
    tiny = sizes < 1e-7 * scale
    dust = set(rising[tiny].tolist()) - {0}
    if all(abs(x) < 1e-13 * scale and not _is_round(x) for x in dust):
        rising[tiny] = 0
    places = 9 - math.ceil(math.log10(scale))

    def are_short(some: Any) -> Any:
        errors = np.abs(rising[some].round(places) - rising[some])
        return (errors <= np.minimum(1e-13 * scale, 1e-9 * sizes[some])).all()

    is_new = np.ones(len(rising), bool)
    if are_short(-1) and are_short(slice(None)):  # The last is usually enough to tell.
        short = rising.round(places) + 0.0
        is_new[1:] = short[1:] != short[:-1]
        return short[is_new], is_new
    is_new[1:] = rising[1:] - rising[:-1] > 1e-11 * sizes[1:]
    return mended(rising[is_new]), is_new
