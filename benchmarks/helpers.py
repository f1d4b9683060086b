"""The helpers that have no peer, at a usual size and at ten times that."""

import io
import math
import tempfile
import timeit
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import jax
import nbformat
import numpy as np
import numpyro
import pandas as pd
from nbformat.v4 import new_code_cell, new_notebook, new_output
from numpyro.distributions import Normal

from benchmarks import verbs
from benchmarks.timing import Work, best_seconds, heading, peak_megabytes, row, show
from benchmarks.verbs import Job
from utils import (
    Conditional,
    Crowd,
    Dist,
    Picture,
    check,
    convert_day_of_week_to_int,
    diagnose,
    explore,
    explore_network,
    play_monty_hall,
    play_simulation,
    progress,
    run_nuts,
    sketch_prior,
)
from utils.checking import Table, all_answers, tasks_by_chapter
from utils.codes import DAYS


def saying(words: str, work: Work, times: int = 1) -> Job:
    def printed() -> str:
        with redirect_stdout(io.StringIO()) as text:
            work()
        return text.getvalue()

    return printed, lambda text: " ".join(text.split()).count(words) == times


def showing(words: str, work: Work) -> Job:
    return lambda: work()._repr_html_(), lambda page: words in page


def save_notebooks(folder: Path, copies: int) -> int:
    """A notebook for each chapter, with a figure and a verdict for each task."""
    said = new_output("stream", name="stdout", text="Right.\n")
    figure = new_output("display_data", {"image/png": "A" * 20_000})
    chapters = tasks_by_chapter()
    for number, (chapter, tasks) in enumerate(chapters.items(), start=1):
        cells = [
            new_code_cell(f'check("{x}", 1)', outputs=[figure, said]) for x in tasks
        ]
        text = nbformat.writes(new_notebook(cells=cells))
        for copy in range(copies):
            name = f"{number:02}-{chapter}{f' ({copy})' * bool(copy)}.ipynb"
            (folder / name).write_text(text, "utf-8")
    return sum(map(len, chapters.values()))


def checks(scale: int, folder: Path) -> dict[str, Job]:
    rates = np.linspace(0, 1, 100 * scale + 1)
    table = Table(Dist.from_weights("rate", rates, (1 - rates) ** 8), ({}, "empty"))
    function, tasks = "eating-the-evidence", save_notebooks(folder, scale)
    solution = all_answers()[function].right
    days = pd.Series(DAYS * 1000 * scale)

    def checking(words: str, name: str, answer: object) -> Job:
        return saying(
            words, lambda: [*map(check, [name] * scale, [answer] * scale)], scale
        )

    return {
        "`check`, 1 wrong number": checking("Not yet", "first-check", -3),
        "`check`, 1 right function": checking("Right", function, solution),
        "`check`, a wrong table of 101 cells": (
            lambda: table.judge(rates),
            lambda verdict: verdict.outcome == "wrong",
        ),
        "`progress`, a notebook for each chapter": saying(
            f"In all {tasks} 0 0", lambda: progress(folder=folder)
        ),
        "`convert_day_of_week_to_int`, 7,000 rows": (
            lambda: convert_day_of_week_to_int(days),
            lambda codes: list(codes) == [*range(7)] * 1000 * scale,
        ),
    }


def interactives(scale: int) -> dict[str, Job]:
    rates, steps = np.linspace(0, 1, 100 * scale + 1), np.arange(1, 200 * scale + 1)
    few, grid = np.linspace(0, 1, 20 * scale + 1), np.linspace(0, 1, 41)
    flat = {"flat": Dist.uniform("rate", grid)}
    data = {f"{n} heads": grid**n for n in range(1, 3 * scale + 1)}
    coin = dict.fromkeys("ABC", {"B": 0.5, "C": 0.5})
    hosts = {f"host {n + 1}": Conditional("Opens", "Prize", coin) for n in range(scale)}
    net = verbs.chain(round(math.log2(256 * scale)))

    def curve(p: float) -> Picture:
        picture = Picture("A curve.", x_label="Rate").line(grid, grid**p)
        return picture.area(grid, grid**p).handle(p, 0.5, "p")

    def tosses(rng: np.random.Generator) -> Picture:
        heads = rng.random(len(steps)) < 0.5
        picture = Picture("The share of heads.", x=(0, len(steps)))
        return picture.line(steps, heads.cumsum() / steps, at=True).tally("Won", heads)

    return {
        "`explore`, 101 settings": showing(
            "0.37", lambda: explore(lambda p: {"yes": p, "no": 1 - p}, p=rates)
        ),
        "`explore` of a `Crowd`, 21 settings": showing(
            "[350,650]",
            lambda: explore(
                lambda p: Crowd({"ill": 1e3 * p, "well": 1e3 * (1 - p)}), p=few
            ),
        ),
        "`explore` of a `Picture`, 21 settings": showing(
            "A curve.", lambda: explore(curve, p=few)
        ),
        "`play_simulation`, 5 runs of 200 steps": showing(
            f",{len(steps)}]", lambda: play_simulation(tosses)
        ),
        "`sketch_prior`, 3 data sets": showing(
            f"{3 * scale} heads", lambda: sketch_prior(flat, data)
        ),
        "`explore_network`, 256 cells (then 2,048)": showing(
            "[0.82,0.18]", lambda: explore_network(net)
        ),
        "`play_monty_hall`, 1 host": showing(
            f"host {scale}", lambda: play_monty_hall(hosts)
        ),
    }


def sampling(scale: int) -> float:
    """The seconds of one run, which include JAX's compiling of the model."""
    ys = np.random.default_rng(0).normal(3, 1, 100 * scale)

    def model(ys: Any) -> None:
        mu = numpyro.sample("mu", Normal(0, 10))
        numpyro.sample("y", Normal(mu, 1), obs=ys)

    def fit() -> None:
        mcmc = run_nuts(model, jax.random.key(0), ys)
        if not verbs.near(ys.mean(), 0.02)(mcmc.get_samples()["mu"].mean()):
            raise SystemExit("`run_nuts` has missed the mean.")
        with redirect_stdout(io.StringIO()):
            diagnose(mcmc)

    return timeit.timeit(fit, number=1)


def jobs(scale: int, folder: Path) -> dict[str, Job]:
    groups = verbs.of_one_variable, verbs.of_two_variables, verbs.of_a_network
    found = {name: job for group in groups for name, job in group(scale).items()}
    return found | checks(scale, folder) | interactives(scale)


def run() -> None:
    heading("Work", "Time", "At ten times the size", "Peak MB")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as ten:
        small, large = jobs(1, Path(one)), jobs(10, Path(ten))
        for name in small:
            if not all(
                is_right(work()) for work, is_right in (small[name], large[name])
            ):
                raise SystemExit(f"{name}: the result is wrong.")
            both = small[name][0], large[name][0]
            times = map(show, best_seconds(*both))
            row(name, *times, " / ".join(f"{peak_megabytes(w):.2g}" for w in both))
    sampling(1)  # The first run of all also imports NumPyro's samplers and ArviZ.
    times = map(show, [sampling(1), sampling(10)])
    row("`run_nuts` and `diagnose`, a mean of 100 numbers", *times, "")
