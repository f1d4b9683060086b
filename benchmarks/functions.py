"""Functions of named variables, beside the array code that they stand in for."""

from typing import Any

import numpy as np
from empiricaldist import Pmf
from scipy.stats import norm

from benchmarks.timing import Work, best_seconds, heading, row, show
from utils import Dist

# The points along each side of the grid, and how many heights were measured.
GRIDS = [(21, 10), (51, 30), (101, 10), (101, 100), (101, 1000), (301, 100)]
ADDENDS = [6, 30, 100, 300, 1000]


def updates(points: int, count: int) -> tuple[dict[str, Work], Work]:
    mus, sds = np.linspace(160, 180, points), np.linspace(4, 14, points)
    heights = np.random.default_rng(0).normal(170, 8, count)
    prior = Dist.uniform("mu", mus) * Dist.uniform("sd", sds)
    cells = np.full((points, points), 1 / points**2)

    def by_hand() -> Any:
        logs = norm.logpdf(heights, mus[:, None, None], sds[:, None]).sum(axis=-1)
        weights = cells * np.exp(logs - logs.max())
        return weights / weights.sum()

    forms: dict[str, Work] = {
        "each outcome": lambda: prior.update(
            lambda y, mu, sd: norm.pdf(y, mu, sd), heights
        ),
        "a sum of logs": lambda: prior.update(
            log_likelihood=lambda mu, sd: norm.logpdf(heights, mu, sd).sum()
        ),
    }
    return forms, by_hand


def addends(size: int, kind: str) -> tuple[Dist, Dist, Any, Any]:
    rng = np.random.default_rng(0)
    labels: Any = {
        "whole numbers": [np.arange(size)] * 2,
        "tenths": [np.arange(size) / 10] * 2,
        "scattered floats": np.sort(rng.random((2, size))),
    }[kind]
    probs = rng.dirichlet(np.ones(size), 2)
    first, second = map(Dist.from_weights, "ab", labels, probs)
    one, other = map(Pmf, probs, labels)
    return first, second, one, other


def sums(size: int, kind: str) -> tuple[Work, Work]:
    first, second, one, other = addends(size, kind)
    return (
        lambda: (first * second).map("total", lambda a, b: a + b),
        lambda: one.add_dist(other),
    )


def products(size: int, kind: str) -> tuple[Work, Work]:
    first, second, one, other = addends(size, kind)
    return (
        lambda: (first * second).map("product", lambda a, b: a * b),
        lambda: one.mul_dist(other),
    )


def untuned() -> dict[str, tuple[Work, Work]]:
    """Pairs of other shapes, which played no part in making `utils` fast."""
    rng = np.random.default_rng(1)

    def pair(name: str, labels: Any) -> tuple[Dist, Any]:
        labels = np.unique(labels)
        probs = rng.dirichlet(np.ones(len(labels)))
        return Dist.from_weights(name, labels, probs), Pmf(probs, labels)

    few, few_pmf = pair("a", rng.lognormal(0, 1, 15))
    many, many_pmf = pair("b", rng.lognormal(2, 1, 2500))
    prices, prices_pmf = pair("a", rng.integers(50, 5000, 200) / 100)
    orders, orders_pmf = pair("b", np.arange(1, 25))
    return {
        "adding 15 skewed floats to 2,500": (
            lambda: (few * many).map("total", lambda a, b: a + b),
            lambda: few_pmf.add_dist(many_pmf),
        ),
        "dividing 15 skewed floats by 2,500": (
            lambda: (few * many).map("ratio", lambda a, b: a / b),
            lambda: few_pmf.div_dist(many_pmf),
        ),
        "multiplying some 200 prices by 24 quantities": (
            lambda: (prices * orders).map("bill", lambda a, b: a * b),
            lambda: prices_pmf.mul_dist(orders_pmf),
        ),
    }


def race(job: str, ours: Work, theirs: Work) -> None:
    if not same_table(ours(), theirs()):
        raise SystemExit(f"{job}: our answer is not that of empiricaldist.")
    us, them = best_seconds(ours, theirs)
    row(job, show(us), show(them), f"{them / us:.1f}×")


def same_table(ours: Dist, theirs: Any) -> bool:
    """To empiricaldist 0.1 + 0.2 is not 0.3, so such labels are put together."""
    labels = np.array(ours.labels())
    at = np.searchsorted(labels, theirs.qs * (1 + 1e-13), side="right") - 1
    return np.allclose(labels[at], theirs.qs, 1e-10, 0) and np.allclose(
        ours.to_pandas(), np.bincount(at, theirs.ps), 1e-9, 0
    )


def run() -> None:
    heading("Update of two parameters", "Ours", "By hand", "Ours / by hand")
    for points, count in GRIDS:
        forms, by_hand = updates(points, count)
        for form, ours in forms.items():
            job = f"{points} × {points}, {count:,} heights, as {form}"
            if not np.allclose(ours().to_pandas(), by_hand().ravel(), 1e-8, 1e-300):
                raise SystemExit(f"{job}: our answer is not the one by hand.")
            us, them = best_seconds(ours, by_hand)
            row(job, show(us), show(them), f"{us / them:.2f}")
    print()
    heading("Two distributions", "Ours", "empiricaldist", "Speed-up")
    for verb, works, kind in [
        ("Adding", sums, "whole numbers"),
        ("Adding", sums, "tenths"),
        ("Adding", sums, "scattered floats"),
        ("Multiplying", products, "whole numbers"),
    ]:
        for size in ADDENDS:
            race(f"{verb} {size:,} {kind} each", *works(size, kind))
    for job, rivals in untuned().items():
        race(f"Untuned: {job}", *rivals)
