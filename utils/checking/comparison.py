"""Whether two tables hold the same numbers and, if not, what can truly be said."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from utils.checking.answer import LOGARITHM, PERCENTAGE
from utils.checking.cells import Cells, Key, is_empty, is_number, is_undefined
from utils.checking.rounding import FLOAT32_NOISE, is_among, is_rounded, to_places
from utils.wording import show_list, show_number

UNSCALED = "The proportions are right, but not normalised: they must add up to 1."


@dataclass(frozen=True)
class Margin:
    """How far a number may be from the right one."""

    relative: float = 1e-4  # float32's error, after some arithmetic
    digits: int = 3
    """It may also be rounded to this many significant digits, or more."""
    places: int = 3
    """Or a whole table of probabilities, to this many decimal places."""
    absolute: float | None = None
    """If this is set, it stands in for all the rest."""


def agrees(answer: Any, model: Any, margin: Margin) -> bool:
    expected = Cells.of(model)
    given = Cells.of(answer).arranged_like(expected)
    if given is None or any(_left_out(given, expected)):
        return False
    return not _differences(given, expected.values, margin)


def lacks_only_undefined(cells: Cells, model: Any, margin: Margin) -> bool:
    """Whether the table would agree, once it had the model's undefined cells."""
    expected = Cells.of(model)
    gaps = {key: x for key, x in expected.values.items() if is_undefined(x)}
    given = cells.arranged_like(expected)
    if given is None or gaps.keys() <= given.keys():
        return False
    return agrees(Cells(gaps | given, expected.names), expected, margin)


def diagnose(answer: Any, model: Any, margin: Margin) -> str:
    """What is the matter with a result that does not agree with the model."""
    cells, expected = Cells.of(answer), Cells.of(model)
    given = cells.arranged_like(expected)
    if given is None:
        shapes = f"The result should be {expected.outline()}, not {cells.outline()}."
        return shapes + _stray_labels(cells, expected)
    if list(given) == [()]:
        return f"It gives {_show(given[()])}, which is not the right result."
    for key in _left_out(given, expected):
        why = _why_undefined(key) if is_undefined(expected.values.get(key)) else ""
        return f"The table leaves out {_place(key)}. {why}".strip()
    for reason, repair in _repairs(given, expected.values):
        repaired = {key: repair(x) if is_number(x) else x for key, x in given.items()}
        if not _differences(repaired, expected.values, margin):
            return reason
    keys = _differences(given, expected.values, margin)
    first, value = keys[0], given[keys[0]]
    if is_undefined(expected.values.get(first)):
        return _why_undefined(first)
    if is_undefined(value) and expected.values.get(first) == 0:
        return f"The NaN at {_place(first)} should be 0: it was never seen."
    place = _place(first) if expected.has_labels else f"position {_place(first)}"
    others = f" In all, {len(keys)} values are off." if keys[1:] else ""
    finding = f"Look first at {place}, where you have {_show(value)}.{others}"
    if expected.has_labels and cells.goes_by_order(expected):
        order = " by ".join(f"[{show_list(axis)}]" for axis in expected.axes)
        rows = ", a row at a time" if expected.axes[1:] else ""
        return f"We read your values in the order {order}{rows}. {finding}"
    return finding


def _stray_labels(cells: Cells, expected: Cells) -> str:
    """An outline lists only a few labels, so two that differ may read the same."""
    if cells.goes_by_order(expected) or len(cells.axes) != len(expected.axes):
        return ""
    known = {label for axis in expected.axes for label in axis}
    strays = [label for axis in cells.axes for label in axis if label not in known]
    return f" Labels that do not belong: {show_list(strays, 3)}." if strays else ""


def _left_out(given: dict[Key, Any], expected: Cells) -> Iterator[Key]:
    """Cells that are 0 may be left out, but not a whole row or column of them."""
    if len(axes := expected.axes) > 1:
        for i, axis in enumerate(axes):
            present = {key[i] for key in given}
            yield from ((label,) for label in axis if label not in present)
    yield from (
        key for key, x in expected.values.items() if x != 0 and key not in given
    )


def _differences(
    given: dict[Key, Any], expected: dict[Key, Any], margin: Margin
) -> list[Key]:
    pairs = {
        key: (value, expected.get(key, 0.0))
        for key, value in given.items()
        if key in expected or not is_empty(value)
    }
    are_shares = len(expected) > 1 and _are_shares(expected)
    # Only probabilities share a scale: beside a large count, a rate would get lost.
    floor = FLOAT32_NOISE if are_shares else 1e-12
    off = {k: pair for k, pair in pairs.items() if not _matches(*pair, margin, floor)}
    if are_shares and margin.absolute is None and all(map(is_number, given.values())):
        for places in range(margin.places, 6):
            if all(_is_to_places(*pair, places) for pair in pairs.values()):
                return []
    return list(off)


def _matches(value: Any, right: Any, margin: Margin, floor: float) -> bool:
    if not (is_number(value) and is_number(right)):
        return isinstance(value, type(right)) and bool(value == right)
    if not (math.isfinite(value) and math.isfinite(right)):
        return value == right or (is_undefined(value) and is_undefined(right))
    if margin.absolute is not None:
        return bool(abs(value - right) <= margin.absolute)
    if isinstance(right, int):
        return bool(abs(value - right) <= 1e-6)
    return abs(value - right) <= margin.relative * abs(right) + floor or is_rounded(
        value, right, margin.digits
    )


def _is_to_places(value: float, right: float, places: int) -> bool:
    if is_undefined(right):
        return is_undefined(value)
    return is_among(value, to_places(right, places))


def _are_shares(cells: dict[Key, Any]) -> bool:
    return all(
        is_undefined(x) or (is_number(x) and 0 <= x <= 1 + 1e-6) for x in cells.values()
    )


def _repairs(
    given: dict[Key, Any], expected: dict[Key, Any]
) -> Iterator[tuple[str, Callable[[float], float]]]:
    """Each usual slip in a table of probabilities, and how to undo it."""
    if _are_shares(expected):
        yield PERCENTAGE, lambda x: x / 100
        yield LOGARITHM, lambda x: math.exp(min(x, 1))
        total = _total(given)
        if 0 < total < math.inf and math.isclose(_total(expected), 1, rel_tol=1e-5):
            yield UNSCALED, lambda x: x / total


def _total(cells: dict[Key, Any]) -> float:
    return sum(x for x in cells.values() if is_number(x) and not is_undefined(x))


def _why_undefined(key: Key) -> str:
    return f"There is no data behind {_place(key)}, so it is undefined: use NaN."


def _place(key: Key) -> str:
    return ", ".join(map(str, key))


def _show(value: Any) -> str:
    return show_number(value) if isinstance(value, float) else f"{value!r:.40}"
