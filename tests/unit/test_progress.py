"""`progress`, on notebooks whose outputs are what `check` really printed."""

import contextlib
import io
import json
import re
import shutil

import pytest

from coursebuild.outputs.notebooks import notebook_names
from coursebuild.outputs.notebooks.convert import Notebook
from pages import PAGES
from utils import check, progress
from utils.checking import Number, find_answer

pytestmark = pytest.mark.needs("rare-disease")
NAME = "08-rare-disease.ipynb"
TASKS = [
    task.name
    for page in PAGES
    for task in page.tasks
    if page.name == "rare-disease" and find_answer(task.name)
]
A, B, C = [x for x in TASKS if isinstance(find_answer(x), Number)][:3] or "abc"


def right(task):
    return f'check("{task}", {find_answer(task).right})'


def wrong(task):
    return f"check('{task}', -7)"


def cell(source, ran=None):
    """As it is saved once `ran`, which by default is its source, has been run."""
    printed, outputs = io.StringIO(), []
    try:
        with contextlib.redirect_stdout(printed):
            exec(source if ran is None else ran, {"check": check})
    except Exception as error:
        outputs.append({"output_type": "error", "ename": type(error).__name__})
    lines = printed.getvalue().splitlines(keepends=True)
    outputs.insert(0, {"output_type": "stream", "name": "stdout", "text": lines})
    return {"cell_type": "code", "source": source, "outputs": outputs}


def save(path, *cells):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": cells}), "utf-8")


@pytest.fixture
def shown(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def shown(*arguments, **options):
        progress(*arguments, **options)
        return capsys.readouterr().out

    return shown


def rows(text):
    found = re.findall(r"(?m)^ ?(\d+|\?) (\S+)((?: +\d+){4})$", text)
    return {f"{n} {name}": [*map(int, counts.split())] for n, name, counts in found}


def row(right, tried):
    return {"8 rare-disease": [right, tried, len(TASKS) - right - tried, len(TASKS)]}


def test_new_notebooks_have_a_row_for_each_chapter_with_nothing_tried(shown, tmp_path):
    names, expected = notebook_names(), {}
    for page in PAGES:
        notebook = Notebook(page, names, False, None)
        (tmp_path / names[page.name]).write_bytes(notebook.content())
        count = sum(bool(find_answer(task.name)) for task in page.tasks)
        if page.entry.number and count:
            expected[f"{page.entry.number} {page.name}"] = [0, 0, count, count]
    assert list(rows(shown()).items()) == list(expected.items())
    assert "only what has been run and saved" in shown()
    left = shown("rare-disease")
    assert re.findall(r"Not tried +(\S+) +(?:Exercise \d|Quick)", left) == TASKS


def test_a_folder_of_the_release_with_a_renamed_notebook(shown, release, tmp_path):
    shutil.copytree(release / "given-that", tmp_path / "given-that")
    old = tmp_path / "given-that" / NAME
    save(old.with_name("week 4.ipynb"), cell(right(A)))
    old.unlink()
    found = rows(shown("given-that"))
    assert [int(name.split()[0]) for name in found][:9] == [*range(1, 10)]
    assert row(1, 0).items() <= found.items()


@pytest.mark.parametrize(
    ("source", "ran", "counts"),
    [
        ("{right_a}\nprint('and')\n{wrong_b}\n{right_c}", None, (2, 1)),
        ("{right_a}\n{wrong_a}", None, (1, 0)),
        ("check('{a}', ...)\n{wrong_b}", None, (0, 1)),
        ("# {right_a}\n'''\n{right_c}'''\n{wrong_b}", None, (0, 1)),
        ("for x in -7, -8:\n    check(name='{a}', answer=x)", None, (0, 1)),
        ("{right_a}\n1 / 0\n{right_b}\n{right_c}", None, (1, 1)),
        ("x = ...\nundefined\ncheck('{a}', x)", None, (0, 0)),
        ("x = (\n{right_a}", None, (0, 1)),
        ("%matplotlib inline\n{right_a}", "{right_a}", (1, 0)),
        ("{right_a}", "", (0, 0)),
        ("print('Right.')", None, (0, 0)),
    ],
)
def test_verdicts_are_paired_with_checks(shown, tmp_path, source, ran, counts):
    gaps = {"a": A}
    for letter, task in zip("abc", (A, B, C), strict=True):
        gaps |= {f"right_{letter}": right(task), f"wrong_{letter}": wrong(task)}
    save(tmp_path / NAME, cell(source.format(**gaps), ran and ran.format(**gaps)))
    assert rows(shown()) == row(*counts)


def test_a_verdict_that_could_be_either_tasks_is_not_guessed_at(shown, tmp_path):
    save(tmp_path / NAME, cell(f"if 0: {wrong(A)}\n{right(B)}"))
    assert rows(text := shown()) == row(0, 0)
    assert "cannot be told apart" in text and A in text


def test_copies_add_up_and_checkpoints_and_broken_files_do_not(shown, tmp_path):
    save(tmp_path / NAME, cell(wrong(A)), cell(wrong(B)))
    save(tmp_path / "08-rare-disease-Copy1.ipynb", cell(right(A)))
    save(tmp_path / ".ipynb_checkpoints/08-rare-disease.ipynb", cell(right(C)))
    broken = {"cut.ipynb": b'{"cells": [', "list.ipynb": b"[1]", "x.ipynb": b"\x80"}
    for name, content in broken.items():
        (tmp_path / name).write_bytes(content)
    assert rows(text := shown()) == row(1, 1)
    assert all(f"{name} cannot be read" in text for name in broken)

    left = shown(8)
    assert left == shown("Rare disease") == shown(NAME) == shown("8", folder=tmp_path)
    assert A not in left and re.search(f"Not yet +{B}", left)
    assert re.search(rf"Not tried +{C} +\(no saved cell", left)


def test_a_chapter_keeps_its_row_when_its_notebook_is_deleted(shown, tmp_path):
    (tmp_path / ".given-that.json").write_text(json.dumps({"written": {NAME: ""}}))
    assert rows(shown()) == row(0, 0)


def test_a_wrong_chapter_or_folder_is_explained(shown, tmp_path):
    assert "No chapter's notebook" in shown()
    save(tmp_path / NAME)
    with pytest.raises(ValueError, match="Did you mean 'rare-disease'"):
        progress("rare-desease")
    with pytest.raises(ValueError, match="no folder"):
        progress("not/here")
