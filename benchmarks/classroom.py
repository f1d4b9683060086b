"""`problems`, `assign` and `grade` as whole commands, for classes of three sizes."""

import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import yaml
from nbclient import NotebookClient
from pypdf import PdfReader

from benchmarks.students import hand_in
from benchmarks.timing import Work, heading, row, show
from coursebuild.classroom.assign import VERSIONS
from coursebuild.classroom.assignment import load_assignment
from coursebuild.course import ROOT
from utils.problems import Problem
from utils.problems.bank import MODULES, problems_of

SMALL, USUAL, LARGE = 12, 120, 1200
DRAWN = 10
KERNELS = 4
GRADING, RIVAL = "`grade`, from a zip", f"A fresh kernel each, scaled from {KERNELS}"

Seconds = tuple[float, float]
"""On the clock, and on the processor for this process and all that it starts."""


def seconds(work: Work) -> Seconds:
    start, spent = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - start, sum(os.times()[:4]) - spent


def command(folder: Path, *words: str | Path) -> Seconds:
    """It has the folder for its settings, and prints to a file there."""
    line = [sys.executable, "-m", "coursebuild", *words]
    settings = os.environ | {"XDG_CONFIG_HOME": str(folder)}
    with (folder / "printed").open("w") as file:
        return seconds(
            lambda: subprocess.run(
                line, cwd=ROOT, env=settings, stdout=file, check=True
            )
        )


def drawn_spec(bank: list[Problem], path: Path) -> Path:
    names = [problem.name for problem in random.Random(0).sample(bank, DRAWN)]
    path.write_text(yaml.safe_dump({"title": "At random", "problems": names}), "utf-8")
    return path


def is_whole(form: str, out: Path, students: int) -> bool:
    files, items = sorted((out / "students").iterdir()), load_assignment(out).items
    if form == "notebook":
        return len(files) == students
    if form == "pdf":
        stacks = [x for x in files if "for-the-printer" in x.name]
        sheets = sum((len(PdfReader(x).pages) + 1) // 2 for x in stacks)
        return sheets >= students == len(files) - len(stacks)
    if form == "moodle":
        asked = ElementTree.parse(files[0]).findall("question[questiontext]")
        questions = [x for x in asked if x.get("type") != "description"]
    else:
        with zipfile.ZipFile(files[0]) as quiz:
            parts = [ElementTree.fromstring(quiz.read(x)) for x in quiz.namelist()]
        questions = [x for part in parts for x in part.findall(".//{*}presentation")]
    return len(questions) == sum(VERSIONS[form] if x.name else 1 for x in items)


def term(folder: Path, students: int, spec: Path, exam: Path) -> dict[str, Seconds]:
    """Sets the spec in every form, and grades the notebooks."""
    (folder / "given-that").mkdir(parents=True)
    (folder / "given-that/key").write_text("The same numbers in every run", "utf-8")
    names = (f"{10000 + n},Student {n:04}\n" for n in range(students))
    (roster := folder / "roster.csv").write_text("id,name\n" + "".join(names), "utf-8")
    times = {}
    for form in "notebook", "pdf", "moodle", "qti":
        options = "--roster", roster, "--out", folder / form, "--as", form
        job = f"`assign --as {form}`"
        times[job] = command(
            folder, "assign", exam if form == "pdf" else spec, *options
        )
        if not is_whole(form, folder / form, students):
            raise SystemExit(f"{job} has left something out.")

    homework, saved = folder / "notebook", folder / "saved"
    earned = hand_in(homework, saved)
    zipped = shutil.make_archive(str(saved), "zip", saved)
    for job, source in ("`grade`, from a folder", saved), (GRADING, Path(zipped)):
        marks = folder / f"from{source.suffix}/marks.csv"
        times[job] = command(folder, "grade", homework, source, "--out", marks)
        with marks.open(encoding="utf-8-sig") as file:
            if {x["id"]: float(x["total"]) for x in csv.DictReader(file)} != earned:
                raise SystemExit("The marks are not those that the class earned.")

    some = [
        NotebookClient(nbformat.read(x, 4)) for x in sorted(saved.iterdir())[:KERNELS]
    ]
    clock, cpu = seconds(lambda: [client.execute() for client in some])
    return times | {RIVAL: (clock * students / KERNELS, cpu * students / KERNELS)}


def both(times: Seconds) -> str:
    return "{} ({})".format(*map(show, times))


def run() -> None:
    bank = [problem for chapter in MODULES for problem in problems_of(chapter)]
    by_hand = [x for x in bank if not next(x.versions("paper"))[1].needs_computer]
    usual = ROOT / "examples/homework.yml"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        terms = {
            f"{n:,} students": term(folder / str(n), n, usual, usual)
            for n in (SMALL, USUAL, LARGE)
        }
        terms[f"{USUAL}, and {DRAWN} problems at random"] = term(
            folder / "drawn",
            USUAL,
            drawn_spec(bank, folder / "homework.yml"),
            drawn_spec(by_hand, folder / "exam.yml"),
        )
        heading("Time (CPU time)", *terms)
        for job in terms[f"{USUAL} students"]:
            row(job, *(both(times[job]) for times in terms.values()))
        gains = (f"{x[RIVAL][0] / x[GRADING][0]:.0f}×" for x in terms.values())
        row("Speed-up of `grade`", *gains)

        print()
        heading("Listing", "Problems", "Time (CPU time)")
        for words, wanted in [
            (["problems", "bayes-rule"], problems_of("bayes-rule")),
            (["problems"], bank),
        ]:
            times = command(folder, *words)
            lines = (folder / "printed").read_text("utf-8").splitlines()
            if {line.split()[0] for line in lines} != {x.name for x in wanted}:
                raise SystemExit("The list of problems is not the bank's.")
            row(f"`{' '.join(words)}`", len(wanted), both(times))
