"""Stopwatches, and the rows of a Markdown table."""

import gc
import subprocess
import time
import timeit
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

Work = Callable[[], Any]


def best_seconds(*works: Work) -> list[float]:
    """The best of five rounds. The rivals take turns, so noise hits them alike."""
    timers = [timeit.Timer(work, "gc.enable()", globals={"gc": gc}) for work in works]
    calls = [max(1, int(0.1 / timer.timeit(1))) for timer in timers]
    rounds = [
        [t.timeit(n) / n for t, n in zip(timers, calls, strict=True)] for _ in range(5)
    ]
    return list(np.min(rounds, axis=0))


def peak_megabytes(work: Work) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def command_seconds(*command: str | Path, cwd: Path | None = None) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)
    return time.perf_counter() - start


def show(seconds: float) -> str:
    unit, scale = next(
        u for u in [("s", 1), ("ms", 1e3), ("µs", 1e6)] if seconds * u[1] >= 1
    )
    rounded = float(f"{seconds * scale:.3g}")
    return f"{rounded:,g} {unit}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))
