"""Runs the pages' code, once for each change to anything that it depends on."""

import asyncio
import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from coursebuild.course import PACKAGE, ROOT
from coursebuild.running.saved import Outputs, SavedRun, installed, state_of_world
from coursebuild.source import Code, Page

PRELUDE = "%load_ext coursebuild.kernel"
LIST_MODULES = """\
from sys import modules, stdout
_ = stdout.write(" ".join(modules))
"""
CELL_SECONDS = 300
# The chapters' programs take far longer to compile than to run. This halves that.
QUICK_COMPILING = (
    "--xla_backend_optimization_level=0 --xla_cpu_use_fusion_emitters=false"
)


class Kernels:
    """Those at work. Ctrl+C reaches neither them nor the threads that wait on them."""

    def __init__(self) -> None:
        self._provisioners: list[Any] = []
        self._is_stopped = False
        self._lock = threading.Lock()

    @contextmanager
    def watching(self, manager: Any) -> Iterator[None]:
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            self._provisioners.append(provisioner := manager.provisioner)
        try:
            yield
        finally:
            with self._lock:
                self._provisioners.remove(provisioner)

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            for provisioner in self._provisioners:
                asyncio.run(provisioner.kill())


def run_pages(pages: Iterable[Page]) -> dict[str, list[Outputs]]:
    """Each page's outputs, cell by cell, under the page's name."""
    world = state_of_world()
    # NumPyro's pages are the slow ones. Starting with them keeps every core busy.
    pages = sorted(pages, key=lambda p: -sum("numpyro" in c.source for c in p.code))
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    kernels = Kernels()
    try:
        runs = {p.name: pool.submit(_outputs, p, world, kernels) for p in pages}
        return {name: run.result() for name, run in runs.items()}
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        kernels.stop()
        pool.shutdown()


def kernel_environment(scratch: Path) -> dict[str, str]:
    """Settings under which a kernel finds our packages, and no personal set-up."""
    return {
        "PYTHONPATH": str(PACKAGE.parent),
        "IPYTHONDIR": str(scratch),
        "OPENBLAS_NUM_THREADS": "1",  # The pages already keep every core busy.
        "JAX_PLATFORMS": "cpu",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        # A JAX that did not know a flag would kill the kernel.
        "XLA_FLAGS": QUICK_COMPILING if _has_locked_jax() else "",
    }


def _has_locked_jax() -> bool:
    lock = (ROOT / "requirements.txt").read_text("utf-8")
    pins = re.findall(r"(?m)^jaxlib==(\S+)", lock)
    return any(f"jaxlib {version}" in installed() for version in pins)


def _outputs(page: Page, world: str, kernels: Kernels) -> list[Outputs]:
    if not page.code:
        return []
    saved = SavedRun(page, world)
    if outputs := saved.load():
        return outputs
    start = time.monotonic()
    *outputs, (imported,) = _execute(page, kernels)
    print(f"Ran {page.name} in {time.monotonic() - start:.0f} s", flush=True)
    saved.save(outputs, imported["text"].split())
    return outputs


def _execute(page: Page, kernels: Kernels) -> list[Outputs]:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError
    from nbformat.v4 import new_code_cell, new_notebook

    cells = [Code(PRELUDE, 1, [], ""), *page.code, Code(LIST_MODULES, 1, [], "")]
    notebook = new_notebook(cells=[new_code_cell(cell.source) for cell in cells])
    # With no folders to search, "python3" can only mean the Python running now.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        manager,
        timeout=CELL_SECONDS,
        allow_errors=True,
        coalesce_streams=True,
        shutdown_kernel="immediate",
    )
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        client.setup_kernel(
            cleanup_kc=True,
            stderr=subprocess.DEVNULL,
            env=os.environ | kernel_environment(Path(scratch)),
        ),
        kernels.watching(manager),
    ):
        for index, cell in enumerate(cells):
            try:
                outputs = client.execute_cell(notebook.cells[index], index).outputs
            except (CellTimeoutError, DeadKernelError) as problem:
                raise page.error(
                    cell.line, f"the cell never ended: {problem}"
                ) from None
            if fault := fault_in(cell, outputs):
                raise page.error(cell.line, fault)
    return [cell.outputs for cell in notebook.cells[1:]]


def fault_in(cell: Code, outputs: Outputs) -> str | None:
    tracebacks = [output["traceback"] for output in outputs if "traceback" in output]
    if "raises-exception" in cell.tags:
        if not tracebacks:
            return "the cell is tagged raises-exception, but raised nothing"
    elif tracebacks:
        uncoloured = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(tracebacks[0]))
        return f"the cell raised an error\n{uncoloured}"
    for output in outputs:
        # On a new machine, the prelude may report that Matplotlib is listing fonts.
        if output.get("name") == "stderr" and cell.source != PRELUDE:
            return f"the cell gave a warning\n{output['text']}"
    return None
