"""A paper exam: a PDF for each student, the same for the printer, and the keys."""

from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

from coursebuild.classroom.assignment import Assignment
from coursebuild.classroom.csv_text import ENCODING, csv_text
from coursebuild.classroom.forms.paper import exam_of
from coursebuild.classroom.roster import Student
from coursebuild.course import CourseError
from coursebuild.folders.folder import listing
from coursebuild.outputs.book.maths import convert_maths
from coursebuild.outputs.book.press import Typeset, press, require_press
from coursebuild.outputs.book.prose import Shared, Writer
from coursebuild.outputs.book.syntax import Typst, call, value
from coursebuild.source import Page
from coursebuild.source.passage import Passage

DESIGN = Path(__file__).with_name("paper.typ")
# No student's file has an underscore in its name.
FOR_THE_PRINTER = "students/_all-for-the-printer.pdf"
# Typst holds several megabytes for each paper in a file, until the file is done.
MOST_IN_A_FILE = 200

Seat = dict[str, str | None]
"""A paper's version, and the name and id on it. None leaves a line to write on."""
Seating = list[tuple[Student, str]]


def files(assignment: Assignment) -> dict[str, bytes]:
    _require_no_computer(assignment)
    require_press("A paper exam")
    exam = exam_of(assignment)
    passages = _passages_in(exam)
    shared = Shared(convert_maths(passages), {}, {})
    opening = f'#import "{DESIGN.name}": *\n#let exam = {value(_set(exam, shared))}\n'
    seating = list(zip(assignment.students, cycle(assignment.copies), strict=False))
    made = {"private/who-has-which.csv": _seating_list(assignment, seating)}
    with press({DESIGN.name: DESIGN.read_bytes()}, passages) as typeset:

        def with_exam(markup: str) -> bytes:
            return typeset(opening + markup)

        # These come first, so that whatever fails after them is a name or an id.
        for version in assignment.copies:
            spare, key = _papers([_seat(version)]), call("key", Typst("exam"), version)
            made[f"private/spares/version-{version}.pdf"] = with_exam(spare)
            made[f"private/keys/version-{version}.pdf"] = with_exam(key)
        unnamed = []
        for name, stack in _stacks(seating).items():
            seats = []
            for student, version in stack:
                seat, paper = _own_paper(student, version, with_exam)
                made[f"students/{assignment.file_names[student.id]}.pdf"] = paper
                seats.append(seat)
                unnamed += [f"{student.name} ({student.id})"] * (None in seat.values())
            made[name] = with_exam(_papers(seats))
    if unnamed:
        heading = "The fonts lack this name or id, so the paper has a line for it:"
        print(listing(heading, unnamed))
    return made


def _stacks(seating: Seating) -> dict[str, Seating]:
    """Whose papers are in each file for the printer."""
    starts = range(0, len(seating), MOST_IN_A_FILE)
    if len(starts) <= 1:
        return {FOR_THE_PRINTER: seating}
    name = f"students/_for-the-printer-{{}}-of-{len(starts)}.pdf"
    return {
        name.format(number): seating[start : start + MOST_IN_A_FILE]
        for number, start in enumerate(starts, start=1)
    }


def _require_no_computer(assignment: Assignment) -> None:
    names = {
        item.name
        for copy in assignment.copies.values()
        for item, question in zip(assignment.items, copy, strict=True)
        if question and question.needs_computer
    }
    if names:
        heading = "These problems need a computer. Take them out of a paper exam:"
        raise CourseError(listing(heading, list(names)))


def _own_paper(student: Student, version: str, typeset: Typeset) -> tuple[Seat, bytes]:
    """With as much of who it is for as the fonts can print."""
    for shown in (student.name, student.id), (None, student.id), (student.name, None):
        with suppress(CourseError):
            seat = _seat(version, *shown)
            return seat, typeset(_papers([seat]))
    return _seat(version), typeset(_papers([_seat(version)]))


def _seat(version: str, name: str | None = None, id: str | None = None) -> Seat:
    return {"version": version, "name": name, "id": id}


def _papers(seats: list[Seat]) -> str:
    return call("papers", Typst("exam"), seats)


def _passages_in(thing: Any) -> list[Page]:
    if isinstance(thing, dict | list):
        inner = thing.values() if isinstance(thing, dict) else thing
        return [passage for x in inner for passage in _passages_in(x)]
    return [thing] if isinstance(thing, Passage) else []


def _set(thing: Any, shared: Shared) -> Any:
    """The same data, with each passage in Typst."""
    if isinstance(thing, dict):
        return {name: _set(x, shared) for name, x in thing.items()}
    if isinstance(thing, list):
        return [_set(x, shared) for x in thing]
    if isinstance(thing, Passage):
        return Writer(thing, {}, shared).write(thing.parts)
    return thing


def _seating_list(assignment: Assignment, seating: Seating) -> bytes:
    rows = [["id", "name", "version", "file"]] + [
        [student.id, student.name, version, f"{assignment.file_names[student.id]}.pdf"]
        for student, version in seating
    ]
    return csv_text(rows).encode(ENCODING)
