"""The command itself: reads, marks, writes beside the CSV, and says what it found."""

from pathlib import Path

from coursebuild.classroom.assignment import Assignment, load_assignment
from coursebuild.classroom.grading import tables
from coursebuild.classroom.grading.files import files_in
from coursebuild.classroom.grading.marking import mark_student
from coursebuild.classroom.grading.matches import note_matches
from coursebuild.classroom.grading.owners import Piles
from coursebuild.classroom.grading.pages import feedback_page, report_page
from coursebuild.classroom.grading.results import PENDING, Finding, Result, who
from coursebuild.classroom.grading.submission import read_submission
from coursebuild.classroom.grading.written import Sheet, add_written_marks, read_sheet
from coursebuild.course import CourseError
from coursebuild.folders.folder import Folder, listing, write_whole

Attention = dict[str, list[tuple[str, Finding]]]


def grade(source: Path, submissions: Path, out: Path) -> None:
    assignment = load_assignment(source)
    if assignment.form != "notebook":
        raise CourseError(
            f"{source} was made --as {assignment.form}, and only notebooks can be "
            "graded here. Mark paper from its keys, and let the LMS mark a quiz."
        )
    if out.is_dir() or out.suffix.lower() != ".csv":
        raise CourseError(f"--out must name a CSV file, such as marks.csv, not {out}.")
    names = _names(out)
    folder = Folder(out.parent, names["record"])
    if folder.kind not in (None, assignment.token) and out.exists():
        raise CourseError(f"{out} has another assignment's marks. Name another file.")
    has_writing = any(item.prompt for item in assignment.items)
    sheet_path = out.with_name(names["written"])
    sheet = read_sheet(sheet_path, assignment) if has_writing else Sheet()
    ours = [
        source / "students",
        source / "private",
        *map(out.with_name, names.values()),
    ]
    results, strays = _marked(assignment, submissions, {x.resolve() for x in ours})
    rows = add_written_marks(sheet, assignment, results)
    attention = _attention(results, strays)

    files = _files(assignment, results, attention, names)
    if has_writing:
        files[names["written"]] = Sheet().with_rows(rows)
    theirs = folder.in_the_way(files)
    # Marks that are out of date must not be left to pass for the new ones.
    if stale := [x for x in theirs if x in (names["marks"], names["canvas"])]:
        heading = (
            "Nothing was changed, because you have edited these, or they are not from "
            "`grade`. Rename or move them, and run the same command again."
        )
        raise CourseError(listing(heading, [str(out.with_name(x)) for x in stale]))
    folder.put(files, assignment.token)
    if names["written"] in theirs:
        theirs.remove(names["written"])
        if new := sheet.lacking(rows):
            write_whole(sheet_path, sheet.with_rows(new))
            print(f"New written answers, at the end of {sheet_path}: {len(new)}.")
    _tell(results, attention, {x: out.with_name(y) for x, y in names.items()}, files)
    if theirs:
        print(listing("You have edited these, so they are left as they are:", theirs))


def _names(out: Path) -> dict[str, str]:
    return {
        "marks": out.name,
        "canvas": f"{out.stem}-canvas.csv",
        "written": f"{out.stem}-written.csv",
        "feedback": f"{out.stem}-feedback",
        "report": f"{out.stem}-report.html",
        "record": f".given-that-{out.stem}.grading.json",
    }


def _marked(
    assignment: Assignment, submissions: Path, ours: set[Path]
) -> tuple[list[Result], list[Finding]]:
    """Each student's result, and the files that are nobody's."""
    read = [read_submission(file, assignment) for file in files_in(submissions, ours)]
    if not read:
        raise CourseError(f"There are no files in {submissions}.")
    piles = Piles(assignment, read)
    results = [mark_student(assignment, x, piles.of[x.id]) for x in assignment.students]
    note_matches(results, assignment)
    return results, piles.nobodys.findings


def _attention(results: list[Result], strays: list[Finding]) -> Attention:
    """Findings by kind, starting with those that leave a student with no mark."""
    ordered = sorted(results, key=lambda result: result.total is not None)
    entries = [(who(x.student), finding) for x in ordered for finding in x.findings]
    entries += [("Matched to nobody", finding) for finding in strays]
    attention: Attention = {}
    for whose, finding in entries:
        if finding.kind not in ("", PENDING):
            attention.setdefault(finding.kind, []).append((whose, finding))
    return attention


def _files(
    assignment: Assignment,
    results: list[Result],
    attention: Attention,
    names: dict[str, str],
) -> dict[str, bytes]:
    files = {
        names["marks"]: tables.marks_table(assignment, results),
        names["report"]: report_page(assignment, results, attention, names),
    }
    if tables.is_from_canvas(assignment):
        files[names["canvas"]] = tables.canvas_table(assignment, results)
    for result in results:
        name = f"{names['feedback']}/{assignment.file_names[result.student.id]}.html"
        files[name] = feedback_page(assignment, result)
    return files


def _tell(
    results: list[Result],
    attention: Attention,
    paths: dict[str, Path],
    files: dict[str, bytes],
) -> None:
    for kind, entries in attention.items():
        lines = [f"{whose}: {finding.note}" for whose, finding in entries]
        print(listing(f"{kind.capitalize()}:", lines))
    graded = sum(result.total is not None for result in results)
    print("\n" * bool(attention), end="")
    print(f"Graded {graded} of {len(results)}. The marks are in {paths['marks']}.")
    if paths["canvas"].name in files:
        final = graded - sum(result.is_pending for result in results)
        print(f"For Canvas, import {paths['canvas']}. Totals that are final: {final}.")
    print(f"Give each student their own page from {paths['feedback']}.")
    print(f"The class's mistakes, and what needs attention: {paths['report']}")
    if pending := sum(result.is_pending for result in results):
        print(
            f"Written marks are pending for {pending} of the class. Enter them in "
            f"{paths['written']}, and run the same command again."
        )
