"""The zip: the notebooks, and all that a student with no clone needs to run them."""

import io
import re
import zipfile

from coursebuild.course import PACKAGE, ROOT, setting
from coursebuild.folders.fingerprints import fingerprint
from coursebuild.folders.folder import record_of
from coursebuild.folders.students import BLANK, RECORD
from coursebuild.running.saved import PROBLEMS, UTILS

STUDENTS_NEED = (
    "given-that"  # the lock's lines that stop pip on a Python that will not do
    "|ipywidgets|jax|jaxlib|jupyterlab|matplotlib|numpy|numpyro|pandas"
    "|scipy|arviz-base|arviz-stats|xarray|xarray-einstats"
)
# For whatever is not pinned, pip then takes the newest release that needs no compiler.
WHEELS_ONLY = "--only-binary :all:\n"
HOW_TO_START = """\
You need Python 3.11 to 3.14, which are those that the course's JAX is made for.
JAX is not made for Intel Macs or for Windows on Arm (which needs Python 3.12 to
3.14). There, everything runs but the cells that use JAX or NumPyro.

Open a terminal in this folder, and run:

    python3 -m venv .venv
    .venv/bin/python -m pip install -r requirements.txt
    .venv/bin/python -m jupyterlab

On Windows, write py for python3, and .venv\\Scripts\\python for .venv/bin/python.
Next time, only the last line is needed.

Then open 00-set-up.ipynb and choose Run > Run All Cells. Keep the notebooks
beside the folders utils and data, which they use.

To update a folder that you have worked in, never unzip over it: that would
overwrite your work. Close JupyterLab, unzip the new given-that.zip somewhere
else, open a terminal in the new folder, and run:

    python3 -m update PATH/TO/YOUR/OLD/FOLDER

It corrects what you have not edited, keeps what you have, and says which of
those the course has changed. Carry on in your old folder, and delete the new.
"""


def zipped(files: dict[str, bytes]) -> bytes:
    files = files | zip_extras()
    written = {name: fingerprint(name, content) for name, content in files.items()}
    files[RECORD] = record_of(BLANK, written, writing={})
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"given-that/{name}", content)
    return whole.getvalue()


def zip_extras() -> dict[str, bytes]:
    """What the zip holds besides the notebooks and their data."""
    return _what_the_notebooks_need() | {
        f"update/{path.name}": path.read_bytes()
        for path in sorted((PACKAGE / "folders").iterdir())
        if path.suffix in (".py", ".json")
    }


def _what_the_notebooks_need() -> dict[str, bytes]:
    """With its own `utils`, the zip works for a student who has no clone."""
    lock = (ROOT / "requirements.txt").read_text("utf-8")
    pins = re.findall(rf"(?m)^(?:{STUDENTS_NEED})==.*\n", lock)
    return {
        "README.txt": f"{setting('title')}\n\n{HOW_TO_START}".encode(),
        "LICENSE": (ROOT / "LICENSE").read_bytes(),
        "requirements.txt": "".join([WHEELS_ONLY, *pins]).encode(),
    } | {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(UTILS.rglob("*"))
        # The problems are set as homework, and hold their own answers.
        if path.suffix in (".py", ".js", ".css") and PROBLEMS not in path.parents
    }
