"""`check`: feedback on an exercise, from the definitions in `utils/answers`."""

import importlib
from functools import cache
from pathlib import Path
from typing import Any

from utils.checking.answer import Answer, Choice, Verdict
from utils.checking.function import Function
from utils.checking.number import Number
from utils.checking.simulation import Simulation
from utils.checking.table import Table
from utils.wording import UnknownName, suggest

__all__ = [
    "Answer",
    "Choice",
    "Function",
    "Number",
    "Simulation",
    "Table",
    "Verdict",
    "check",
    "check_inputs",
]

_CHAPTERS = sorted((Path(__file__).parent.parent / "answers").glob("[a-z]*.py"))


def check(name: str, answer: object) -> None:
    """Say whether an answer is right and, if it is a known mistake, what went wrong.

    The answer may be a number, a choice's letter, a table or your own function. A
    wrong or missing answer never raises an error, so Run All carries on past it.

    >>> check("first-check", ...)
    No answer yet. Replace the ... with your answer, and run the cell again.
    """
    print(_definition(name).judge(answer))


def check_inputs(name: str, number: int) -> tuple[Any, ...]:
    """The arguments of one of the calls with which `check` tries your function.

    When a call fails and its arguments are too long to print, `check` gives you its
    number, so that you can run it yourself, as `your_function(*check_inputs(...))`.
    """
    definition = _definition(name)
    if not isinstance(definition, Function):
        raise ValueError(f"The exercise {name!r} does not ask for a function.")
    cases = definition.fresh_cases()
    if number not in range(1, len(cases) + 1):
        raise ValueError(f"The calls of {name!r} are numbered 1 to {len(cases)}.")
    return cases[number - 1]


@cache
def find_answer(name: str) -> Answer | None:
    """An exercise's definition. A chapter that mentions it is imported first."""
    for path in sorted(_CHAPTERS, key=lambda path: name not in path.read_text("utf-8")):
        if name in (answers := _answers_in(path)):
            return answers[name]
    return None


def all_answers() -> dict[str, Answer]:
    return {name: a for path in _CHAPTERS for name, a in _answers_in(path).items()}


def tasks_by_chapter() -> dict[str, list[str]]:
    """The names of all that can be checked, under that of their module of answers."""
    return {x.stem.replace("_", "-"): list(_answers_in(x)) for x in _CHAPTERS}


def _definition(name: str) -> Answer:
    definition = find_answer(str(name))
    if definition is None:
        advice = suggest(name, all_answers())
        raise UnknownName(
            f"No exercise called {name!r} can be checked. If it asks for words, "
            f"compare yours with its solution. {advice}"
        )
    return definition


@cache
def _answers_in(path: Path) -> dict[str, Answer]:
    answers = dict(importlib.import_module(f"utils.answers.{path.stem}").ANSWERS)
    for name, answer in answers.items():
        answer.name = name
    return answers
