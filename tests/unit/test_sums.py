"""Sums of distributions, by each route, held to exact fractions."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from utils import Conditional, Dist
from utils.probability.labels import as_meant, plain

LABELS = [
    [4],
    [3, 1, 2],
    list(range(-20, 40, 3)),
    [0, 7, 10**8],
    [10**17, 10**17 + 1],
    [0.1, 0.2, 0.3],
    [x / 4 for x in range(-5, 9)],
    [1, 2.5],
    [1e-7, 2e-7],
    [False, True],
]
FUNCTIONS = [lambda a, b: a + b, lambda b, a: b - a, lambda a, b: a + b + 0]


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(
    "labels", [*product(LABELS[:3] + LABELS[5:], repeat=2), LABELS[2:4], LABELS[3:5]]
)
def test_sums_and_differences(labels, function):
    weights = [[(i + 1) % 4 for i in range(len(some))] for some in labels]
    first, second = map(Dist.from_weights, "ab", labels, weights)
    expected = Counter()
    for (a, p), (b, q) in product(*map(zip, labels, weights)):
        a, b = (Fraction(str(x + 0)) for x in (a, b))
        expected += {function(a=a, b=b): p * q}
    total = (first * second).map("total", function)

    is_whole = all(isinstance(x, int) for some in labels for x in some)
    assert total.labels() == tuple(map(int if is_whole else float, sorted(expected)))
    assert not is_whole or set(map(type, total.labels())) == {int}
    shares = [expected[x] / expected.total() for x in sorted(expected)]
    np.testing.assert_allclose(total.to_pandas(), shares)


def test_dependent_variables_are_not_taken_to_be_independent():
    copy = Conditional("b", "a", {0: {0: 1, 1: 0}, 1: {0: 0, 1: 1}})
    total = (Dist.uniform("a", [0, 1]) * copy).map("total", lambda a, b: a + b)
    assert total.to_pandas().to_dict() == {0: 0.5, 2: 0.5}


def test_scattered_labels_are_mended_as_each_is_alone():
    rng = np.random.default_rng(0)
    points = rng.normal(size=3000) * 10.0 ** rng.integers(-300, 20, 3000)
    short = np.array([float(f"{x:.12g}") for x in points])
    near = short * (1 + rng.uniform(-2e-14, 2e-14, 3000))
    labels = [*points.tolist(), *near.tolist(), 0.0, 5e-324, 0.1 + 0.2]
    assert as_meant(labels) == list(map(plain, labels))


def test_a_total_that_is_too_rare_for_a_float_keeps_its_label():
    rare = Dist("a", {0: 1, 1: 1e-200})
    total = (rare * rare.rename("b")).map("total", lambda a, b: a + b)
    assert total.labels() == (0, 1, 2)


@pytest.mark.parametrize("scale", [1, 1000, 0.1, 1 / 7, 1e-30])
def test_products_that_differ_only_by_rounding_share_a_label(scale):
    weights = np.arange(1, 13)
    first = Dist.from_weights("a", np.arange(-4, 8) * scale, weights)
    second = Dist.from_weights("b", np.arange(12) * scale, weights)
    expected = Counter()
    for (a, p), (b, q) in product(enumerate(weights, -4), enumerate(weights)):
        expected[a * b] += p * q / weights.sum() ** 2
    for pair in first * second, second * first:
        table = pair.map("area", lambda a, b: a * b).to_pandas()
        np.testing.assert_allclose(table.index / scale**2, sorted(expected))
        np.testing.assert_allclose(table, [expected[x] for x in sorted(expected)])


def test_scattered_differences_are_those_of_each_pair():
    a, b, p, q = np.random.default_rng(0).random((4, 150))
    pair = Dist.from_weights("b", b, q) * Dist.from_weights("a", a, p)
    gap = pair.map("gap", lambda a, b: a - b)
    gaps, probs = np.subtract.outer(a, b).ravel(), np.outer(p, q).ravel()
    np.testing.assert_allclose(gap.labels(), np.sort(gaps), atol=1e-13)
    np.testing.assert_allclose(gap.to_pandas(), probs[gaps.argsort()] / probs.sum())
    assert gap.mean() == pytest.approx(np.average(gaps, weights=probs))
    assert type(gap.quantile(0.5)) is float
