"""Any table a student might build, reduced to `{labels: value}` for comparison."""

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from utils.probability.counting import holds_counts
from utils.probability.labels import Label, plain
from utils.wording import show_list

Key = tuple[Label, ...]


@dataclass
class Cells:
    values: dict[Key, Any]
    names: tuple[object, ...] = ()
    has_labels: bool = True

    @staticmethod
    def of(table: Any) -> "Cells":
        if isinstance(table, Cells):
            return table
        if getattr(table, "has_enumerate_support", False):
            table = np.exp(table.log_prob(table.enumerate_support()))
        if hasattr(table, "to_pandas"):
            table = table.to_pandas()
        if isinstance(table, pd.DataFrame):
            table = _with_labels_aside(table)
            names = (*table.index.names, *table.columns.names)
            return Cells(_flatten(table.iterrows()), names)
        if isinstance(table, Mapping | pd.Series):
            names = tuple(table.index.names) if isinstance(table, pd.Series) else ()
            return Cells(_flatten(table.items()), names)
        if hasattr(table, "tolist"):
            table = table.tolist()
        if isinstance(table, Iterable) and not isinstance(table, str | Set):
            return Cells(_flatten(enumerate(table)), has_labels=False)
        if isinstance(table, Real | Decimal):
            return Cells({(): table if isinstance(table, Integral) else float(table)})
        return Cells({(): math.nan if table is pd.NA else table})

    @property
    def axes(self) -> list[list[Label]]:
        return [list(dict.fromkeys(axis)) for axis in zip(*self.values, strict=False)]

    def arranged_like(self, model: "Cells") -> dict[Key, Any] | None:
        """These cells under the model's keys, or None if they cannot be lined up."""
        if self.goes_by_order(model):
            if len(self.values) != len(model.values):
                return None
            in_order = map(self.values.get, sorted(self.values))
            return dict(zip(model.values, in_order, strict=True))
        if len({len(key) for key in [*self.values, *model.values]}) > 1:
            is_same = self.values.keys() == model.values.keys()
            return self.values if is_same else self._squeezed_like(model)
        known = list(map(set, model.axes))
        orders = list(permutations(range(len(known))))
        if len(set(self.names)) == len(known) and set(self.names) == set(model.names):
            orders = [tuple(self.names.index(name) for name in model.names)]
        fitting = []
        for order in orders:
            cells = {tuple(k[i] for i in order): v for k, v in self.values.items()}
            filled = [key for key, value in cells.items() if not is_empty(value)]
            if all(x in known[i] for key in filled for i, x in enumerate(key)):
                fitting.append(cells)
        # Axes with no names, and with the same labels, may be meant either way round.
        return min(fitting, key=model._distance_to, default=None)

    def goes_by_order(self, model: "Cells") -> bool:
        """Whether the labels, if any, say only which value comes first."""
        if not self.has_labels:
            return True
        return self._is_numbered() and not (model.has_labels and model._is_numbered())

    def outline(self) -> str:
        if list(self.values) == [()]:
            return "a single value"
        if not self.has_labels:
            return f"a list or array of {len(self.values):,} values"
        axes = (f"[{show_list(axis, 3)}]" for axis in self.axes)
        return f"a table labelled by {' and by '.join(axes) or 'nothing'}"

    def _distance_to(self, cells: dict[Key, Any]) -> float:
        pairs = ((x, cells.get(key, 0)) for key, x in self.values.items())
        gaps = (abs(a - b) for a, b in pairs if is_number(a) and is_number(b))
        return sum(gap for gap in gaps if not math.isnan(gap))

    def _is_numbered(self) -> bool:
        labels = [label for axis in self.axes for label in axis]
        return bool(labels) and all(type(label) in (int, float) for label in labels)

    def _squeezed_like(self, model: "Cells") -> dict[Key, Any] | None:
        """An axis with one label, such as a lone column's name, says nothing."""
        axes = self.axes
        lone = [i for i, axis in enumerate(axes) if len(axis) == 1]
        if not lone or len(axes) <= len(model.axes):
            return None
        at = lone[-1]
        values = {key[:at] + key[at + 1 :]: x for key, x in self.values.items()}
        names = self.names[:at] + self.names[at + 1 :]
        return Cells(values, names).arranged_like(model)


def is_number(value: object) -> bool:
    return isinstance(value, int | float)


def is_undefined(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def is_empty(value: object) -> bool:
    """A cell under a label that the right table lacks may be 0 or undefined."""
    return is_undefined(value) or (is_number(value) and value == 0)


def _flatten(items: Iterable[tuple[Any, Any]]) -> dict[Key, Any]:
    cells = {}
    for label, inner in items:
        start = tuple(map(plain, label if isinstance(label, tuple) else [label]))
        inner = math.nan if inner is None else inner
        within = {(): inner} if type(inner) is float else Cells.of(inner).values
        for key, value in within.items():
            if start + key in cells:
                raise ValueError(f"it has the label {label!r} twice")
            cells[start + key] = value
    return cells


def _with_labels_aside(table: pd.DataFrame) -> pd.DataFrame:
    """Undoes `reset_index`, which leaves the labels in columns of their own."""
    labels = [name for name, column in table.items() if str in set(map(type, column))]
    if holds_counts(table):  # Then numbers are labels too, in all but the last column.
        labels = list(table.columns[:-1])
    is_reset = isinstance(table.index, pd.RangeIndex) and table.index.name is None
    return table.set_index(labels) if is_reset and labels else table
