import shutil

import pytest

from commands.conftest import book  # noqa: F401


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
