"""A function whose arguments name variables, worked out for the cells of a table.

It means what it would mean if it were called once for each cell, with plain labels.
"""

import inspect
import keyword
import math
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from utils.probability.batch import Batch, NotBatched
from utils.probability.labels import Label
from utils.probability.twins import twin
from utils.probability.variable import Variable
from utils.wording import UnknownName, show_list, suggest

FEW_CELLS = 40  # Up to here a batch saves nothing.
NUMBERS_AT_ONCE = 2**17  # About what a processor's cache holds.


def as_argument(name: str) -> str:
    """Day-of-Week is written Day_of_Week, and lambda is written lambda_."""
    return re.sub(r"\W", "_", name) + "_" * keyword.iskeyword(name)


def variables_named(
    function: Callable[..., Any], names: Collection[str], takes_outcome: bool = False
) -> tuple[dict[str, str], str]:
    """The variable that each argument names, and the argument for an outcome.

    Any other argument with a default keeps it.
    """
    try:
        arguments = inspect.signature(function).parameters
    except (TypeError, ValueError):
        raise ValueError(
            "Give a function of the variables, as in lambda a, b: a + b."
        ) from None
    spellings = {name: name for name in arguments if name in names}
    if len(spellings) < len(arguments):
        spellings = {as_argument(name): name for name in names} | spellings
    named, others = {}, []
    for argument in arguments.values():
        if argument.name in spellings:
            named[argument.name] = spellings[argument.name]
        elif argument.default is argument.empty and "VAR" not in argument.kind.name:
            others.append(argument.name)
    if takes_outcome and not others:
        raise ValueError(
            "With outcomes, the function needs an argument for each outcome in turn, "
            f"as in lambda y, {', '.join(named) or next(iter(spellings))}: ..."
        )
    for name in others[takes_outcome:]:
        raise UnknownName(
            f"The function's argument {name!r} names no variable"
            f"{f', and nor does {others[0]!r}' if takes_outcome else ''}. "
            + suggest(name, map(as_argument, names))
        )
    if not named:
        raise ValueError(
            f"Name the function's arguments after the variables: {show_list(names)}."
        )
    return named, others[0] if takes_outcome else ""


class OnCells:
    """Works a function out for each combination of the labels of its arguments."""

    def __init__(
        self,
        function: Callable[..., Any],
        variables: Sequence[Variable],
        takes_outcome: bool = False,
        is_test: bool = False,
    ) -> None:
        names = [variable.name for variable in variables]
        named, self.outcome = variables_named(function, names, takes_outcome)
        self.function = function
        self.axes = {argument: names.index(name) for argument, name in named.items()}
        self.labels: dict[str, Sequence[Label]] = {
            argument: variables[axis].points if is_test else variables[axis].labels
            for argument, axis in self.axes.items()
        }
        used = self.axes.values()
        self.shape = tuple(len(x) if i in used else 1 for i, x in enumerate(variables))

    def results(self, possible: Any, outcomes: Sequence[Any] = (None,)) -> Any:
        """One for each outcome and cell, with an axis of length 1 for unused variables.

        The function is not asked about a cell that is not possible, which gets 0.
        """
        unused = tuple(i for i, length in enumerate(self.shape) if length == 1)
        shape = (len(outcomes), *self.shape)
        wanted = np.broadcast_to(possible.any(axis=unused, keepdims=True), shape)
        if wanted.size > FEW_CELLS:
            with suppress(Exception, NotBatched), np.errstate(all="ignore"):
                return self._at_once(wanted, outcomes)
        if len(outcomes) > 1 and wanted[0].size > FEW_CELLS:
            # Given one outcome at a time, it is free to say `if y == "heads"`.
            return np.concatenate([self.results(possible, [y]) for y in outcomes])
        results = np.zeros(shape, dtype=object)
        for cell in map(tuple, np.argwhere(wanted).tolist()):
            results[cell] = self._at(cell, outcomes)
        return results

    def _at(self, cell: Sequence[int], outcomes: Sequence[Any]) -> Any:
        labels = {x: self.labels[x][cell[axis + 1]] for x, axis in self.axes.items()}
        if self.outcome:
            labels[self.outcome] = outcomes[cell[0]]
        try:
            result = self.function(**labels)
        except Exception as error:
            error.add_note(f"This happened at {labels}.")
            raise
        if type(result) in (int, float):
            return result
        if getattr(result, "ndim", 0) > 0 or isinstance(result, list) or result is None:
            raise ValueError(
                f"The function must return one value for each cell, but at {labels} it "
                f"returns {result!r:.40}."
            )
        return result.item() if hasattr(result, "item") else result

    @cached_property
    def _twin(self) -> Any:
        return twin(self.function)

    def _at_once(self, wanted: NDArray[np.bool_], outcomes: Sequence[Any]) -> Any:
        function = self._twin
        columns = {x: (axis + 1, self.labels[x]) for x, axis in self.axes.items()}
        if len(outcomes) > 1:
            columns[self.outcome] = 0, outcomes
        elif self.outcome:
            function = partial(function, **{self.outcome: twin(outcomes[0])})
        batches = {x: _along(*column, wanted.ndim + 1) for x, column in columns.items()}
        results, kind = _in_slices(function, batches, wanted.shape)
        if not wanted.all():
            results[~wanted] = 0
        if np.isnan(results.sum()):
            for cell in map(tuple, np.argwhere(np.isnan(results)).tolist()):
                results[cell] = self._at(cell, outcomes)
        # As a last safeguard, the function's own answers vouch for a few cells.
        for at in {wanted.argmax(), results.argmax(), results.argmin()}:
            cell = np.unravel_index(at, wanted.shape)
            if wanted[cell] and not math.isclose(
                self._at(cell, outcomes), results[cell]
            ):
                raise NotBatched
        return results.astype(kind, copy=False)


def _along(axis: int, labels: Sequence[Label], ndim: int) -> Batch:
    kinds = set(map(type, labels))
    if not all(issubclass(kind, float) or kind is int for kind in kinds):
        raise NotBatched
    shape = [-1 if i == axis else 1 for i in range(ndim)]
    return Batch(
        np.array(labels, float).reshape(shape), int if kinds == {int} else float
    )


def _in_slices(
    function: Any, batches: dict[str, Batch], shape: tuple[int, ...]
) -> tuple[Any, type]:
    """A few rows at a time, since each cell may be set against a long row of data."""
    results, axis = np.empty(shape), int(np.argmax(np.array(shape) > 1))
    start, rows, per_row = 0, 1, math.prod(shape) // shape[axis]
    while start < shape[axis]:
        part = (*[slice(None)] * axis, slice(start, start + rows))
        some = {
            x: Batch(b.numbers[part], b.kind) if b.numbers.shape[axis] > 1 else b
            for x, b in batches.items()
        }
        batch = function(**some)
        results[part] = batch.numbers.squeeze(-1)
        start, rows = start + rows, max(NUMBERS_AT_ONCE // (per_row * batch.widest), 1)
    return results, batch.kind


def as_numbers(results: NDArray[Any], what: str) -> Any:
    try:
        if results.dtype == object and str in set(map(type, results.flat)):
            raise TypeError
        return results.astype(float, copy=False)
    except (TypeError, ValueError):
        raise ValueError(f"The function must return {what}.") from None
