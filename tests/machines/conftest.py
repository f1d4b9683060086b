import contextlib
import functools
import subprocess

import pytest
from nbformat import read
from uv import find_uv_bin

from coursebuild.outputs.notebooks import course_files, notebook_names
from coursebuild.source import read_pages
from kernels import open_kernel
from pages import SEED_LINE


@pytest.fixture(scope="session")
def solved(tmp_path_factory):
    """With the hidden cells too, since a quick question's check is in one."""
    pages = read_pages()
    for cell in (cell for page in pages for cell in page.code):
        cell.tags = [tag for tag in cell.tags if tag != "remove-cell"]
        # Other versions draw otherwise anyway, so this run is also the fifth seed's.
        cell.source = SEED_LINE.sub("seed = 4", cell.source)
    folder = tmp_path_factory.mktemp("solved")
    for name, content in course_files(pages, solutions=True, released=None).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="session")
def uv():
    def run(*arguments):
        command = [find_uv_bin(), "--quiet", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def run_all(solved, tmp_path_factory):
    """A solved notebook's code cells, after another Python has run every one."""

    @functools.cache
    def kernel_of(python):
        scratch = tmp_path_factory.mktemp("kernel")
        settings = {"JAX_ENABLE_COMPILATION_CACHE": "false"}
        kernel = stack.enter_context(open_kernel(scratch, python, solved, **settings))
        kernel.run("__import__('gc').set_threshold(100_000)")  # as the build's do
        return kernel

    def run(page, python):
        notebook = read(solved / notebook_names()[page.name], as_version=4)
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        kernel_of(python).forget()
        for cell in cells:
            cell.outputs = kernel_of(python).run(cell.source)
        return cells

    with contextlib.ExitStack() as stack:
        yield run
