"""`python -m benchmarks.stock DIR`: the course as a stock Jupyter Book, for a rival."""

import shutil
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursebuild.course import ROOT
from coursebuild.outputs.notebooks.convert import KERNEL
from coursebuild.source import Code, cells_of, read_pages

CONFIG = "only_build_toc_files: true\nexecute: {execute_notebooks: force, timeout: 300}"


def make_stock_book(folder: Path) -> None:
    """The same text and the same cells, as ordinary notebooks with stock settings."""
    (folder / "chapters").mkdir(parents=True)
    (folder / "_config.yml").write_text(CONFIG, "utf-8")
    shutil.copy(ROOT / "_toc.yml", folder)
    for page in read_pages():
        cells = [
            new_code_cell(cell.source, metadata={"tags": cell.tags})
            if isinstance(cell, Code)
            else new_markdown_cell(cell.source.replace(".md", ".ipynb"))
            for cell in cells_of(page.parts)
        ]
        notebook = new_notebook(cells=cells, metadata=KERNEL)
        nbformat.write(notebook, folder / "chapters" / f"{page.name}.ipynb")


if __name__ == "__main__":
    make_stock_book(Path(sys.argv[1]))
