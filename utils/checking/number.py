"""An answer that is one number."""

import math
from collections.abc import Iterator
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from utils.checking.answer import (
    CLOSE,
    LOGARITHM,
    MORE_DIGITS,
    PERCENTAGE,
    Answer,
    Mistake,
    Verdict,
    wrong,
)
from utils.checking.rounding import FLOAT32_NOISE, roundings
from utils.wording import show_number

UNRECOGNISED = wrong("That slip is new to us. Reread what is given and what is asked.")
OPPOSITE = "That is the probability that it does not happen."
ODDS = "That is the odds, which compare two parts. A probability is out of the whole."


class Band(NamedTuple):
    """A range of numbers that all get the same verdict."""

    low: float
    high: float
    verdict: Verdict


class Number(Answer):
    """A number, with its mistakes as pairs: `Number(0.25, (0.1, "That is ..."))`.

    An `int` must be met exactly. A float may be off by 0.5%, or rounded to two or
    more significant digits, unless a mistake rounds the same way. `tolerance` sets an
    absolute margin instead, as a simulation needs. A float between 0 and 1 is taken
    for a probability, unless `probability=False`. Above a half, its 0.5% is of 1 - p.
    """

    def __init__(
        self,
        right: float,
        *mistakes: Mistake,
        tolerance: float | None = None,
        probability: bool = True,
    ) -> None:
        super().__init__(right, *mistakes)
        self.tolerance = tolerance
        self.is_whole = isinstance(right, Integral)
        self.is_probability = probability and not self.is_whole and 0 <= right <= 1

    def bands(self) -> Iterator[Band]:
        """All that is known about this answer. The first band that fits decides.

        The site's answer boxes look numbers up in this same list.
        """
        right = float(self.right)
        shown = f"{self.right:,}" if self.is_whole else show_number(right)
        is_right = Verdict("right", f"The answer is {shown}.")
        slips = list(self._slips())
        yield self._around(right, is_right)
        guises = [(self._around(x, v), self._roundings(x)) for x, v in slips]

        def blamed(number: float) -> set[Verdict]:
            return {
                band.verdict
                for band, rounded in guises
                if band.low <= number <= band.high or number in rounded
            }

        for rounded in self._roundings(right):
            is_shared = bool(blamed(rounded))
            is_sure = self.is_probability and rounded == 1
            yield _point(rounded, MORE_DIGITS if is_shared or is_sure else is_right)
        if not self.is_whole:
            yield from (_point(x, MORE_DIGITS) for x in roundings(right, [1]))
        yield from (band for band, _ in guises)
        for rounded in sorted({x for _, some in guises for x in some}):
            # Two slips that round alike cannot be told apart.
            verdicts = blamed(rounded)
            if len(verdicts) == 1:
                yield _point(rounded, *verdicts)
        if self.is_probability:
            yield Band(-1e308, -1e-300, wrong("A probability cannot be negative."))
            yield Band(1 + 1e-9, 1e308, wrong("A probability cannot be more than 1."))
        if not self.is_whole:
            margin = 0.05 * self._scale(right)
            yield Band(right - margin, right + margin, wrong(CLOSE))

    def _slips(self) -> Iterator[tuple[float, Verdict]]:
        """The listed mistakes, then those that any probability invites."""
        listed = [(float(value), wrong(reason)) for value, reason in self.mistakes]
        yield from listed
        p, usual = float(self.right), {}
        if self.is_probability:
            usual = {OPPOSITE: 1 - p, PERCENTAGE: 100 * p}
        if self.is_probability and 0 < p < 1:
            usual |= {LOGARITHM: math.log(p), ODDS: p / (1 - p)}
        for reason, value in usual.items():
            # For a rare event the odds are the probability, as near as matters.
            is_listed = any(math.isclose(value, x, rel_tol=1e-3) for x, _ in listed)
            if not (is_listed or math.isclose(value, p, rel_tol=0.05)):
                yield value, wrong(reason)

    def _scale(self, value: float) -> float:
        # Near 1, what matters about a probability is how far it falls short.
        is_share = self.is_probability and 0 <= value <= 1
        return min(value, 1 - value) if is_share else abs(value)

    def _around(self, value: float, verdict: Verdict) -> Band:
        if self.tolerance is not None:
            margin = self.tolerance * (100 if verdict.reason == PERCENTAGE else 1)
        elif self.is_whole and value.is_integer():
            margin = 1e-6
        else:
            margin = 0.005 * self._scale(value) or FLOAT32_NOISE * value + 1e-9
        return Band(value - margin, value + margin, verdict)

    def _roundings(self, value: float) -> list[float]:
        is_exact = self.is_whole and value.is_integer()
        is_simulated = self.tolerance is not None
        return [] if is_exact or is_simulated else roundings(value, [2, 3, 4])

    def _judge(self, answer: Any) -> Verdict:
        if isinstance(answer, str):
            return wrong("That is text. Give a number, without quotes or a % sign.")
        if isinstance(answer, bool | np.bool_):
            return wrong(f"That is {answer}. Give a number.")
        try:
            numbers = np.asarray(answer, dtype=float)
        except (TypeError, ValueError, OverflowError):
            return wrong(f"Give one number, not a {type(answer).__name__}.")
        if numbers.size != 1:
            # Python reads 0,25 as two numbers.
            advice = " Decimals take a point." if numbers.size == 2 else ""
            return wrong(f"Give one number, not {numbers.size}.{advice}")
        number = numbers.item()
        if math.isnan(number):
            return wrong("That is NaN, which often comes from dividing 0 by 0.")
        fitting = (b.verdict for b in self.bands() if b.low <= number <= b.high)
        return next(fitting, UNRECOGNISED)


def _point(value: float, verdict: Verdict) -> Band:
    slack = FLOAT32_NOISE * abs(value)
    return Band(value - slack, value + slack, verdict)
