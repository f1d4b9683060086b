"""A named variable, its labels, and the events that pick some of them."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Sized
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from utils.probability.labels import GridPoint, Label, as_list, as_meant, plain
from utils.wording import UnknownName, show_list, suggest

MAX_CELLS = 10_000_000


class Variable:
    """One axis of a table: a name, and a label for each position along it."""

    def __init__(self, name: str, labels: Iterable[Label]) -> None:
        self.name = _as_name(name)
        if not isinstance(labels, Iterable) or isinstance(
            labels, str | set | frozenset
        ):
            raise ValueError(f"Give the labels of {name} in order, as a list.")
        if not isinstance(labels, Sized):
            labels = list(islice(labels, MAX_CELLS + 1))
            if len(labels) > MAX_CELLS:
                raise ValueError(
                    f"{name} has too many labels: the limit is {MAX_CELLS:,}."
                )
        check_size([len(labels)])
        self._stored = as_list(labels)
        self.labels = tuple(as_meant(self._stored))
        if not self.labels:
            raise ValueError(f"{name} needs at least one label.")
        if any(isinstance(label, list | dict | set) for label in self.labels):
            raise ValueError(f"Each label of {name} is one word or one number.")
        if pd.isna(np.fromiter(self.labels, dtype=object)).any():
            raise ValueError(f"A label of {name} is missing (None or NaN).")
        if len(self.positions) < len(self.labels):
            twice = next(x for i, x in enumerate(self.labels) if self.positions[x] != i)
            raise ValueError(f"{name} has the label {twice!r} more than once.")

    @classmethod
    def of(cls, name: str, labels: list[Label]) -> "Variable":
        """For labels that are known to be plain, mended and all different."""
        variable = object.__new__(cls)
        variable.name, variable._stored = _as_name(name), labels
        variable.labels = tuple(labels)
        return variable

    @cached_property
    def positions(self) -> dict[Label, int]:
        return {label: i for i, label in enumerate(self.labels)}

    def __len__(self) -> int:
        return len(self.labels)

    def renamed(self, name: str) -> "Variable":
        return Variable(name, self._stored)

    def index(self) -> Any:
        return pd.Index(self.labels, name=self.name, tupleize_cols=False)

    def has(self, label: Label) -> bool:
        try:
            return self.position(label) >= 0
        except (KeyError, ValueError):
            return False

    def position(self, label: Label) -> int:
        """Where a label stands. A label is never taken for a position."""
        if type(label) is type(self.labels[0]) and label in self.positions:
            return self.positions[label]
        meant = plain(label)
        if isinstance(meant, bool) and not set(self.labels) <= {False, True}:
            # Python takes True for 1, which would silently pick the label 1.
            raise ValueError(
                f"{self.name} has no label {meant}. For a test, start with lambda, as "
                "in lambda x: x < 0.2."
            )
        if isinstance(meant, Hashable) and meant in self.positions:
            return self.positions[meant]
        if isinstance(meant, float):
            if float(label) in self._stored_positions:
                return self._stored_positions[float(label)]
            for at in (i for i, point in enumerate(self.points) if point == label):
                return at
        advice = suggest(meant, self.labels)
        raise UnknownName(f"{self.name} has no label {meant!r}. {advice}")

    def is_one_label(self, choice: object) -> bool:
        """Whether an event's value is a single label, and not a list or a test."""
        if isinstance(choice, str):
            return True
        if isinstance(choice, tuple):
            return choice in self.positions
        is_many = hasattr(choice, "__iter__") and getattr(choice, "ndim", 1) > 0
        return not (is_many or callable(choice) or isinstance(choice, slice))

    def select(self, choice: Any) -> list[int]:
        """The positions that a label, a list of labels or a test picks."""
        if self.is_one_label(choice):
            return [self.position(choice)]
        if not callable(choice):
            return sorted(set(map(self.position, self._listed(choice))))
        verdicts = [choice(point) for point in self.points]
        one_of_each = {type(verdict): verdict for verdict in verdicts}.values()
        if not all(isinstance(plain(verdict), bool) for verdict in one_of_each):
            raise ValueError(f"The test on {self.name} must return True or False.")
        return [i for i, verdict in enumerate(verdicts) if verdict]

    def describe(self, positions: Sequence[int]) -> str:
        """An event on this variable, as it is written after the bar."""
        labels = [self.labels[i] for i in positions]
        labels = [f"{x:.6}" if isinstance(x, float) else str(x) for x in labels]
        if len(labels) == 1:
            return f"{self.name} = {labels[0]}"
        if len(labels) > 5:
            labels = [*labels[:2], "...", labels[-1]]
        return f"{self.name} in {{{', '.join(labels)}}}"

    def numbers(self) -> NDArray[np.float64]:
        """The labels as numbers, for a mean or an interval."""
        if not self.is_numeric():
            raise ValueError(
                f"The labels of {self.name} are not numbers: {show_list(self.labels)}."
            )
        return np.array(self.labels, dtype=float)

    def is_numeric(self) -> bool:
        return all(isinstance(label, int | float) for label in self.labels)

    def is_whole(self) -> bool:
        """Whether the labels are whole numbers, which a gap in data turns to floats."""
        return self.is_numeric() and all(label % 1 == 0 for label in self.labels)

    def _listed(self, choice: Any) -> Iterable[Label]:
        """Several labels, unless they could have been meant as something else."""
        is_pair = isinstance(choice, tuple) and len(choice) == 2 and self.is_numeric()
        if is_pair or isinstance(choice, slice):
            low, high = choice if is_pair else (choice.start, choice.stop)
            raise ValueError(
                f"For a range of {self.name}, give a test: lambda x: {low} <= x <= "
                f"{high}. For just those two labels, give a list: [{low}, {high}]."
            )
        if isinstance(choice, range):
            return choice
        labels = as_list(choice)
        are_flags = type(self.labels[0]) is bool and len(labels) <= 2
        if not are_flags and {bool, np.bool_} & set(map(type, labels)):
            raise ValueError(
                f"Pick labels of {self.name} with a list or a test, such as "
                "lambda x: x < 0.2, and not with a mask of True and False."
            )
        return labels

    @cached_property
    def points(self) -> list[Label]:
        """The labels as a test gets them."""
        points = list(self.labels)
        for i, (label, stored) in enumerate(zip(points, self._stored, strict=True)):
            if isinstance(label, float):
                points[i] = GridPoint(label)
                points[i].stored = float(stored)
        return points

    @cached_property
    def _stored_positions(self) -> dict[float, int]:
        points = enumerate(self.points)
        return {x.stored: i for i, x in points if isinstance(x, GridPoint)}


class Numbers(Variable):
    """A variable whose labels are an array of numbers, mended and all different.

    A sum can have a million labels, and its mean needs none of them as a Python number.
    """

    def __init__(self, name: str, numbers: Any) -> None:
        self.name, self._stored = _as_name(name), numbers

    @cached_property
    def labels(self) -> tuple[Label, ...]:  # type: ignore[override]
        return tuple(as_list(self._stored))

    def __len__(self) -> int:
        return len(self._stored)

    def index(self) -> Any:
        return pd.Index(self._stored, name=self.name, copy=True)

    def numbers(self) -> NDArray[np.float64]:
        return np.array(self._stored, dtype=float)


def _as_name(name: object) -> str:
    if not isinstance(name, str):
        raise ValueError(
            f"A variable's name is text, such as 'Health', not {name!r:.40}."
        )
    return name


def find_axis(variables: Sequence[Variable], name: str) -> int:
    """Which of the variables has this name."""
    for axis, variable in enumerate(variables):
        if variable.name == name:
            return axis
    advice = suggest(name, (variable.name for variable in variables))
    raise UnknownName(f"There is no variable {name!r} here. {advice}")


def as_names(names: str | Iterable[str]) -> list[str]:
    """One name or several, as a list without repeats."""
    names = [names] if isinstance(names, str) else list(names)
    if len(set(names)) < len(names):
        ((name, _),) = Counter(names).most_common(1)
        raise ValueError(f"{name!r} is named twice. Name each variable once.")
    return names


def abridged(conditions: Sequence[str]) -> Sequence[str]:
    """A long run of evidence, with its middle left out."""
    is_long = len(conditions) > 12
    return [*conditions[:7], "...", conditions[-1]] if is_long else conditions


def check_size(lengths: Iterable[int]) -> None:
    """Refuse a table that is too large, before any memory is spent on it."""
    cells = math.prod(lengths)
    if cells > MAX_CELLS:
        shown = f"{cells:,}" if cells < 1e30 else f"over 10^{int(math.log10(cells))}"
        raise ValueError(
            f"That table would have {shown} cells, and the limit is {MAX_CELLS:,}. "
            "Keep only the variables that your question needs, or use fewer labels."
        )
