"""Random draws, from a JAX key."""

from numbers import Integral
from typing import Any

import numpy as np

from utils.missing_jax import require
from utils.probability.logs import Floats
from utils.probability.variable import MAX_CELLS


def generator_for(key: Any, n: int, columns: int) -> np.random.Generator:
    """NumPy draws in float64, so even very rare cells get their fair share."""
    require("jax")
    import jax

    if not isinstance(key, jax.Array) or jax.random.key_data(key).ndim != 1:
        raise ValueError("Give one key first, as in sample(jax.random.key(0), 100).")
    if not isinstance(n, Integral) or n < 0:
        raise ValueError(f"n is a whole number of rows, not {n!r}.")
    if (values := int(n) * columns) > MAX_CELLS:
        raise ValueError(
            f"That sample would have {values:,} values, and the limit is "
            f"{MAX_CELLS:,}. Draw fewer rows."
        )
    return np.random.default_rng(np.asarray(jax.random.key_data(key)))


def draw_positions(generator: np.random.Generator, logs: Floats, rows: Any) -> Any:
    """One draw from each of these rows of a table, whose rows need not add up to 1."""
    used, rows = np.unique(rows, return_inverse=True)
    totals = np.exp(logs[used] - logs[used].max(axis=1, keepdims=True)).cumsum(axis=1)
    # With 1 added for each row before it, one search serves all the rows.
    edges = totals / totals[:, -1:] + np.arange(len(used))[:, None]
    marks = np.minimum(rows + generator.random(len(rows)), np.nextafter(rows + 1, 0))
    return np.searchsorted(edges.ravel(), marks, side="right") - rows * logs.shape[1]
