"""The commands, in courses of three sizes, beside a stock Jupyter Book."""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import reading
from benchmarks.courses import Course
from benchmarks.timing import command_seconds, heading, row, show

JUPYTER_BOOK = Path(sys.executable).with_name("jupyter-book")


def verdicts(path: Path) -> list[str]:
    """What `check` printed, in a notebook or in our own record of a run."""
    return re.findall(r'(?<="|\\)n?(Right\.[^"\\]*)', path.read_text("utf-8"))


def race(course: Course, stock: Path) -> dict[str, str]:
    command_seconds(sys.executable, "-m", "benchmarks.stock", stock, cwd=course.folder)
    ours, theirs = [], []
    # By turns, because a shared machine's pace drifts over minutes.
    for _ in range(3):
        for folder in course.folder, stock:
            shutil.rmtree(folder / "_build", ignore_errors=True)
        ours.append(course.seconds("build"))
        theirs.append(command_seconds(JUPYTER_BOOK, "build", stock))
    for run in course.folder.glob("_build/.runs/*.json"):
        executed = stock / f"_build/jupyter_execute/chapters/{run.stem}.ipynb"
        if verdicts(run) != verdicts(executed):
            raise SystemExit(f"The two builds disagree on {run.stem}.")
    ratios = sorted(b / a for a, b in zip(ours, theirs, strict=True))
    return {
        "Cold build": show(median(ours)),
        "Stock Jupyter Book's": show(median(theirs)),
        "Speed-up": f"{median(ratios):.2f}×",
        "The least and greatest speed-up": f"{ratios[0]:.2f}× and {ratios[-1]:.2f}×",
    }


def rebuild(course: Course) -> float:
    course.add_a_sentence()
    return course.seconds("build")


def after_running(course: Course) -> dict[str, str]:
    course.forget_all_but_the_runs()
    times = {"The site, once the chapters have run": course.seconds("build")}
    times["Rebuild after a prose edit"] = median(rebuild(course) for _ in range(3))
    times["The book, once the chapters have run"] = course.seconds("book")
    with tempfile.TemporaryDirectory() as folder:
        times["Exporting the notebooks"] = course.seconds("notebooks", folder)
    return {work: show(seconds) for work, seconds in times.items()}


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        small, whole = (Course(Path(scratch, name)) for name in ("small", "whole"))
        small.keep_at_random(3)
        sizes = {"3 chapters": race(small, Path(scratch, "small stock"))}
        sizes["3 chapters"] |= after_running(small)
        sizes["The course"] = race(whole, stock := Path(scratch, "stock"))
        reading.measure(whole.folder / "_build/html", stock / "_build/html")
        sizes["The course"] |= after_running(whole)
        whole.repeat_the_text(10)
        sizes["Ten times the text"] = after_running(whole)
    print()
    heading("Work", *sizes)
    for work in sizes["The course"]:
        row(work, *(times.get(work, "") for times in sizes.values()))
