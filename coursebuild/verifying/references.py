"""The executed notebooks that nbval holds every cell to.

They keep only code and plain-text outputs, so an edit to the prose never touches them.
"""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from coursebuild.course import IS_CHECKOUT, ROOT, CourseError
from coursebuild.running.execution import PRELUDE, run_pages
from coursebuild.running.saved import Outputs
from coursebuild.source import Page, read_pages
from coursebuild.verifying.prose import prose_faults
from coursebuild.verifying.prose.ledger import ledger_entries
from utils.wording import suggest

REFERENCES = ROOT / "tests" / "references"


def accept(chapter: str | None) -> None:
    """Record today's outputs as the right ones, for one page or for all."""
    if not IS_CHECKOUT:
        raise CourseError(
            "The references live in a clone of the course. Run this there."
        )
    named = {page.name: page for page in read_pages()}
    if chapter and Path(chapter).stem not in named:
        raise CourseError(f"There is no chapter {chapter!r}. {suggest(chapter, named)}")
    chosen = [named[Path(chapter).stem]] if chapter else named.values()
    pages = [page for page in chosen if page.code]
    outputs = run_pages(pages)
    REFERENCES.mkdir(exist_ok=True)
    for page in pages:
        _write(
            reference_path(page), nbformat.writes(_reference(page, outputs[page.name]))
        )
        # A line that the outputs do not support is about to be corrected.
        faulty = dict(prose_faults(page, recorded_text(page)))
        entries = (
            f"{w} {n}" for line, w, n in ledger_entries(page) if line not in faulty
        )
        _write(ledger_path(page), "\n".join(entries))
        for line, fault in faulty.items():
            print(f"Still to mend: {page.place(line)}: {fault}")
    for path in list(REFERENCES.glob("*.*")):
        is_dropped = (
            ROOT / "chapters" / f"{path.stem}.md"
        ).exists() and path.stem not in named
        if not (chapter or is_dropped or path.stem in outputs):
            path.unlink()


def _write(path: Path, text: str) -> None:
    content = f"{text}\n".lstrip().encode()
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)
        print(f"Updated {path.relative_to(ROOT)}. Read its diff before you commit.")


def ledger_path(page: Page) -> Path:
    return REFERENCES / f"{page.name}.numbers"


def reference_path(page: Page) -> Path:
    return REFERENCES / f"{page.name}.ipynb"


def recorded_text(page: Page) -> list[str]:
    """What each of the page's cells shows, according to its reference."""
    path = reference_path(page)
    cells = json.loads(path.read_bytes())["cells"][1:] if path.exists() else []
    recorded = [("".join(c["source"]), c["metadata"].get("tags", [])) for c in cells]
    if recorded != [(cell.source, cell.tags) for cell in page.code]:
        raise CourseError(
            f"The code of {page.name} is not the code of its reference. "
            f"If the change is meant, run: given-that accept {page.name}"
        )
    return ["\n".join(map(_text, cell["outputs"])) for cell in cells]


def _text(output: dict[str, Any]) -> str:
    shown = output.get("data", {}).get("text/plain") or output.get("text")
    return "".join(shown or output.get("evalue", ""))


def _reference(page: Page, outputs: list[Outputs]) -> nbformat.NotebookNode:
    cells = [new_code_cell(PRELUDE, metadata={"tags": ["nbval-ignore-output"]})]
    for code, shown in zip(page.code, outputs, strict=True):
        cell = new_code_cell(
            code.source, metadata={"tags": code.tags} if code.tags else {}
        )
        cell.outputs = [nbformat.from_dict(_plain(output)) for output in shown]
        cells.append(cell)
    for cell in cells:
        # nbval compares nothing in a cell without a count. Fixed ones keep diffs small.
        cell.execution_count = 1
        del cell["id"]
    return nbformat.NotebookNode(new_notebook(nbformat_minor=4, cells=cells))


def _plain(output: dict[str, Any]) -> dict[str, Any]:
    fixed = {"metadata": {}, "execution_count": 1, "traceback": []}
    fixed["data"] = {"text/plain": output.get("data", {}).get("text/plain", "")}
    return {key: fixed.get(key, value) for key, value in output.items()}
