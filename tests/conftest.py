import os
import subprocess
import sys
import tarfile

import pytest
from hypothesis import settings

from coursebuild.course import BUILD, ROOT
from coursebuild.running.execution import kernel_environment
from kernels import open_course_kernel
from nbval_runs import pytest_runtest_call  # noqa: F401
from pages import PAGES

settings.register_profile(
    "course", derandomize=True, max_examples=60, deadline=None, database=None
)
settings.load_profile("course")


# The tests run each chapter several times, and JAX need compile its code only once.
# With a size, JAX locks the folder, so that nobody reads half a file. It then reads the
# whole folder at each write, so we keep only what was slow to compile. Each Python
# compresses it in its own way.
os.environ |= {
    "JAX_COMPILATION_CACHE_DIR": str(BUILD / ".jax" / sys.implementation.cache_tag),
    "JAX_COMPILATION_CACHE_MAX_SIZE": str(10**9),
    "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0.04",
}

# These run inside a chapter's kernel.
collect_ignore = ["course/mutation"]
collect_ignore += ["problems/routes"]  # They are loaded by name.

IN_THE_COURSE = {x.name for page in PAGES for x in [page, *page.tasks]}


def needs(item):
    """An instructor may drop any chapter, and the tests that use it go with it."""
    values = item.callspec.params if hasattr(item, "callspec") else {}
    named = {values.get(x, x) for mark in item.iter_markers("needs") for x in mark.args}
    return {item.path.stem} if item.path.suffix == ".ipynb" else named


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if needs(item) <= IN_THE_COURSE]
    for item in items:
        # A notebook's cells share a kernel, and the site is built by one worker.
        uses_site = "site" in getattr(item, "fixturenames", [])
        item.add_marker(
            pytest.mark.xdist_group("site" if uses_site else item.path.stem)
        )
    # The site is built from what nbval has run.
    items.sort(key=lambda item: item.path.suffix != ".ipynb")


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb":
        # Every output has a plain-text form, and that of a figure lists its data.
        collector.skip_compare += ("text/html", "image/svg+xml")
        os.environ.update(kernel_environment(BUILD / ".ipython"))
        (BUILD / ".ipython").mkdir(parents=True, exist_ok=True)


@pytest.fixture(scope="session")
def kernel(tmp_path_factory):
    with open_course_kernel(tmp_path_factory.mktemp("kernel")) as kernel:
        yield kernel


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """What version 0.1.0 wrote. release/record_release.py says how it was made."""
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(ROOT / "tests/release/0.1.0.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from 3.11.4
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="session")
def site():
    subprocess.run([sys.executable, "-m", "coursebuild", "build"], cwd=ROOT, check=True)
    return BUILD / "html"
