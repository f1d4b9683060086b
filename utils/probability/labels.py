"""Labels as the user means them, however the computer has stored them.

A grid's 0.35 may be held as 0.35000000000000003, or in JAX as 0.35000002, and its 0 as
-2e-16. Left so, `r <= 0.35` would miss a point.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Label: TypeAlias = Any

LAST_BITS = 1e-14
POINTS_AT_ONCE = 2**14  # These stay in the processor's cache.
TENS = np.array([float(f"1e{power}") for power in range(-300, 310)])


def plain(label: Label) -> Label:
    """One label as plain Python, without its rounding error."""
    if getattr(label, "ndim", None) == 0:
        label = _widened(label) if label.dtype == np.float32 else label.item()
    if isinstance(label, float):
        short = float(f"{label:.12g}")
        return short if math.isclose(short, label, rel_tol=LAST_BITS) else label
    return label


def as_list(items: Any) -> list[Any]:
    """The items of a list, an array or a column, exactly as they are stored."""
    if isinstance(items, pd.DataFrame):
        if items.shape[1] != 1:
            raise ValueError(
                f"That is a whole table, where one column is wanted. Pick one, as in "
                f"rows[{next(iter(items), 'name')!r}]."
            )
        items = items.iloc[:, 0]
    if getattr(items, "dtype", None) == np.float32:
        return list(np.asarray(items))
    return list(items.tolist() if hasattr(items, "tolist") else items)


def as_meant(stored: list[Label]) -> list[Label]:
    """A variable's labels. Points that form a grid are mended together."""
    kinds = set(map(type, stored))
    if kinds <= {str, int, bool}:
        return stored
    if kinds <= {float, np.float64, np.float32} and len(stored) > 2:
        points = np.array(stored, dtype=float)
        if np.float32 not in kinds:
            return list(mended(points).tolist())
        if (grid := _grid(points)) is not None:
            return list(grid.tolist())
    return list(map(plain, stored))


def mended(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """`as_meant`, for an array of floats."""
    grid = _grid(points)
    return _all_plain(points) if grid is None else grid


def _all_plain(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """`plain` for each, which is only called where arithmetic leaves a doubt."""
    if len(points) > POINTS_AT_ONCE:
        return np.concatenate([_all_plain(x) for x in np.array_split(points, 4)])
    with np.errstate(all="ignore"):
        places = 11 - np.floor(np.log10(np.abs(points)))
        scale = TENS.take(places.astype(int) + 300, mode="clip")
        short = np.rint(points * scale) / scale
        error = np.abs(short / points - 1)
    # A float holds the powers of ten up to the 22nd exactly.
    is_sure = (error < LAST_BITS * 0.95) & (places >= 0) & (places <= 22)
    labels = np.where(is_sure, short, points)
    for at in (~(is_sure | (error > LAST_BITS * 1.05))).nonzero()[0].tolist():
        labels[at] = plain(points.item(at))
    return labels


def _comparison(compare: Callable[[Any, Any], Any]) -> Any:
    def method(point: "GridPoint", other: Any) -> Any:
        label = float(point)
        if isinstance(other, float) or getattr(other, "ndim", None) == 0:
            near = math.isclose(other, label, rel_tol=LAST_BITS)
            other = label if near or float(other) == point.stored else other
        return compare(label, other)

    return method


def _as_a_float(name: str) -> Any:
    # NumPy's floats divide by 0, and give verdicts for which True + True is True.
    return lambda point, *other: getattr(float(point), name)(*other)


class GridPoint(np.float64):
    """A label that is handed to a test. It also equals the float that was stored.

    So `r < 0.35` and `r < rates[35]` agree.
    """

    __slots__ = ("stored",)
    stored: float

    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)
    __hash__ = np.float64.__hash__
    __neg__, __abs__ = _as_a_float("__neg__"), _as_a_float("__abs__")


for _name in "add", "sub", "mul", "truediv", "floordiv", "mod", "pow":
    for _method in f"__{_name}__", f"__r{_name}__":
        setattr(GridPoint, _method, _as_a_float(_method))


def _widened(single: Any) -> float:
    """Widening a float32 0.1 directly would give 0.10000000149."""
    number = float(str(np.float32(single)))
    if not math.isfinite(number) or number.is_integer():
        return number
    simple = float(f"{number:.5g}"), float(Fraction(number).limit_denominator(100))
    return next((x for x in simple if math.isclose(x, number, rel_tol=2e-7)), number)


def fit_float32(numbers: NDArray[np.float64]) -> bool:
    """Whether float32 holds them all exactly, as it does if they have come from it."""
    return bool((numbers.astype(np.float32) == numbers).all())


def _grid(points: NDArray[np.float64]) -> NDArray[np.float64] | None:
    """The grid that the points were meant to be, if there is one."""
    if len(points) < 3 or not 0 < (size := float(np.abs(points).max())) < 1e30:
        return None
    # The size of one rounding error. Points may have left float32 on their way.
    error = size * (2.0**-23 if fit_float32(points) else 2.0**-52)
    grid = _decimal_grid(points, error)
    return _even_grid(points, error, error > 1e-10 * size) if grid is None else grid


def _decimal_grid(
    points: NDArray[np.float64], error: float
) -> NDArray[np.float64] | None:
    """The short decimals that all of the points lie on, if there are any."""
    rising = np.sort(points)
    gap = float((rising[1:] - rising[:-1]).min())
    drift = len(points) * error  # Errors add up along a grid.
    if gap < 100 * error:
        return None
    first = max(math.floor(-math.log10(gap)), 0)
    for places in range(first, first + 4):
        slack = min(drift, 0.05 * 10.0**-places, gap / 20)
        if abs(round(points.item(1), places) - points.item(1)) > slack + error:
            continue  # One point is usually enough to tell.
        grid = points.round(places)
        if np.abs(grid - points).max() <= slack:
            # A tiny number that was typed in, such as 1e-20, is no rounding error.
            is_typed = any(x and float(f"{x:.3g}") == x for x in points[grid == 0])
            return None if is_typed else grid + 0.0
    return None


def _even_grid(
    points: NDArray[np.float64], error: float, is_single: bool
) -> NDArray[np.float64] | None:
    """Evenly spaced points, such as sixths, worked out again from their two ends."""
    step = (points[-1] - points[0]) / (len(points) - 1)
    if not math.isclose(points[1] - points[0], step, rel_tol=0.2):
        return None
    steps = np.arange(len(points))
    first, last = (plain(np.float32(x) if is_single else x) for x in points[[0, -1]])
    grid = (first * steps[::-1] + last * steps) / steps[-1]
    slack = min(4 * error, np.ptp(grid) / 20 / len(grid))
    return _all_plain(grid) if np.abs(grid - points).max() <= slack else None
