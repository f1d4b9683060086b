"""The course in a Python that has everything but JAX, as on an Intel Mac."""

import os
import re
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

from coursebuild.course import ROOT
from pages import PAGES
from utils.missing_jax import why_jax_is_missing

REASON = "This needs JAX"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("without-jax")
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not path.name.startswith(("jax", "numpyro")):
            (packages / path.name).symlink_to(path)
    return Path(sysconfig.get_path("scripts", "venv", {"base": folder}), "python")


def output_of(*command):
    settings = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=settings, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("system", "processor", "cause"),
    [
        ("darwin", "x86_64", "not made for Intel Macs"),
        ("win32", "ARM64", "not made for Windows on Arm"),
        ("darwin", "arm64", "pip install jax numpyro"),
        ("linux", "x86_64", "pip install jax numpyro"),
    ],
)
def test_the_reason_is_true_of_the_machine(monkeypatch, system, processor, cause):
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr("platform.machine", lambda: processor)
    assert cause in why_jax_is_missing(ModuleNotFoundError(name="numpyro"))
    assert why_jax_is_missing(ModuleNotFoundError(name="seaborn")) is None


@pytest.mark.parametrize(
    ("name", "skipped"),
    [
        ("monty-hall", {"Act it out in NumPyro", "A host who guesses", "Exercises"}),
    ],
)
@pytest.mark.needs("name")
def test_only_a_chapters_simulation_is_lost(python, run_all, name, skipped):
    (page,) = [page for page in PAGES if page.name == name]
    cells = run_all(page, python)
    failed = [
        (cell, output)
        for cell in cells
        for output in cell.outputs
        if output.output_type == "error"
    ]
    first = failed[0][1]
    assert REASON in first.evalue and REASON in "".join(first.traceback)
    text = page.path.read_text("utf-8")
    assert skipped == {
        re.findall(r"(?m)^## (.*)", text[: text.index(cell.source)])[-1]
        for cell, _ in failed
    }


def test_no_chapters_first_cell_needs_jax():
    for page in PAGES:
        for cell in page.code[:1]:
            assert not re.search("jax|numpyro", cell.source), page.name


@pytest.mark.parametrize("call", ["to_numpyro()", "sample(0, 5)"])
def test_a_helper_says_why_it_cannot_run(python, call):
    code = f"from utils import *; Dist.uniform('x', [0, 1]).{call}"
    assert f"ModuleNotFoundError: {REASON}" in output_of(python, "-c", code)[1]


@pytest.mark.needs("numpyro-distributions")
def test_check_never_blames_an_answer_for_the_lack_of_jax(python):
    code = """
from utils.checking import all_answers, check
for name in all_answers():
    check(name, lambda *arguments: 0.5)
check("first-check", 0.25)
"""
    status, output = output_of(python, "-c", code)
    assert status == 0 and output.splitlines()[-1].startswith("Right."), output
    assert f"No verdict yet. {REASON}" in output and "No module" not in output


def test_the_notebooks_are_written(python, tmp_path):
    status, output = output_of(python, "-m", "coursebuild", "notebooks", tmp_path)
    assert status == 0, output
    assert len(list(tmp_path.glob("*.ipynb"))) == len(PAGES)


@pytest.mark.needs("numpyro-distributions")
def test_running_a_chapter_for_the_site_names_the_line_and_the_reason(python):
    code = """
from coursebuild.running.execution import run_pages
from coursebuild.source import read_pages
run_pages(page for page in read_pages() if page.name == "numpyro-distributions")
"""
    status, output = output_of(python, "-c", code)
    assert status and re.search(r"numpyro-distributions\.md:\d+", output)
    assert REASON in output
