"""Jobs for the verbs of `Dist` and `Network`, each with a test of its result."""

import io
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import jax
import numpy as np
from matplotlib.figure import Figure
from scipy.stats import beta

from benchmarks.timing import Work
from utils import Conditional, Dist, Network

Job = tuple[Work, Callable[[Any], object]]


def near(right: Any, margin: float = 1e-9) -> Callable[[Any], bool]:
    return lambda result: np.allclose(result, right, 0, margin)


def drawing(table: Dist | Network) -> Job:
    def plot() -> bool:
        figure = Figure()
        axes = table.plot(figure.subplots())
        figure.savefig(io.BytesIO(), format="png")
        return bool(axes.has_data() or axes.texts)

    return plot, bool


def chain(length: int) -> Network:
    """The first is True 9 times in 10, and each copies the one before as often."""
    names = [f"x{n}" for n in range(length)]
    rows = {True: {True: 0.9, False: 0.1}, False: {True: 0.1, False: 0.9}}
    links = (Conditional(b, given=a, rows=rows) for a, b in pairwise(names))
    return Network(Dist("x0", rows[True]), *links)


def of_one_variable(scale: int) -> dict[str, Job]:
    rates, exact = np.linspace(0, 1, 100 * scale + 1), beta(2, 9)
    post = Dist.uniform("rate", rates).update(rates * (1 - rates) ** 8)
    key = jax.random.key(0)
    return {
        "`mode`, `mean`, `std`, `quantile` and `interval`, 101 points": (
            lambda: [
                *(post.mode(), post.mean(), post.std(), post.quantile(0.05)),
                *post.interval(0.9),
            ],
            near([1 / 9, 2 / 11, exact.std(), *exact.ppf([0.05, 0.05, 0.95])], 0.01),
        ),
        "`sample`, 10,000 rows": (
            lambda: post.sample(key, 10_000 * scale),
            lambda rows: near(2 / 11, 0.01)(rows["rate"].mean()),
        ),
        "`to_numpyro`, 101 points": (
            post.to_numpyro,
            lambda made: near(post.to_pandas(), 1e-6)(made.probs),
        ),
        "`plot` to PNG, 101 points": drawing(post),
    }


def of_two_variables(scale: int) -> dict[str, Job]:
    xs, ys = np.arange(100), np.arange(100 * scale)
    weights = np.exp(-(((xs - 40) / 20) ** 2)), np.exp(-(((ys / scale - 60) / 20) ** 2))
    joint = Dist.from_weights("a", xs, weights[0]) * Dist.from_weights(
        "b", ys, weights[1]
    )
    cells = np.outer(*weights) / np.outer(*weights).sum()
    larger, is_above = np.maximum.outer(xs, ys), np.greater.outer(xs, ys)
    jobs: dict[str, Job] = {
        "`prob` of `a > b`": (
            lambda: joint.prob(lambda a, b: a > b),
            near(cells[is_above].sum()),
        ),
        "`given` that `a > b`": (
            lambda: joint.given(lambda a, b: a > b),
            lambda x: near(cells[50, 40] / cells[is_above].sum())(x.prob(a=50, b=40)),
        ),
        "`expect` of `a * b`": (
            lambda: joint.expect(lambda a, b: a * b),
            near(xs @ cells @ ys, 1e-6),
        ),
        "`expect` of `max(a, b)`": (
            lambda: joint.expect(lambda a, b: max(a, b)),
            near((larger * cells).sum(), 1e-6),
        ),
        "`map` to `max(a, b)`": (
            lambda: joint.map("larger", lambda a, b: max(a, b)),
            lambda x: near(np.bincount(larger.ravel(), cells.ravel()))(x.to_pandas()),
        ),
        "`marginal`": (
            lambda: joint.marginal("b"),
            lambda x: near(cells.sum(axis=0))(x.to_pandas()),
        ),
        "`conditional`": (
            lambda: joint.conditional("a", given="b"),
            lambda x: near(cells.sum(axis=1))(x.to_pandas()),
        ),
        "`independent`": (lambda: joint.independent("a", "b"), bool),
        "The joint `mode`": (joint.mode, lambda x: x == {"a": 40, "b": 60 * scale}),
        "Contours to PNG": drawing(joint),
    }
    return {f"{name}, 10,000 cells": job for name, job in jobs.items()}


def of_a_network(scale: int) -> dict[str, Job]:
    length = 8 * scale  # A picture may have 80.
    net, last, key = chain(length), f"x{length - 1}", jax.random.key(0)
    chances = (1 + 0.8 ** np.arange(1, length + 1)) / 2
    jobs: dict[str, Job] = {
        "Making the tables and the `Network`": (
            lambda: chain(length),
            lambda made: len(made.variables) == length,
        ),
        "Its `marginal`": (
            lambda: net.marginal(last).prob({last: True}),
            near(chances[-1]),
        ),
        "Its `do`, then `prob`": (
            lambda: net.do(x1=True).prob({last: True}),
            near(chances[-3]),
        ),
        "Its `given`, then `sample` of 10,000 rows": (
            lambda: net.given({last: True}).sample(key, 10_000),
            lambda rows: near(0.9 * chances[-2] / chances[-1], 0.01)(
                rows.mean().iloc[-2]
            ),
        ),
        "Its `plot` to PNG": drawing(net),
    }
    return {f"{name}, 8 nodes": job for name, job in jobs.items()}
