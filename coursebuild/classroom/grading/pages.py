"""Each student's feedback and the instructor's report, as pages that stand alone."""

import base64
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from coursebuild.classroom.assignment import Assignment
from coursebuild.classroom.grading.results import (
    Finding,
    Mark,
    Result,
    show_points,
    who,
)
from coursebuild.course import PACKAGE
from utils.problems.question import Question

MATHS_FONT = PACKAGE / "outputs/site/static/fonts/maths.woff2"
CONVERTER = LatexToMathML(fancy_error=False)


@dataclass
class Tally:
    """How the class did on one question."""

    number: int
    title: str
    points: float
    is_written: bool
    marks: list[Mark]
    """Of those who have a mark for it."""


@dataclass
class Slip:
    number: int
    words: str
    results: list[Result]


def feedback_page(assignment: Assignment, result: Result) -> bytes:
    copy = assignment.copies[result.student.id]
    parts = zip(assignment.items, copy, result.marks, strict=True)
    # Whoever has no mark may yet hand in, and so is shown no solution.
    shown = [
        (number, item, question, mark)
        for number, (item, question, mark) in enumerate(parts, start=1)
        if mark.points is not None or mark.given is not None
    ]
    return _page("feedback", assignment, result=result, shown=shown)


def report_page(
    assignment: Assignment,
    results: list[Result],
    attention: dict[str, list[tuple[str, Finding]]],
    names: dict[str, str],
) -> bytes:
    """`names` are those of the other outputs, to link to."""
    tallies = [
        Tally(
            at + 1,
            item.title,
            item.points,
            bool(item.prompt),
            [x.marks[at] for x in results if x.marks[at].points is not None],
        )
        for at, item in enumerate(assignment.items)
    ]
    return _page(
        "report",
        assignment,
        results=results,
        totals=[x.total for x in results if x.total is not None],
        attention=attention,
        tallies=tallies,
        slips=_slips(results),
        names=names,
    )


def _slips(results: list[Result]) -> list[Slip]:
    """The commonest first. One mistake's words may have each student's numbers."""
    alike: dict[tuple[int, str], list[Result]] = defaultdict(list)
    for result in results:
        for number, mark in enumerate(result.marks, start=1):
            if mark.mistake:
                alike[number, re.sub(r"\d[\d.,]*", "#", mark.mistake)].append(result)
    slips = [
        Slip(number, some[0].marks[number - 1].mistake, some)
        for (number, _), some in alike.items()
    ]
    return sorted(slips, key=lambda slip: (-len(slip.results), slip.number))


def _page(name: str, assignment: Assignment, **values: Any) -> bytes:
    possible = sum(item.points for item in assignment.items)
    page = TEMPLATES.get_template(f"{name}.html").render(
        assignment=assignment, possible=possible, **values
    )
    # Phones have no font for maths.
    font = _font() if "<math" in page else ""
    return page.replace("</style>", f"{font}</style>", 1).encode(errors="replace")


@cache
def _font() -> str:
    data = base64.b64encode(MATHS_FONT.read_bytes()).decode()
    return f"@font-face {{font-family: Maths; src: url(data:font/woff2;base64,{data})}}"


def _maths(latex: str, options: dict[str, Any]) -> str:
    try:
        is_block = options["display_mode"]
        return CONVERTER.convert_with_local_state(latex, displaystyle=is_block)
    except LatexError:
        return f"<code>{escape(latex)}</code>"


def _compared(question: Question, given: Any) -> list[tuple[str, Any, Any]]:
    """Each number of a table or a function: its label, theirs and the right one."""
    if question.kind == "table":
        labels = {label: label for label in question.right}
    else:
        calls = (", ".join(map(repr, case)) for case in question.cases)
        labels = dict(enumerate(f"{question.function_name}({x})" for x in calls))
    return [(x, given and given[key], question.right[key]) for key, x in labels.items()]


def _number(value: float) -> str:
    is_whole = abs(value) < 1e15 and value == int(value)
    return str(int(value)) if is_whole else f"{value:.6g}"


MARKDOWN = MarkdownIt("js-default").use(
    dollarmath_plugin, renderer=_maths, double_inline=True, allow_labels=False
)
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
TEMPLATES.filters |= {
    # In a large class, many students have the same version of a problem.
    "markdown": cache(lambda text: Markup(MARKDOWN.render(text))),
    "inline": cache(lambda text: Markup(MARKDOWN.renderInline(text))),
    "compared": _compared,
    "number": _number,
    "points": show_points,
    "who": who,
}
