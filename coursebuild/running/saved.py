"""A page's outputs, kept until something that they depend on changes."""

import hashlib
import importlib.metadata
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from coursebuild.course import BUILD, PACKAGE, ROOT
from coursebuild.folders.folder import write_whole
from coursebuild.source import Page

Outputs = list[dict[str, Any]]

UTILS = PACKAGE.parent / "utils"
ANSWERS, PROBLEMS = UTILS / "answers", UTILS / "problems"


class SavedRun:
    """Make one before the page runs, so that an edit during the run outdates it."""

    def __init__(self, page: Page, world: str) -> None:
        inputs = json.dumps([world, [(cell.source, cell.tags) for cell in page.code]])
        self._key = hashlib.sha256(inputs.encode()).hexdigest()
        self._answers = {x.stem: digest_of([x]) for x in ANSWERS.glob("[a-z]*.py")}
        self._path = BUILD / ".runs" / f"{page.name}.json"

    def load(self) -> list[Outputs] | None:
        with suppress(FileNotFoundError, ValueError):
            run = json.loads(self._path.read_bytes())
            is_same = run["key"] == self._key
            if is_same and run["answers"].items() <= self._answers.items():
                return list(run["outputs"])
        return None

    def save(self, outputs: list[Outputs], modules: list[str]) -> None:
        """A page depends on the modules of answers that it imported, and no others."""
        used = {
            name: digest
            for name, digest in self._answers.items()
            if f"utils.answers.{name}" in modules
        }
        run = {"key": self._key, "answers": used, "outputs": outputs}
        write_whole(self._path, json.dumps(run).encode())


def digest_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(os.fsencode(path) + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()


@cache
def installed() -> list[str]:
    """The versions of Python and of every package."""
    packages = {f"{d.name} {d.version}" for d in importlib.metadata.distributions()}
    return [sys.version, *sorted(packages)]


def state_of_world() -> str:
    """Everything besides its own code that a page's outputs could depend on."""
    files = [
        *{*UTILS.rglob("*")} - {*ANSWERS.glob("[a-z]*.py"), *PROBLEMS.rglob("*")},
        *(ROOT / "data").rglob("*"),
        *(PACKAGE / "running" / name for name in ("execution.py", "figure_data.py")),
        PACKAGE / "kernel.py",
        Path(__file__),
        ROOT / "requirements.txt",
    ]
    return json.dumps([digest_of(files), installed()])
