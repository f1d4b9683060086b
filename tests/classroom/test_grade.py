"""Marks, feedback, the report and the tables."""

import copy
import html
import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from classroom.handing_in import (
    ANN,
    ROSS,
    SPEC,
    WANG,
    ZOE,
    Class,
    cell,
    rows_of,
    text_of,
    writing,
)

from coursebuild import cli
from coursebuild.classroom.grading.files import File
from coursebuild.classroom.grading.marking import mark_student
from coursebuild.classroom.grading.owners import Pile
from coursebuild.classroom.grading.pages import feedback_page
from coursebuild.classroom.grading.submission import read_submission
from coursebuild.course import CourseError
from utils.problems import bank

VERSION_1 = Path(__file__).with_name("version-1")


@pytest.fixture(scope="module")
def hw(tmp_path_factory, kernel):
    return Class(tmp_path_factory.mktemp("class"), kernel)


def marks(row):
    return [row[x] for x in row if re.fullmatch(r"q\d+|total", x)]


def test_version_1_is_graded_without_the_bank(tmp_path, monkeypatch):
    for path in bank.MODULES.values():
        monkeypatch.setitem(sys.modules, f"{bank.__name__}.{path.stem}", None)
    monkeypatch.setattr(bank, "MODULES", {})
    shutil.copy(VERSION_1 / "marks-written.csv", tmp_path)
    saved, out = VERSION_1 / "saved-by-jupyterlab.json", tmp_path / "marks.csv"
    words = ["given-that", "grade", VERSION_1, saved, "--out", out]
    monkeypatch.setattr(sys, "argv", list(map(str, words)))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    assert cli.main() == 0
    one, two = rows_of(out)
    assert marks(one) == [*"22220000", "2.5", "10.5"]
    assert (one["id"], one["status"], one["notes"]) == ("007", "graded", "")
    assert (two["total"], two["status"]) == ("", "missing")
    feedback = text_of(tmp_path / "marks-feedback/Zoë-One-007.html")
    assert "That counts one positive" in feedback


def test_a_solved_copy_gets_full_marks(hw, tmp_path):
    graded = hw.grade({x: hw.solved(x) for x in (ZOE, ANN, ROSS, WANG)}, tmp_path)
    for row in graded.values():
        assert marks(row) == ["2", "2", "1", "3", "0", "8"]
        assert (row["status"], row["notes"]) == ("graded", "No answer to question 5.")
    assert "Needs attention Nothing." in graded.report


def test_mistakes_are_named_to_the_student_and_counted_for_the_class(hw, tmp_path):
    def sensitivity(student):
        return int(re.findall(r"(\d+)%", hw.question(student, 1).wording)[1]) / 100

    files = {x: hw.answering(x, q1=sensitivity(x)) for x in (ANN, ROSS)}
    files[ZOE] = hw.answering(ZOE, q1=100 * hw.question(ZOE, 1).right)
    files[WANG] = hw.answering(WANG, q4="lambda prior, n: 0.125")
    graded = hw.grade(files, tmp_path)
    assert marks(graded[ANN]) == ["0", "2", "1", "3", "0", "6"]
    for words in "On a pipeline", f"answered {sensitivity(ANN)}.", "Of 10,000 welds":
        assert words in graded.feedback(ANN)
    assert "Not right: 0 out of 2." in graded.feedback(ANN)
    assert "That is P(flagged | cracked)" in graded.feedback(ANN)
    assert "p_faulty(0.01, 2)0.125" in graded.feedback(WANG)
    assert not re.search("Not yet|We tried|new to us", graded.feedback(WANG))
    assert "25% right (1 of 4) A usual mistake: 3." in graded.report
    commonest = (
        r"mistakes 2 students .*flagged.*Lee, Ann; Lee Ross, Ann 1 student.*perc"
    )
    assert re.search(commonest, graded.report)


def test_too_few_digits_get_0_and_a_note(hw, tmp_path):
    rounded = f"{hw.question(ZOE, 1).right:.1g}"
    graded = hw.grade({"a": hw.answering(ZOE, q1=rounded)}, tmp_path)
    assert graded.outcome(ZOE) == ("6", "graded, too few digits")
    assert graded.tells(ZOE, "question 1 is near")
    assert "three significant digits" in graded.feedback(ZOE)


@pytest.mark.parametrize(("later", "mark"), [("-1", "0"), ("...", "2"), ("'x'", "2")])
def test_the_latest_answer_counts_wherever_it_stands(hw, tmp_path, later, mark):
    notebook = hw.solved(ZOE)
    added = {"cell_type": "code", "id": "new", "source": f"hand_in(1, {later})"}
    notebook["cells"].insert(2, added)
    assert hw.grade({"a": hw.run(notebook, added)}, tmp_path)[ZOE]["q1"] == mark


def test_a_notebook_with_no_answers_has_no_total_and_gets_no_solutions(hw, tmp_path):
    cleared = writing(hw.solved(ROSS), "Base rates.")
    for each in cleared["cells"]:
        each["outputs"] = []
    files = {"a": hw.blank(ZOE), "b": hw.run(hw.blank(ANN)), "c": cleared}
    graded = hw.grade(files, tmp_path)
    assert graded.outcome(ZOE) == graded.outcome(ANN) == ("", "unsaved")
    assert graded.outcome(ROSS) == ("", "unsaved, not run, written marks pending")
    assert graded.outcome(WANG) == ("", "missing")
    assert graded.tells(ZOE, "a has no recorded answers")
    assert graded.tells(ROSS, "questions 1, 2, 3 and 4 was filled in")
    assert graded.tells(WANG, "No file")
    assert not any("Solution" in graded.feedback(student) for student in graded)


def test_one_cell_that_was_not_run_is_named(hw, tmp_path):
    unrun, edited = hw.solved(ZOE), hw.solved(ANN)
    cell(unrun, 2)["outputs"] = []
    cell(edited, 1)["source"] = "hand_in(1, 0.5)"
    filled_later = hw.answering(ROSS, q1="...")
    cell(filled_later, 1)["source"] = "hand_in(1, 0.5)"
    files = {"a": unrun, "b": edited, "c": filled_later}
    graded = hw.grade(files | {"d": hw.answering(WANG, q1="1 / 0")}, tmp_path)
    assert graded.outcome(ZOE) == graded.outcome(ROSS) == ("6", "graded, not run")
    assert graded.outcome(ANN) == ("8", "graded, edited after running")
    assert graded.tells(ZOE, "question 2 was filled in")
    assert graded.tells(ANN, "question 1 was edited")
    assert graded.tells(WANG, "question 1 ended in an error")
    assert "was not run" in graded.feedback(ZOE)


def test_magics_and_spacing_are_no_edit(hw, tmp_path):
    notebook = hw.solved(ZOE)
    first = cell(notebook, 1)
    first["source"] = "%precision\n" + "".join(first["source"])
    hw.run(notebook, first)
    first["source"] = first["source"].replace("\n", " \r\n")
    assert hw.grade({"a": notebook}, tmp_path).outcome(ZOE) == ("8", "graded")


def test_no_field_of_a_record_is_trusted(hw):
    sound = hw.solved(ZOE)
    junk = [None, True, "<script>\ud800", 10**400, float("nan"), [[]], {"a": 1}]
    files = {}
    for field in (
        "version",
        "assignment",
        "copy",
        "question",
        "value",
        "fault",
        "time",
    ):
        for n, value in enumerate(junk):
            files[field, n] = notebook = copy.deepcopy(sound)
            for number in (1, 2, 3, 4):
                data = cell(notebook, number)["outputs"][0]["data"]
                record = json.loads(html.unescape(data["text/html"].split('"')[1]))
                forged = html.escape(json.dumps(record | {field: value}))
                data["text/html"] = f'<p data-given-that="{forged}">'

    for case, notebook in files.items():
        read = read_submission(
            File(("a",), json.dumps(notebook).encode()), hw.assignment
        )
        result = mark_student(hw.assignment, hw.assignment.students[0], Pile(read))
        assert not result.total and result.status not in ("", "graded"), case
        assert b"<script" not in feedback_page(hw.assignment, result)


def test_anothers_records_and_numbers_are_noted_but_not_to_the_student(hw, tmp_path):
    pasted = hw.solved(ZOE)
    cell(pasted, 1).update(cell(hw.solved(ANN), 1))
    anns = {f"q{n}": hw.question(ANN, n).right for n in (1, 2)}
    files = {"a": pasted, "b": hw.answering(ROSS, **anns)}
    files["c"] = hw.answering(WANG, q1=anns["q1"], q2=hw.question(ZOE, 2).right)
    graded = hw.grade(files, tmp_path)
    assert graded.outcome(ZOE) == ("6", "graded, possibly copied")
    assert graded.tells(ZOE, "cells from the copy made for Lee, Ann (0102)")
    assert graded.outcome(ROSS) == ("4", "graded, possibly copied")
    assert graded.tells(
        ROSS, "1 and 2 are wrong for this student, and are right for Lee"
    )
    assert graded.outcome(WANG) == ("4", "graded")
    assert graded.outcome(ANN) == ("", "missing")
    for student in ZOE, ROSS:
        assert not re.search("cop[yi]|Lee, Ann|another", graded.feedback(student))


def test_the_tables_are_fit_to_import_and_words_stay_text(hw, tmp_path):
    words = '@SUM(A1);=2+2\n<img src=x> "so"'
    files = {"=cmd<i>.pdf": b"%PDF", "a": writing(hw.solved(ANN), words)}
    graded = hw.grade(files | {"b": hw.solved(ZOE), "c": hw.solved(WANG)}, tmp_path)
    heading = "id,name,q1,q2,q3,q4,q5,total,status,notes,Student,SIS User ID,SIS Login"
    assert (tmp_path / "marks.csv").read_text("utf-8").startswith(f"\ufeff{heading}")
    assert graded[WANG]["name"] == "'=1+1, <b>王伟</b>"
    assert "pending" in graded[ANN]["status"]  # So Canvas does not get her total yet.
    assert (tmp_path / "marks-canvas.csv").read_text("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework: reading a test",
        "Points Possible,,,,,10",
        '"Abara, Zoë",0101,S1,zabara,A,8',
        '"\'=1+1, <b>王伟</b>",0104,S4,wwang,B,8',
    ]
    for table in tmp_path.glob("*.csv"):
        assert not re.search(r'[,;\n]"?[=@]', table.read_text("utf-8"))
    for page in tmp_path.rglob("*.html"):
        assert not re.search("<(b|i|img)[ >]", page.read_text("utf-8"))
    assert '<img src=x> "so"' in graded.feedback(ANN)
    assert "<b>王伟</b>" in graded.report


def test_what_the_instructor_edited_or_made_is_never_overwritten(hw, tmp_path):
    graded = hw.grade({"a": hw.solved(ZOE)}, tmp_path)
    page, table = next(tmp_path.glob("*/Abara*.html")), tmp_path / "marks.csv"
    page.write_text("See me.")
    graded = hw.grade({"b": hw.solved(ANN)}, tmp_path)
    assert graded[ANN]["total"] == "8" and page.name in graded.said
    table.write_text("my own marks")
    with pytest.raises(CourseError, match=r"(?s)Rename or move.*marks\.csv"):
        hw.grade({"c": hw.solved(ROSS)}, tmp_path)
    assert (page.read_text(), table.read_text()) == ("See me.", "my own marks")
    assert "No mark yet" in graded.feedback(ROSS)


def test_another_assignments_marks_are_kept(hw, tmp_path, kernel):
    spec = tmp_path / "next.yml"
    spec.write_text(SPEC.read_text("utf-8").replace("a test", "again"), "utf-8")
    later = Class(tmp_path / "next", kernel, spec=spec)
    graded = later.grade({"leeann_0102_9_hw.ipynb": hw.solved(ANN)}, tmp_path)
    assert graded.outcome(ANN) == ("", "wrong assignment")
    assert graded.tells(ANN, "headed “Homework: reading a test")
    with pytest.raises(CourseError, match="another assignment's marks"):
        hw.grade({}, tmp_path)


def test_paper_and_quizzes_are_refused(hw, tmp_path):
    paper = copy.copy(hw)
    paper.folder, kept = tmp_path, copy.copy(hw.assignment)
    kept.form = "pdf"
    (tmp_path / "private").mkdir()
    (tmp_path / "private/assignment.json").write_bytes(kept.content())
    with pytest.raises(CourseError, match="--as pdf, and only notebooks"):
        paper.grade({"a": b""}, tmp_path)
