"""The marks as CSV: one table for people and for Moodle, and one for Canvas."""

from coursebuild.classroom.assignment import Assignment
from coursebuild.classroom.csv_text import ENCODING, csv_text
from coursebuild.classroom.grading.results import Result, show_points
from coursebuild.classroom.roster import Student, plain_heading

CANVAS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def marks_table(assignment: Assignment, results: list[Result]) -> bytes:
    listed = dict.fromkeys(x for result in results for x in result.student.columns)
    theirs = [x for x in listed if plain_heading(x) not in ("id", "name")]
    numbered = [f"q{n}" for n in range(1, len(assignment.items) + 1)]
    rows = [["id", "name", *numbered, "total", "status", "notes", *theirs]]
    rows += [
        [
            *(x.student.id, x.student.name),
            *(show_points(mark.points) for mark in x.marks),
            *(show_points(x.total), x.status),
            " ".join(finding.note for finding in x.findings),
            *(x.student.columns.get(heading, "") for heading in theirs),
        ]
        for x in results
    ]
    return csv_text(rows).encode(ENCODING)


def is_from_canvas(assignment: Assignment) -> bool:
    return any({"student", "id", "section"} <= {*_own(x)} for x in assignment.students)


def canvas_table(assignment: Assignment, results: list[Result]) -> bytes:
    """Only final totals. A blank would clear a grade, and a part would pass for one."""
    possible = show_points(sum(item.points for item in assignment.items))
    rows = [[*CANVAS, assignment.title], ["Points Possible", *[""] * 4, possible]]
    for result in (x for x in results if x.total is not None and not x.is_pending):
        own = _own(result.student)
        cells = (own.get(plain_heading(heading), "") for heading in CANVAS[1:])
        rows.append([result.student.name, *cells, show_points(result.total)])
    return csv_text(rows).encode(ENCODING)


def _own(student: Student) -> dict[str, str]:
    return {plain_heading(x): cell for x, cell in student.columns.items()}
