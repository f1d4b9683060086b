"""A feature that takes labels: naive Bayes counts them within each class."""

from __future__ import annotations

import numpy as np
import pandas as pd

from utils.models.measured import Codes, is_measurement
from utils.probability.counting import count_cells, encode
from utils.probability.distributions import Conditional
from utils.probability.factor import Factor
from utils.probability.labels import Label
from utils.probability.logs import Floats, log
from utils.probability.variable import Variable
from utils.wording import UnknownName


class Labelled:
    """A smoothed table of P(label | class), in logs, with a row for each class."""

    kind = "Labels"

    def __init__(
        self, target: Variable, variable: Variable, counts: Floats, alpha: float
    ) -> None:
        self.name, self.target, self.variable = variable.name, target, variable
        counts = counts + alpha
        # A class with no values finds all labels equally likely, even if alpha is 0.
        counts[~counts.any(axis=1)] = 1
        self.logs = log(counts / counts.sum(axis=1, keepdims=True))

    def likelihoods(self) -> Conditional:
        table = Factor([self.target, self.variable], self.logs)
        return Conditional.of(table.normalised_by_row())

    def log_likelihoods(self, values: pd.Series) -> Floats:
        """A row for each class and a column for each value, with 0 for a gap."""
        if is_blank(values):
            return np.zeros((len(self.target), len(values)))
        found, codes, present = _encode_present(values)
        positions = np.zeros(len(found), dtype=int)
        # Only a categorical column can list labels that none of its rows has.
        is_declared = isinstance(values.dtype, pd.CategoricalDtype)
        used = np.flatnonzero(np.bincount(codes)) if is_declared else range(len(found))
        for code in used:
            positions[code] = self._position(found.labels[code])
        known = self.logs[:, positions].take(codes, axis=1)
        if len(codes) == len(values):
            return known
        logs = np.zeros((len(self.target), len(values)))
        logs[:, present] = known
        return logs

    def _position(self, label: Label) -> int:
        try:
            return self.variable.position(label)
        except KeyError as unknown:
            raise UnknownName(f"{unknown} {self._advice(label)}") from None

    def _advice(self, label: Label) -> str:
        """What to do about a label that the training rows lacked."""
        column = f"rows[{self.name!r}]"
        declare = (
            "If it is a real level, declare it with pd.Categorical before training"
        )
        to_numbers = f"pd.to_numeric({column}, errors='coerce')"
        if not self.variable.is_numeric():
            if not str(label).lstrip("-").replace(".", "", 1).isdecimal():
                return f"{declare}."
            return (
                f"The training column had text in it. If it should hold numbers, use "
                f"{to_numbers} on all the rows, and train again. {declare}."
            )
        if not isinstance(label, int | float):
            return f"Give a number, or None if it is unknown. {to_numbers} does both."
        if label in (np.inf, -np.inf):
            return "Correct it, or put None if it is unknown."
        levels = [*self.variable.labels, label]
        if is_measurement(pd.Series(levels)):
            return (
                f"If the column is a measurement, train on {column}.astype(float) with "
                f"measurements=[{self.name!r}]. {declare}."
            )
        return (
            f"{declare}, as in pd.Categorical({column}, range({min(levels):.0f}, "
            f"{max(levels) + 1:.0f})). Or give the column a normal curve, with "
            f"measurements=[{self.name!r}]."
        )


def count_labels(
    values: pd.Series, target: Variable, classes: Codes
) -> tuple[Variable, Floats]:
    """A column's labels, and how often each class has each of them."""
    variable, codes, present = _encode_present(values)
    return variable, count_cells([target, variable], [classes[present], codes])


def is_blank(values: pd.Series) -> bool:
    return bool(pd.isna(values.array[0]) and values.isna().all())


def _encode_present(values: pd.Series) -> tuple[Variable, Codes, Codes | slice]:
    """The labels, the code of each value that is there, and the rows that have one."""
    try:
        return *encode(values), slice(None)
    except ValueError:  # Looking for gaps first would take as long as encoding does.
        present = np.flatnonzero(values.notna())
        return *encode(values.iloc[present].convert_dtypes()), present
