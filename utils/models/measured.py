"""A feature that is measured: naive Bayes fits it a normal curve in each class."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from utils.probability.labels import LAST_BITS
from utils.probability.logs import Floats
from utils.probability.variable import Variable

Codes: TypeAlias = NDArray[np.intp]

LARGEST_SCORE = 20


def is_measurement(values: pd.Series) -> bool:
    """Numbers are measurements, unless all are whole and between -20 and 20.

    How many different values there are plays no part: a few rows never have many.
    """
    if not _holds_numbers(values):
        return False
    if values.dtype == np.int64:  # The usual scores need no copy as floats.
        whole = np.asarray(values.array)
        return bool(whole.min() < -LARGEST_SCORE or whole.max() > LARGEST_SCORE)
    numbers = _floats(values)
    if (np.abs(numbers) > LARGEST_SCORE).any():
        return True
    return bool((numbers > np.floor(numbers)).any())


class Measured:
    """The mean and the standard deviation of a measurement in each class."""

    kind = "Measurements"

    def __init__(self, values: pd.Series, target: Variable, classes: Codes) -> None:
        self.name, self.target = str(values.name), target
        if isinstance(values.dtype, pd.CategoricalDtype):
            raise ValueError(
                f"{self.name!r} is categorical, so it holds labels. If they are really "
                f"measurements, train on rows[{self.name!r}].astype(float)."
            )
        numbers = _finite_numbers(values)
        if (gaps := np.isnan(numbers)).any():
            numbers, classes = numbers[~gaps], classes[~gaps]
        # In this unit, no square is too large or too small for a float.
        unit = np.abs(numbers).max() or 1
        means, sds = _normal_curves(numbers / unit, classes, len(target))
        self.means, self.sds = means * unit, sds * unit

    def likelihoods(self) -> pd.DataFrame:
        return pd.DataFrame({"mean": self.means, "sd": self.sds}, self.target.index())

    def log_likelihoods(self, values: pd.Series) -> Floats:
        """A row for each class and a column for each value, with 0 for a gap.

        Only the differences between classes matter, so each column's largest is 0.
        """
        numbers = _finite_numbers(values)
        if not self.sds.any():  # A measurement that never varied favours no class.
            return np.zeros((len(self.target), len(numbers)))
        means, sds = self.means[:, None], self.sds[:, None]
        with np.errstate(over="ignore"):
            logs: Floats = -0.5 * ((numbers - means) / sds) ** 2 - np.log(sds)
        largest = logs.max(axis=0)
        for number in numbers[largest == -np.inf]:
            raise ValueError(
                f"{number:g} is too far from every {self.name!r} in the training rows. "
                "Correct it, or put None if it is unknown."
            )
        logs -= largest
        logs[:, np.isnan(numbers)] = 0
        return logs


def _normal_curves(
    numbers: Floats, classes: Codes, n_classes: int
) -> tuple[Floats, Floats]:
    """Each class's mean and sd. A class with too few values borrows from the rest."""
    sizes = np.bincount(classes, minlength=n_classes)

    def class_means(terms: Floats) -> Floats:
        return np.bincount(classes, terms, n_classes) / np.maximum(sizes, 1)

    means = class_means(numbers)
    means += class_means(numbers - means[classes])  # Mends a long sum's rounding.
    variances = class_means((numbers - means[classes]) ** 2)

    varies = np.sqrt(variances) > LAST_BITS * np.abs(means)
    if not varies.all():
        overall = numbers.var() if np.ptp(numbers) > LAST_BITS else 0
        # A curve of no width would veto its class at every value but one.
        variances[~varies] = (
            np.average(variances[varies], weights=sizes[varies])
            if varies.any()
            else overall
        )
        means[sizes == 0], variances[sizes == 0] = numbers.mean(), overall
    return means, np.sqrt(variances)


def _holds_numbers(values: pd.Series) -> bool:
    if values.dtype != object:
        return values.dtype.kind in "iuf"
    if isinstance(values.array[0], str):  # Spares reading a whole column of text.
        return False
    kind = pd.api.types.infer_dtype(values.dropna())
    return kind in ("integer", "floating", "mixed-integer-float", "decimal")


def _floats(values: pd.Series) -> Floats:
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "iuf":
        return values.to_numpy(dtype=float)
    return values.to_numpy(dtype=float, na_value=np.nan)


def _finite_numbers(values: pd.Series) -> Floats:
    """A measurement's values, with NaN for a gap."""
    column = f"rows[{values.name!r}]"
    if not _holds_numbers(values):
        for value in values.dropna():
            is_number = hasattr(value, "__float__") and np.ndim(value) == 0
            if not is_number or isinstance(value, bool | np.bool_):
                raise ValueError(
                    f"{values.name!r} is a measurement, and {value!r:.40} is not a "
                    "number. Give a number, or None if it is unknown. "
                    f"pd.to_numeric({column}, errors='coerce') does both."
                )
        values = values.astype(object)
    numbers = _floats(values)
    if np.isinf(numbers).any():
        raise ValueError(
            f"{values.name!r} has an infinite value. Correct it, or make it missing "
            f"with {column}.replace([np.inf, -np.inf], np.nan)."
        )
    return numbers
