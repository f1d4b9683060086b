"""A kernel that runs page after page, so that imports and compiling are paid once.

The site's build and nbval give each page a fresh kernel. Every other run uses these.
"""

import contextlib
import os
import subprocess
import sys

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager
from nbformat.v4 import output_from_msg

from coursebuild.running.execution import (
    CELL_SECONDS,
    PRELUDE,
    fault_in,
    kernel_environment,
)

SHOWN = {"stream", "display_data", "execute_result", "error"}
NO_PICTURES = 'get_ipython().display_formatter.active_types = ["text/plain"]'


class Kernel:
    def __init__(self, client):
        self.client = client

    def run(self, source):
        outputs = []

        def keep(message):
            if message["msg_type"] in SHOWN:
                outputs.append(output_from_msg(message))

        self.client.execute_interactive(
            source, output_hook=keep, stop_on_error=False, timeout=CELL_SECONDS
        )
        return outputs

    def forget(self):
        # A reset searches for garbage, which takes a second once JAX is loaded.
        self.run("__import__('gc').freeze()\n%reset -f\n__import__('gc').unfreeze()")

    def texts(self, page, cells):
        """What each cell shows. An error or a warning raises, and names its line."""
        self.forget()
        self.run(NO_PICTURES)
        shown = []
        for cell in cells:
            outputs = self.run(cell.source)
            if fault := fault_in(cell, outputs):
                raise page.error(cell.line, fault)
            shown.append("".join(map(text_of, outputs)))
        return shown


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


@contextlib.contextmanager
def open_kernel(scratch, python=sys.executable, cwd=None, **settings):
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager = type(
        "Manager", (KernelManager,), {"kernel_spec": KernelSpec(argv=argv)}
    )()
    settings = os.environ | kernel_environment(scratch) | settings
    manager.start_kernel(cwd=cwd, env=settings, stderr=subprocess.DEVNULL)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(60)
        yield Kernel(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@contextlib.contextmanager
def open_course_kernel(scratch):
    with open_kernel(scratch) as kernel:
        kernel.run(PRELUDE)
        yield kernel
