"""What MCMC shows must hold for other seeds, as it must on other processors."""

import re
from dataclasses import replace

import pytest

from coursebuild.verifying.references import recorded_text
from pages import PAGES, SEED_LINE

OTHER_SEEDS = [1, 2, 3]  # nbval runs seed 0, and the other machines seed 4.
RUNS_CHAINS = re.compile(r"\b(run_nuts|MCMC)\(")


def code_of(page):
    return "\n".join(cell.source for cell in page.code)


each_page = pytest.mark.parametrize(
    "page",
    [
        page
        for page in PAGES
        if RUNS_CHAINS.search(code_of(page)) or SEED_LINE.search(code_of(page))
    ],
    ids=lambda page: page.name,
)


@each_page
def test_all_randomness_comes_from_one_line(page):
    assert len(SEED_LINE.findall(code_of(page))) == 1
    seeds = re.findall(r"\b(?:key|PRNGKey|default_rng)\((.*?)\)", code_of(page))
    # A hidden cell may go through an interactive's stored runs, which have no MCMC.
    assert set(seeds) - {"run"} == {"seed"}


@each_page
@pytest.mark.parametrize("seed", OTHER_SEEDS)
def test_assertions_checks_and_outputs_hold_with_other_seeds(kernel, page, seed):
    line = f"seed = {seed}"
    cells = [replace(c, source=SEED_LINE.sub(line, c.source)) for c in page.code]
    texts, has_chains = kernel.texts(page, cells), False
    for cell, text, recorded in zip(cells, texts, recorded_text(page), strict=True):
        if 'check("' in cell.source:
            assert re.search(r"(?m)^Right\.", text), f"{page.place(cell.line)}: {text}"
        # Once there are chains, what nbval compares must not depend on their draws.
        has_chains = has_chains or RUNS_CHAINS.search(cell.source)
        if has_chains and "nbval-ignore-output" not in cell.tags:
            assert text.split() == recorded.split(), page.place(cell.line)
