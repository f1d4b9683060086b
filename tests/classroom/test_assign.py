import json
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import count

import nbformat
import pytest
from markdown_it import MarkdownIt

from coursebuild.classroom.assign import assign
from coursebuild.classroom.assignment import load_assignment
from coursebuild.classroom.forms.notebook import files
from coursebuild.classroom.listing import list_problems
from coursebuild.course import ROOT, CourseError
from utils.problems.bank import find_problem

HOMEWORK = (ROOT / "examples/homework.yml").read_text("utf-8")
ROSTER = "id,name\n1,One\n3,Three\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / name)
    keys = count()
    monkeypatch.setattr("secrets.token_hex", lambda: f"key {next(keys)}")

    def run(spec=HOMEWORK, roster=ROSTER, out="out", form="notebook"):
        (tmp_path / "spec.yml").write_text(spec, "utf-8")
        (tmp_path / "roster.csv").write_text(roster, "utf-8")
        assign(tmp_path / "spec.yml", tmp_path / "roster.csv", tmp_path / out, form)
        paths = (tmp_path / out / "students").iterdir()
        return {path.name: path.read_bytes() for path in paths}

    return run


def with_other_answers(question):
    code = question.code and f"{question.signature}\n    return 7"
    other = dict.fromkeys(question.right, 7.0) if question.kind == "table" else 7
    return replace(
        question, right=other, mistakes=[], solution="", settings={}, code=code
    )


def test_a_notebook_would_be_the_same_with_any_other_answers(run, tmp_path):
    handed_out, kept = run(), load_assignment(tmp_path / "out")
    assert kept.copies["1"] != kept.copies["3"]
    before = files(kept)
    for copy in kept.copies.values():
        copy[:4] = map(with_other_answers, copy[:4])
    after = files(kept)
    for name, content in handed_out.items():
        nbformat.validate(json.loads(content))
        assert kept.secret.encode() not in content and b"utils" not in content
        assert after[f"students/{name}"] == content
        assert after[f"private/solved/{name}"] != before[f"private/solved/{name}"]


def test_git_is_offered_nothing_of_a_class(run, tmp_path):
    def offered():
        command = ["git", "status", "--porcelain", "--untracked-files=all"]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    run()
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    assert "out/students/" in offered() and "out/private/" not in offered()
    shutil.copy(ROOT / ".gitignore", tmp_path)
    assert offered() == "?? .gitignore\n"


def test_nobodys_numbers_change(run, tmp_path, monkeypatch):
    first = run()
    assert run() == first
    late = run(roster="id,name\n2,Late\n3,Three\n1,One\n")
    assert first.items() < late.items() and len(late) == 3
    assert run(roster="id,name\n2,Late\n") == late
    shutil.rmtree(tmp_path / "out")
    assert run(roster=ROSTER + "2,Late\n") == late
    # Nor when the bank changes, or the folder moves to a machine with another key.
    monkeypatch.setitem(find_problem("cracked-weld").values, "base", [0.2])
    shutil.rmtree(tmp_path / "given-that")
    assert run() == late
    assert run(out="another")["One-1.ipynb"] != first["One-1.ipynb"]


def test_homework_is_never_a_version_that_the_site_has_solved():
    problem = find_problem("cracked-weld")
    drawn = {problem.draw(str(seed)).wording for seed in range(200)}
    assert not drawn & {question.wording for question in problem.practice}


def test_names_stay_text_and_get_files_of_their_own(run):
    names = ["../../x", "*a* <b>b</b> $c$ [d](e)", "Same", "same", "", "李 雷", "?"]
    ids = ["1", "2", "a/b", "a-b", "5", "6", "#"]
    rows = "".join(f"{x},{name}\n" for x, name in zip(ids, names, strict=True))
    written = run(roster=f"id,name\n{rows}")
    assert len({name.casefold() for name in written}) == len(names)
    assert all(re.fullmatch(r"[\w-]+\.ipynb", name) for name in written)
    opening = "".join(
        json.loads(written["a-b-b-b-c-d-e-2.ipynb"])["cells"][0]["source"]
    )
    assert "*a* &lt;b&gt;b&lt;/b&gt; $c$ [d](e)" in MarkdownIt().render(opening)


def test_nothing_of_the_instructors_is_overwritten(run, tmp_path, capsys):
    edited = run()["One-1.ipynb"].replace(b"yours alone", b"yours")
    (tmp_path / "out/students/One-1.ipynb").write_bytes(edited)
    assert run(HOMEWORK.replace("points: 3", "points: 0"))["One-1.ipynb"] == edited
    assert "You have edited" in capsys.readouterr().out
    assert load_assignment(tmp_path / "out").items[3].points == 0
    (tmp_path / "out/students/Late-2.ipynb").write_text("mine")
    with pytest.raises(CourseError, match="in the way"):
        run(roster=ROSTER + "2,Late\n")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"spec": HOMEWORK.replace("  - worth-a-soil-test\n", "")}, "other problems"),
        ({"form": "pdf"}, "made --as notebook"),
        ({"roster": ROSTER.replace("3,", "03,")}, "Three had the id 3"),
    ],
)
def test_a_change_that_would_spoil_grading_is_refused(run, tmp_path, change, cause):
    run()
    before = (tmp_path / "out/private/assignment.json").read_bytes()
    with pytest.raises(CourseError, match=cause):
        run(**change)
    assert (tmp_path / "out/private/assignment.json").read_bytes() == before


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "must be lines such as"),
        ("title: A: B", "line 1"),
        ("title: 3\nproblems: [cracked-weld]", "Put it in quotes"),
        ("problems: [cracked-weld]", "needs a title"),
        ("title: A\nproblem: [cracked-weld]", "Did you mean 'problems'"),
        ("title: A\nproblems: [craked-weld]", "Did you mean 'cracked-weld'"),
        ("title: A\nproblems: [{name: cracked-weld, points: two}]", "must be a number"),
        ("title: A\nproblems: [{points: 2}]", "either a name or"),
        ("version: 2\ntitle: A\nproblems: [cracked-weld]", "newer version"),
        ("title: A\nprivate_problems: mine\nproblems: [x]", "no folder of problems"),
    ],
)
def test_a_faulty_spec_is_refused_and_writes_nothing(run, tmp_path, spec, cause):
    with pytest.raises(CourseError, match=cause):
        run(spec)
    assert not (tmp_path / "out").exists()


def test_the_manuals_private_problem_can_be_set(run, tmp_path, capsys):
    manual = (ROOT / "docs/problems.md").read_text("utf-8")
    code = re.search(r"(?s)```python\n(.*?)```", manual)[1]
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/raffles.py").write_text(code, "utf-8")
    list_problems(str(tmp_path / "mine"))
    assert capsys.readouterr().out.startswith("two-raffles ")
    spec = "title: A\nprivate_problems: mine\nproblems: [two-raffles, two-raffles]"
    run(spec)
    for first, second in load_assignment(tmp_path / "out").copies.values():
        a, b = map(float, re.findall(r"0\.\d+", first.wording))
        assert first.right == pytest.approx(a + b - a * b)
        assert first.wording != second.wording

    (tmp_path / "mine/raffles.py").write_text(code.replace("1 - neither", "1 / 0"))
    with pytest.raises(CourseError, match="two-raffles fails with .*ZeroDivision"):
        run(spec, out="broken")
