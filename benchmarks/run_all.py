"""Each notebook with its solutions, from its first cell to its last."""

import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient

from benchmarks.timing import command_seconds, heading, row, show
from coursebuild.course import ROOT


def seconds(path: Path) -> tuple[float, float]:
    """To start a kernel, as opening a notebook does, and then to run the cells."""
    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, shutdown_kernel="immediate")
    opened = time.perf_counter()
    with client.setup_kernel(cwd=path.parent):
        ready = time.perf_counter()
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)
        return ready - opened, time.perf_counter() - ready


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        export = sys.executable, "-m", "coursebuild", "notebooks", folder, "--solutions"
        command_seconds(*export, cwd=ROOT)
        heading("Notebook, with solutions", "Starting its kernel", "Run All")
        for path in sorted(Path(folder).glob("[0-9][0-9]-*.ipynb")):
            runs = [seconds(path) for _ in range(3)]
            row(path.stem, *map(show, np.median(runs, axis=0)))
