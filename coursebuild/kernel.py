"""An IPython extension, loaded before a page's first cell by the build and by nbval."""

import gc
import os
from typing import Any

from matplotlib import pyplot, rcParams
from matplotlib.figure import Figure
from matplotlib_inline.backend_inline import set_matplotlib_formats

from coursebuild.running.figure_data import describe
from utils.datasets import DATA


def load_ipython_extension(shell: Any) -> None:
    gc.set_threshold(100_000)  # Imports and JAX's tracing make many lasting objects.
    os.chdir(DATA.parent)  # so that data/ is where a student's notebook finds it
    shell.run_line_magic("matplotlib", "inline")
    pyplot.uninstall_repl_displayhook()  # It would draw each figure once more, unseen.
    set_matplotlib_formats("svg", metadata={"Date": None, "Creator": None})
    # Text stays text in the SVG, which makes it small. The salt makes it repeatable.
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "given-that"})

    def honour_semicolon(cell: Any) -> None:
        is_quiet = cell.raw_cell.rstrip().endswith(";")
        shell.ast_node_interactivity = "none" if is_quiet else "last_expr"

    # IPython looks for a closing semicolon in its history, which nbval turns off.
    shell.events.register("pre_run_cell", honour_semicolon)
    # nbval compares a figure's plain-text form, so that form carries the data.
    Figure._repr_pretty_ = lambda figure, page, _: page.text(describe(figure))  # type: ignore[attr-defined]
