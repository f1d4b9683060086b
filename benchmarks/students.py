"""A class that does its homework, so that there is something to grade."""

import json
import random
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from coursebuild.classroom.assignment import load_assignment


def hand_in(homework: Path, folder: Path) -> dict[str, float]:
    """Saves everybody's notebook in the folder, and returns the totals they earned.

    Every third student is out by a factor of their own in all but the choices. That is
    the most work to grade, since it is compared with everybody else's answers.
    """
    folder.mkdir()
    assignment, rng, totals = load_assignment(homework), random.Random(0), {}
    for at, (student, name) in enumerate(assignment.file_names.items()):
        factor = 1 if at % 3 else rng.uniform(0.3, 0.6)
        notebook = json.loads((homework / f"private/solved/{name}.ipynb").read_bytes())
        _run_all([x for x in notebook["cells"] if x["cell_type"] == "code"], factor)
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook, indent=1), "utf-8")
        pairs = zip(assignment.items, assignment.copies[student], strict=True)
        totals[student] = sum(
            item.points
            for item, question in pairs
            if question and (factor == 1 or question.kind == "choice")
        )
    return totals


def _run_all(cells: list[dict[str, Any]], factor: float) -> None:
    """With no kernel, which would take minutes for the largest class."""
    sources: list[str] = []
    shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=sources))

    def display(data: dict[str, str], raw: bool) -> None:
        output = {"output_type": "display_data", "data": data, "metadata": {}}
        cell["outputs"].append(output)

    names: dict[str, Any] = {}
    exec("".join(cells[0]["source"]), names)
    record = names["hand_in"]
    names["hand_in"] = lambda number, answer: record(number, _times(answer, factor))
    with (
        patch("IPython.get_ipython", lambda: shell),
        patch("IPython.display.display", display),
    ):
        for cell in cells[1:]:
            sources.append("".join(cell["source"]))
            exec(sources[-1], names)


def _times(answer: Any, factor: float) -> Any:
    if factor == 1 or isinstance(answer, str):
        return answer
    if isinstance(answer, dict):
        return {label: _times(x, factor) for label, x in answer.items()}
    if callable(answer):
        return lambda *case: _times(answer(*case), factor)
    return (answer or 1) * factor
