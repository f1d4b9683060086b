"""Each page against its reference, which nbval in turn holds to the running code."""

import re
import subprocess
import sys
from itertools import zip_longest

import jupytext
import pytest

from coursebuild.course import ROOT
from coursebuild.source.glossary import GLOSSARY_PAGE
from coursebuild.verifying.prose import prose_faults
from coursebuild.verifying.prose.ledger import changed_numbers
from coursebuild.verifying.references import ledger_path, recorded_text, reference_path
from pages import PAGES

# The sign of a result that rounds to 0 may be that of a processor's last bit.
UNSTEADY = re.compile(
    r"\d\.\d{9,}|(?<!\w)-0\.0+\b| at 0x|<matplotlib|<Axes|site-packages"
)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize(
    "page",
    # The glossary has no cells, so test_glossary.py holds it to the chapters.
    [page for page in PAGES if page.name != GLOSSARY_PAGE],
    ids=lambda page: page.name,
)
def test_every_number_in_the_prose_is_supported(page):
    found = prose_faults(page, recorded_text(page))
    faults = [f"{page.place(line)}: {fault}" for line, fault in found]
    if page.code:
        faults += changed_numbers(page, ledger_path(page).read_text("utf-8"))
    assert not faults, "\n".join(faults)


@each_page
def test_outputs_would_hold_on_another_machine(page):
    for cell, shown in zip(page.code, recorded_text(page), strict=True):
        unsteady = UNSTEADY.search(shown)
        assert not unsteady, f"{page.place(cell.line)} shows {unsteady[0]}"
        assert not re.search("(?i)nbval", cell.source), "No comment may steer nbval."
    for cell, following in zip_longest(page.code, page.code[1:]):
        if "nbval-ignore-output" in cell.tags:
            assert following and "assert " in following.source, page.place(cell.line)


@each_page
def test_jupytext_reads_the_same_cells(page):
    cells = jupytext.read(page.path).cells
    theirs = [cell.source.strip() for cell in cells if cell.cell_type == "code"]
    assert theirs == [cell.source for cell in page.code]


def test_nbval_collects_every_cell():
    command = [sys.executable, "-m", "pytest", "--collect-only", "--quiet"]
    command += ["--numprocesses=0", "--ignore-glob=*.py"]
    listed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    collected = re.findall(r"(?m)^tests/references/(\S+)::", listed)
    expected = [
        reference_path(p).name for p in PAGES if p.code for _ in [None, *p.code]
    ]
    assert collected and sorted(collected) == sorted(expected)
