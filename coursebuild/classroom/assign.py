"""`assign`: draws what has not been drawn yet, and writes it out."""

import hmac
import importlib
import secrets
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

import platformdirs

from coursebuild.classroom.assignment import FILE, Assignment, Copy, load_assignment
from coursebuild.classroom.roster import Student, read_roster
from coursebuild.classroom.spec import Spec, read_spec
from coursebuild.course import CourseError
from coursebuild.folders.folder import Folder, listing, write_whole
from utils.problems.problem import ProblemError

RECORD = "private/.given-that-assignment.json"
# How many versions each form has unless the spec says. Notebooks have one a student.
VERSIONS = {"pdf": 4, "moodle": 20, "qti": 20}
NEEDS_ROSTER = ("notebook", "pdf")


def assign(spec_path: Path, roster: Path | None, out: Path, form: str) -> None:
    spec = read_spec(spec_path)
    if roster is None and form in NEEDS_ROSTER:
        raise CourseError("Say who the students are, with --roster.")
    assignment = _resumed(spec, out, form)
    listed = read_roster(roster) if roster else []
    absent = _enrol(assignment, listed)
    _draw(assignment, spec)
    writer = importlib.import_module(f"coursebuild.classroom.forms.{form}")
    files: dict[str, bytes] = writer.files(assignment)
    # The folder may be inside a repository that is pushed to a public host.
    files["private/.gitignore"] = b"*\n"
    folder = Folder(out, RECORD)
    theirs = folder.in_the_way(files)
    if strangers := [name for name in theirs if name not in folder.written]:
        heading = (
            f"These files in {out} are in the way. Move them, or use a new folder."
        )
        raise CourseError(listing(heading, strangers))
    # First, so that nothing can be handed out that could not be graded.
    write_whole(out / FILE, assignment.content())
    new = [name for name in folder.put(files, form) if name.startswith("students/")]
    count = sum(name.startswith("students/") for name in files)
    if form in NEEDS_ROSTER:
        print(f"Hand out {out / 'students'}. New or changed: {len(new)} of {count}.")
    else:
        (quiz,) = (name for name in files if name.startswith("students/"))
        print(f"Import {out / quiz}, as {out / 'private/README.txt'} says.")
    print(f"Keep {out / 'private'} to yourself, and back it up. It has the answers.")
    if 0 < len(new) < count:
        print(listing("New or changed:", new))
    if theirs:
        print(listing("You have edited these, so they are left as they are:", theirs))
    if absent:
        heading = "These are no longer on the roster, and are kept all the same:"
        print(listing(heading, [f"{x.name} ({x.id})" for x in absent]))


def _resumed(spec: Spec, out: Path, form: str) -> Assignment:
    if not (out / FILE).exists():
        secret = _secret(spec, form)
        return Assignment(form, secret, spec.title, spec.instructions, spec.items)
    earlier = load_assignment(out)
    if earlier.form != form:
        raise CourseError(f"{out} was made --as {earlier.form}. Use a new folder.")
    if [x.name for x in earlier.items] != [x.name for x in spec.items]:
        raise CourseError(
            f"{out} holds {earlier.title!r}, which has other problems and may have "
            "been handed out. Use a new folder. To cancel a problem, give it 0 points."
        )
    return replace(
        earlier, title=spec.title, instructions=spec.instructions, items=spec.items
    )


def _secret(spec: Spec, form: str) -> str:
    """From the instructor's own key, so that only they can remake a lost folder."""
    key = platformdirs.user_config_path("given-that") / "key"
    if not key.is_file():
        write_whole(key, secrets.token_hex().encode())
        key.chmod(0o600)
    words = "\n".join([form, spec.title, *(item.name for item in spec.items)])
    return hmac.digest(key.read_bytes(), words.encode(), "sha256").hex()


def _enrol(assignment: Assignment, listed: list[Student]) -> list[Student]:
    """Adds newcomers and updates names. Returns those whom the roster now lacks."""
    students = {student.id: student for student in assignment.students}
    ids = {student.id for student in listed}
    absent = [x for x in students.values() if listed and x.id not in ids]
    # A roster that is keyed by another column would give everybody a second copy.
    names = {x.name: x.id for x in absent}
    for student in listed:
        if student.id not in students and student.name in names:
            raise CourseError(
                f"{student.name} had the id {names[student.name]}, and now has "
                f"{student.id}, which would change their numbers. Put the old id back "
                "in the roster. If these are two people, list both."
            )
    assignment.students = list((students | {x.id: x for x in listed}).values())
    return absent


def _draw(assignment: Assignment, spec: Spec) -> None:
    is_personal = assignment.form not in VERSIONS
    if is_personal:
        keys = [student.id for student in assignment.students]
    else:
        drawn = len(assignment.copies)
        count = spec.versions or drawn or VERSIONS[assignment.form]
        if drawn and count != drawn:
            raise CourseError(f"The folder has {drawn} versions. Use a new folder.")
        keys = list(ascii_uppercase[:count])
    for key in keys:
        if key not in assignment.copies:
            # A student's numbers must not depend on who else is in the class.
            others = [] if is_personal else list(assignment.copies.values())
            seed = assignment.signed(f"numbers {key}")
            assignment.copies[key] = _copy(spec, seed, others)


def _copy(spec: Spec, seed: str, others: list[Copy]) -> Copy:
    copy: Copy = []
    for at, item in enumerate(spec.items):
        used = {q.wording for each in [*others, copy] for q in each if q}
        try:
            problem = spec.problems.get(item.name)
            copy.append(problem.draw(f"{seed} {at}", used) if problem else None)
        except ProblemError as error:
            raise CourseError(str(error)) from None
    return copy
