"""Short cuts to the sum, difference or product of two independent variables.

If their labels lie on one ladder of even steps, as those of dice do, the distribution
of a sum is a convolution, and their joint table is never needed.
"""

import math
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from utils.probability.derived import gathered
from utils.probability.factor import Factor
from utils.probability.logs import IMPOSSIBLE
from utils.probability.variable import Numbers

# A function with the very same instructions as one of these can mean nothing else.
OPERATIONS: dict[bytes, np.ufunc] = {
    (lambda a, b: a + b).__code__.co_code: np.add,
    (lambda a, b: a - b).__code__.co_code: np.subtract,
    (lambda a, b: a * b).__code__.co_code: np.multiply,
}
UNITS = 10**6  # Labels are counted in millionths, so that they add exactly.
MOST_RUNGS_PER_LABEL = 8


def combined(name: str, function: Callable[..., Any], table: Factor) -> Factor | None:
    """The new variable's table, or None if no short cut applies."""
    if not (isinstance(function, FunctionType) and table.parts):
        return None
    code = function.__code__
    parts = {part.names: part for part in table.parts}
    arguments = [(x,) for x in code.co_varnames[: code.co_argcount]]
    operation = OPERATIONS.get(code.co_code)
    if not operation or list(parts) not in (arguments, arguments[::-1]):
        return None
    first, second = (parts[argument] for argument in arguments)
    labels = first.variables[0].labels + second.variables[0].labels
    if set(map(type, labels)) not in ({int}, {float}) or max(map(abs, labels)) >= 1e8:
        return None
    a, b = (np.array(part.variables[0].labels) for part in (first, second))
    is_sum = operation is not np.multiply
    if is_sum and (total := _convolved(name, a, operation(0, b), first, second)):
        return total
    if table.probs.min() == 0:
        return None
    values = operation.outer(a, b)
    in_order = values if first is table.parts[0] else values.T
    return gathered(name, in_order.ravel(), table)


def _convolved(
    name: str, a: Any, b: Any, first: Factor, second: Factor
) -> Factor | None:
    """The table of a + b, from the labels and the tables of the two."""
    if (ours := _in_units(a)) is None or (theirs := _in_units(b)) is None:
        return None
    low = ours.min(), theirs.min()
    ours, theirs = ours - low[0], theirs - low[1]
    step = math.gcd(np.gcd.reduce(ours), np.gcd.reduce(theirs)) or 1
    ours, theirs = ours // step, theirs // step
    if ours.max() + theirs.max() > MOST_RUNGS_PER_LABEL * (len(ours) + len(theirs)):
        return None

    def convolve(p: Any, q: Any) -> Any:
        return np.convolve(np.bincount(ours, p), np.bincount(theirs, q))

    probs = convolve(first.probs, second.probs)
    is_thin = probs < 1e-300
    if is_thin.any():
        ways = convolve(first.logs > IMPOSSIBLE, second.logs > IMPOSSIBLE)
        if ways[is_thin].any():
            return None  # Only logs can hold so thin a tail.
    (rungs,) = probs.nonzero()
    units, probs = rungs * step + sum(low), probs[rungs]
    labels = units // UNITS if a.dtype == int else units / UNITS
    return Factor([Numbers(name, labels)], probs=probs / probs.sum())


def _in_units(numbers: Any) -> Any:
    units = np.rint(numbers * UNITS)
    return units.astype(np.int64) if (units / UNITS == numbers).all() else None
