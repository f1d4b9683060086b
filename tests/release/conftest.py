import shutil
import tarfile
from pathlib import Path

import pytest

from commands.conftest import book  # noqa: F401


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """What version 0.1.0 wrote. record_release.py says how it was made."""
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(Path(__file__).with_name("0.1.0.tar.xz")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # 3.11.4
        archive.extractall(folder)
    return folder


@pytest.fixture
def old_course(release, book):  # noqa: F811
    """The release's chapters, answers and data, under today's code."""
    for theirs, ours in {
        "source": "",
        "given-that/data": "data",
        "given-that/utils/answers": "utils/answers",
    }.items():
        shutil.copytree(release / theirs, book.root / ours, dirs_exist_ok=True)
    return book
