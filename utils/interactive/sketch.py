"""`sketch_prior`: a prior to draw with a finger, and the posterior that follows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from utils.interactive.picture import Picture
from utils.interactive.rounding import rounded
from utils.interactive.widget import Widget
from utils.probability.distributions import Dist

MOST_POINTS = 101


def sketch_prior(priors: Mapping[str, Dist], data: Mapping[str, Any]) -> Widget:
    """Draw a prior, and watch it multiplied by a likelihood and rescaled.

    `priors` names some `Dist`s to start from, all on one evenly spaced grid. `data`
    names some data sets, each with its likelihood at every point of the grid. The first
    of each is shown first. A grid of 20 to 50 points suits a finger.

    >>> rates = np.linspace(0, 1, 21)
    >>> pad = sketch_prior(
    ...     {"flat": Dist.uniform("Rate", rates)},
    ...     {"1 of 9": rates * (1 - rates) ** 8, "no data": np.ones(21)},
    ... )
    """
    if not all(isinstance(x, Mapping) and x for x in (priors, data)):
        raise ValueError("Give a dict of named priors, and one of named likelihoods.")
    name, grid = _grid(list(priors.values()))
    starts = [_heights(k, x.to_pandas(), len(grid)) for k, x in priors.items()]
    likelihoods = [_heights(k, x, len(grid)) for k, x in data.items()]
    joint = starts[0] * likelihoods[0]
    if not joint.any():
        raise ValueError("The first prior rules out the first data set.")

    half = (grid[1] - grid[0]) / 2
    ends, left, right = (grid[0] - half, grid[-1] + half), grid - half, grid + half
    pad = Picture("The prior, as bars.", ends, (0, 1), name, shape=0.4)
    pad.boxes(left, 0, right, starts[0] / 2, colour="orange", opacity=0.8)
    after = Picture("The posterior, as bars.", ends, (0, 1.05), name, shape=0.35)
    after.boxes(left, 0, right, joint / joint.max(), label="posterior", opacity=0.8)
    after.line(grid, likelihoods[0], dashed=True, colour="ink", label="likelihood")
    stored = {
        "name": name,
        "grid": rounded(grid, 7),
        "priors": _named(priors, starts),
        "data": _named(data, likelihoods),
        "views": [
            pad.view | {"title": "Prior: draw on it", "xLabel": ""},
            after.view | {"title": "Prior × likelihood, rescaled"},
        ],
    }
    return Widget("sketch", stored, f"prior for {name}")


def _grid(priors: list[Dist]) -> tuple[str, Any]:
    if not all(isinstance(x, Dist) and len(x.variables) == 1 for x in priors):
        raise ValueError("Each prior must be a Dist of one variable.")
    first, *others = (prior.to_pandas().index for prior in priors)
    is_grid = first.dtype.kind in "iuf" and 2 <= len(first) <= MOST_POINTS
    steps = np.diff(first) if is_grid else np.zeros(1)
    if steps[0] <= 0 or not np.allclose(steps / steps[0], 1, atol=0.001):
        raise ValueError(
            f"A prior to draw needs 2 to {MOST_POINTS} numbers, in even steps upwards. "
            f"This one has {len(first):,} labels."
        )
    if not all(map(first.equals, others)):
        raise ValueError("The priors must all have the same grid.")
    return priors[0].variables[0], first.to_numpy(float)


def _heights(name: str, values: Any, points: int) -> Any:
    heights = np.asarray(values, dtype=float)
    if heights.shape != (points,):
        raise ValueError(f"{name!r} needs a number for each of the {points} points.")
    if not (np.isfinite(heights).all() and heights.min() >= 0 and heights.any()):
        raise ValueError(f"{name!r} must have numbers of 0 or more, and not all 0.")
    return heights / heights.max()


def _named(names: Mapping[str, Any], rows: list[Any]) -> list[dict[str, Any]]:
    pairs = zip(names, rows, strict=True)
    return [{"name": str(name), "heights": rounded(row, 5)} for name, row in pairs]
