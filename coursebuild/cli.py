"""The `given-that` command. Each action imports what it needs, so help is instant."""

import argparse
import gc
import importlib.metadata
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

from coursebuild.course import (
    BUILD,
    IS_CHECKOUT,
    PACKAGE,
    ROOT,
    CourseError,
    released_solutions,
)
from coursebuild.folders.folder import FolderError


def main() -> int:
    if checkout := _other_checkout():
        # An installed copy would quietly build its own chapters, not the ones here.
        command = [sys.executable, "-P", "-m", "coursebuild", *sys.argv[1:]]
        return _hand_over(command, {"PYTHONPATH": str(checkout)})
    # Two savings, of a second each: a grammar of URLs that jsonschema builds if it can
    # and we never use, and the search for garbage among trees that are all in use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.set_threshold(100_000)
    parser = _parser()
    options, extra = parser.parse_known_args(_arguments())
    if extra and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    try:
        _require_our_utils()
        match options.command:
            case "build":
                return _build(options.out, options.book)
            case "book":
                from coursebuild.outputs.book import write_book

                default = (BUILD if IS_CHECKOUT else Path("_build")) / "given-that.pdf"
                write_book(out := options.out or default)
                print(f"The book is ready: {out.resolve()}")
            case "accept":
                from coursebuild.verifying.references import accept

                accept(options.chapter)
            case "problems":
                from coursebuild.classroom.listing import list_problems

                list_problems(options.chapter)
            case "assign":
                from coursebuild.classroom.assign import assign

                assign(options.spec, options.roster, options.out, options.form)
            case "grade":
                from coursebuild.classroom.grading.grade import grade

                grade(options.folder, options.submissions, options.out)
            case _:
                from coursebuild.outputs.notebooks import export

                released = released_solutions() if options.command == "lab" else None
                export(options.folder, options.solutions, released)
        return _lab(options.folder, extra) if options.command == "lab" else 0
    except (CourseError, FolderError, OSError) as error:
        print(f"given-that: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="given-that", description="A course on conditional probability and Bayes."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="build the site")
    build.add_argument("--out", type=Path, metavar="DIR", help="default: _build/html")
    build.add_argument("--book", action="store_true", help="offer the PDF on it too")
    book = commands.add_parser("book", help="write the whole course as a PDF")
    book.add_argument(
        "--out", type=Path, metavar="FILE", help="default: _build/given-that.pdf"
    )
    notebooks = commands.add_parser("notebooks", help="write notebooks and their data")
    notebooks.add_argument("folder", type=Path, metavar="DIR")
    notebooks.add_argument(
        "--solutions", action="store_true", help="keep the solutions"
    )
    lab = commands.add_parser(
        "lab",
        help="write the notebooks, then open them in JupyterLab",
        epilog="Other options, such as --port 9000, go to JupyterLab.",
    )
    lab.add_argument("folder", type=Path, nargs="?", default="notebooks", metavar="DIR")
    lab.set_defaults(solutions=None)
    accept = commands.add_parser("accept", help="refresh the tests' reference outputs")
    accept.add_argument("chapter", nargs="?", metavar="CHAPTER", help="default: all")
    _add_classroom(commands)
    return parser


def _add_classroom(commands: Any) -> None:
    problems = commands.add_parser("problems", help="list the bank of problems")
    problems.add_argument(
        "chapter",
        nargs="?",
        metavar="CHAPTER",
        help="a name or a number, or a folder of your own problems. default: all",
    )
    assign = commands.add_parser("assign", help="set homework, an exam or a quiz")
    assign.add_argument("spec", type=Path, metavar="SPEC")
    assign.add_argument("--roster", type=Path, metavar="CSV", help="a quiz needs none")
    assign.add_argument("--out", type=Path, metavar="DIR", required=True)
    assign.add_argument(
        "--as",
        dest="form",
        choices=["notebook", "pdf", "moodle", "qti"],
        default="notebook",
    )
    grade = commands.add_parser("grade", help="mark the notebooks that were handed in")
    grade.add_argument("folder", type=Path, metavar="DIR", help="what assign wrote")
    grade.add_argument(
        "submissions",
        type=Path,
        metavar="SUBMISSIONS",
        help="a folder, an LMS's zip or one notebook, with all that was handed in",
    )
    grade.add_argument(
        "--out",
        type=Path,
        metavar="CSV",
        required=True,
        help="the marks. Feedback, a report and any written answers go beside it",
    )


def _arguments() -> list[str]:
    """Joins JupyterLab's options to their values, which would be taken for DIR."""
    words = sys.argv[1:]
    if words[:1] != ["lab"] or len(words) < 3:
        return words
    from jupyterlab.labapp import LabApp

    joined = words[:1]
    for word in words[1:]:
        option = joined[-1].lstrip("-") if joined[-1].startswith("-") else ""
        takes_value = option in LabApp.aliases or ("." in option and "=" not in option)
        if takes_value and not word.startswith("-"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _other_checkout() -> Path | None:
    here = Path.cwd().resolve()
    is_checkout = (here / "_toc.yml").is_file() and (
        here / "coursebuild/cli.py"
    ).is_file()
    is_other = is_checkout and (here / "coursebuild").resolve() != PACKAGE
    return here if is_other else None


def _require_our_utils() -> None:
    # Ours sits beside this package, and goes first so that no namesake can hide it.
    sys.path.insert(0, str(PACKAGE.parent))
    if not hasattr(importlib.import_module("utils"), "use_course_style"):
        raise CourseError(
            "Another package called utils has overwritten the course's. Run "
            "`pip uninstall utils`, then install the course again."
        )


def _build(out: Path | None, with_book: bool) -> int:
    version = importlib.metadata.version("jupyter-book")
    if not version.startswith("1."):
        raise CourseError(
            f"The course needs Jupyter Book 1, and this is {version}. "
            'Run: pip install "jupyter-book>=1.0.4,<2"'
        )
    from jupyter_book.sphinx import build_sphinx

    from coursebuild.outputs.site.publish import open_site, publish, workshop

    site = BUILD / "html"
    default = site if IS_CHECKOUT else Path("_build/html")
    out = out or default
    folder = open_site(out, last_build=site)
    folder.require_writable()
    print("Building the site. Chapters whose code or data has changed are run first.")
    failure = build_sphinx(
        ROOT,
        site,
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides={
            "latex_individualpages": False,
            "offers_book": with_book,
        },
        quiet=True,
    )
    if isinstance(failure, KeyboardInterrupt):
        raise failure
    if failure:
        raise CourseError("The build failed, for the reason above.")
    if out.resolve() != site.resolve():
        publish(workshop(site), folder, is_default=out.resolve() == default.resolve())
    print(f"The site is ready: {(out / 'index.html').resolve().as_uri()}")
    return 0


def _lab(folder: Path, options: list[str]) -> int:
    print("Starting JupyterLab. Stop it with Ctrl+C.", flush=True)
    # Both settings make sure of our kernel and our utils, whatever else the user has.
    settings = {"JUPYTER_PREFER_ENV_PATH": "1", "PYTHONPATH": str(PACKAGE.parent)}
    command = [sys.executable, "-m", "jupyterlab", *options]
    os.chdir(folder)
    return _hand_over(command, settings)


def _hand_over(command: list[str], settings: dict[str, str]) -> int:
    """Ctrl+C is the other program's to handle, or it could not stop its kernels."""
    if os.name == "posix":
        os.execve(command[0], command, os.environ | settings)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=os.environ | settings)
