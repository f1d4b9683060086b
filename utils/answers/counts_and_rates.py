from math import comb, exp, factorial, lgamma, log

import numpy as np

from utils.answers._by_hand import binomial_at_least, posterior
from utils.checking import Choice, Function, Number, Table

_NO_PRIOR = "That is the observed rate, count over exposure. It leaves out the prior."
_NO_DATA = "That is the prior's mean, which takes no account of the data."
_LIKE_A_BETA = "That is a / (a + b), the mean of a beta. A gamma's mean is a / b."
_SCALE = "That uses b as the scale. The scale is 1 / b."
_MODE = "That is the posterior's mode, (a - 1) / b. Its mean is a / b."
_UPSIDE_DOWN = "That is b / a, the exposure for each event. A gamma's mean is a / b."


def _poisson(k: int, mean: float) -> float:
    return mean**k * exp(-mean) / factorial(k)


def _at_most(k: int, mean: float) -> float:
    return sum(_poisson(j, mean) for j in range(k + 1))


def _gamma_cdf(a: float, x: float) -> float:
    """The area of Gamma(a, 1) below x, from its power series."""
    term = exp(a * log(x) - x - lgamma(a + 1))
    total = 0.0
    while term > total * 1e-15:
        total += term
        a += 1
        term *= x / a
    return total


def _gamma_quantile(a: float, level: float) -> float:
    """The point of Gamma(a, 1) with this much area below it, by bisection."""
    low, high = 0.0, 2 * a + 20
    for _ in range(50):
        middle = (low + high) / 2
        if _gamma_cdf(a, middle) < level:
            low = middle
        else:
            high = middle
    return high


def _interval(
    a: float, b: float, level: float = 0.95, shift: float = 0
) -> dict[str, float]:
    return {
        "low": _gamma_quantile(a, (1 - level) / 2) / b + shift,
        "high": _gamma_quantile(a, (1 + level) / 2) / b + shift,
    }


def _all_at_most(cap: int, towns: int, total: int) -> float:
    """The chance that no town exceeds the cap: Poisson counts, given their total."""
    town = [_poisson(k, total / towns) for k in range(cap + 1)]
    region = np.ones(1)
    for _ in range(towns):
        region = np.convolve(region, town)
    return float(region[total]) / exp(total * log(total) - total - lgamma(total + 1))


def _capped_mean(count: int, exposure: float, cap: float) -> float:
    """The mean of Gamma(count + 1, exposure), cut off above the cap."""
    kept = _gamma_cdf(count + 1, cap * exposure)
    return (count + 1) / exposure * _gamma_cdf(count + 2, cap * exposure) / kept


def _p_none(a: float, b: float, exposure: float) -> float:
    """The negative binomial's probability of 0."""
    return exp(a * log(b / (b + exposure)))


def _p_count(a: int, b: float, k: int) -> float:
    """The negative binomial's probability of k, in one unit of exposure."""
    return comb(a + k - 1, k) * _p_none(a, b, 1) / (b + 1) ** k


def _p_second_higher(a1: int, b1: float, a2: int, b2: float) -> float:
    """Gammas are waits for events: the first needs a1 before the second has a2."""
    return binomial_at_least(a1, a1 + a2 - 1, b1 / (b1 + b2))


_FACTORIES = {"North": (18, 900_000), "East": (6, 120_000), "West": (9, 300_000)}


def _injury_rates(per: float) -> dict[str, float]:
    return {name: per * k / hours for name, (k, hours) in _FACTORIES.items()}


# Each corps' deaths in twenty years: Bortkiewicz (1898).
_TOTALS = {
    "G": 16, "I": 16, "II": 12, "III": 12, "IV": 8, "V": 11, "VI": 17,
    "VII": 12, "VIII": 7, "IX": 13, "X": 15, "XI": 25, "XIV": 24, "XV": 8,
}  # fmt: skip
# Raising a Poisson mean from 14 to 21 multiplies the chance of k by 1.5^k / e^7.
_RATIOS = {name: 1.5**k / exp(7) for name, k in _TOTALS.items()}
_XI, _ANY = _RATIOS["XI"], sum(_RATIOS.values())

ANSWERS = {
    "kicks-in-five-years": Number(
        _poisson(2, 3.5),
        (
            _poisson(2, 0.7),
            "That is the probability of 2 deaths in one year. What is the mean "
            "count in five?",
        ),
        (
            5 * _poisson(2, 0.7),
            "That multiplies the probability by the exposure. Multiply the rate by "
            "the exposure, and then find the probability.",
        ),
        (_at_most(2, 3.5), "That is the probability of 2 or fewer. We want exactly 2."),
        (3.5, "That is the mean count. How probable is a count of exactly 2?"),
        (
            10 * 0.7**2 * 0.3**3,
            "That is a binomial, which takes 0.7 as the chance of a death in a year. "
            "It is a rate, and a year can have several deaths.",
        ),
    ),
    "gamma-in-scipy": Choice(
        "c",
        a="SciPy reads a second number with no name as a shift to the right. Ask "
        "this one for its mean.",
        b="SciPy's mean is the shape times the scale. What does that come to here?",
        d="That swaps a and b. The shape, a, comes first.",
    ),
    "lift-breakdown-rate": Number(
        9 / 10,
        (7 / 6, _NO_PRIOR),
        (2 / 4, _NO_DATA),
        (9 / 19, _LIKE_A_BETA),
        (9 / 5, "That adds 1 to b. Add the whole exposure, in months."),
        (8 / 11, "That adds the exposure to a and the count to b. Swap them."),
        (8 / 10, _MODE),
        (10 / 9, _UPSIDE_DOWN),
        probability=False,
    ),
    "prior-for-house-fires": Choice(
        "a",
        b="The mean of a gamma is a / b. How many fires a year does this one expect?",
        c="That has the right mean, but its SD is only about 0.2. "
        "Would it allow a rate of 2, or of 10?",
        d="That is almost flat, but its mean is a / b. How many fires a year does it "
        "expect?",
    ),
    "three-quiet-years": Number(
        1 - _poisson(0, 1.4),
        (_poisson(0, 1.4), "That is the probability of no deaths."),
        (
            1 - _poisson(0, 3.5),
            "That is the chance of a death in five years. Three of them are already "
            "over, and a death does not become due.",
        ),
        (1 - _poisson(0, 0.7), "That is for one year. The exposure to come is two."),
        (1.4, "That is the mean number of deaths in two years. We want a probability."),
        (
            _poisson(1, 1.4),
            "That is the probability of exactly one death. Two or more count too.",
        ),
        (
            _poisson(0, 2.1) - _poisson(0, 3.5),
            "That is the joint probability of three quiet years and then a death. "
            "The quiet years are given.",
        ),
    ),
    "which-town-is-safer": Choice(
        "b",
        a="The time is the same, but is the opportunity for accidents? Imagine a "
        "town where hardly anyone cycles.",
        c="That would show whether the gap lasts. Could a town have more accidents "
        "every year, and still be safer for each journey?",
    ),
    "injuries-per-hour-worked": Table(
        _injury_rates(100_000),
        (_injury_rates(1), "Those are rates per hour. Give them per 100,000 hours."),
        (
            {name: k for name, (k, _) in _FACTORIES.items()},
            "Those are the counts. Divide each by its factory's exposure.",
        ),
        (
            {name: 1 / rate for name, rate in _injury_rates(100_000).items()},
            "That is the exposure for each injury. A rate is the count divided by "
            "the exposure.",
        ),
        (
            {name: k / 13.2 for name, (k, _) in _FACTORIES.items()},
            "That divides by the hours of all three factories. Each has its own "
            "exposure.",
        ),
    ),
    "typos-per-page": Number(
        18 / 22,
        (15 / 20, _NO_PRIOR),
        (3 / 2, _NO_DATA),
        (18 / 5, "That adds the number of chapters to b. The exposure is in pages."),
        (18 / 40, _LIKE_A_BETA),
        (17 / 22, _MODE),
        (22 / 18, _UPSIDE_DOWN),
        (23 / 17, "That adds the pages to a and the typos to b. Swap them."),
        (18 * 22, _SCALE),
        probability=False,
    ),
    "wait-for-a-meteor": Number(
        1 - _poisson(0, 1.5),
        (_poisson(0, 1.5), "That is the probability of seeing none."),
        (
            1 - _poisson(0, 2.25),
            "That is the chance of a meteor in 15 minutes. The first 5 are over, and "
            "a meteor does not become due.",
        ),
        (
            _poisson(1, 1.5),
            "That is the probability of exactly one. Two or more count too.",
        ),
        (
            1 - _poisson(0, 90),
            "That makes a meteor certain. The rate is per hour, so turn the 10 "
            "minutes into hours.",
        ),
        (1.5, "That is the mean count in 10 minutes. We want a probability."),
        (
            _poisson(0, 0.75) - _poisson(0, 2.25),
            "That is the joint probability of 5 empty minutes and then a meteor. The "
            "empty minutes are given.",
        ),
    ),
    "rate-per-month": Choice(
        "c",
        a="That expects 3 cuts a month. How many did you expect in a year?",
        b="That has the right mean, but rests on only half an imaginary power cut. "
        "Should a change of units change how many you have seen?",
        d="That multiplies the count as well as the time, so its mean is still 3.",
    ),
    "gamma-rate-interval": Function(
        lambda a, b, k, t: _interval(a + k, b + t),
        (lambda a, b, k, t: _interval(a + k, 1 / (b + t)), _SCALE),
        (
            lambda a, b, k, t: _interval(a + k, 1, shift=b + t),
            "SciPy has read your second argument as a shift. Name it, as scale=, and "
            "remember that the scale is 1 / b.",
        ),
        (
            lambda a, b, k, t: _interval(a + k, 1, shift=1 / (b + t)),
            "SciPy has read your second argument as a shift. Name it, as scale=.",
        ),
        (
            lambda a, b, k, t: _interval(a, b),
            "That is the prior's interval. Add the count and the exposure first.",
        ),
        (
            lambda a, b, k, t: _interval(a + k, b + 1),
            "That adds 1 to b. Add the whole exposure.",
        ),
        (
            lambda a, b, k, t: _interval(a + t, b + k),
            "That adds the exposure to a and the count to b. Swap them.",
        ),
        (
            lambda a, b, k, t: _interval(a + k, b + t, 0.9),
            "That is the 90% interval. A 95% one leaves out 2.5% at each end.",
        ),
        cases=[(2, 4, 7, 6), (1, 1, 25, 20), (3, 0.5, 0, 2.5)],
    ),
    "capped-leak-rate": Number(
        _capped_mean(12, 2, 5),
        (12 / 2, _NO_PRIOR),
        (5, "That is the posterior's mode, at the top of the grid. Find its mean."),
        (
            _capped_mean(12, 2, 6),
            "That uses the chapter's grid, which runs to 6. This prior stops at 5.",
        ),
        (
            13 / 2,
            "That is the mean under a flat prior with no upper limit. This prior "
            "rules out rates above 5.",
        ),
        (13 / 3, "That is the mean under a Gamma(1, 1) prior. This prior is uniform."),
        (5 / 2, _NO_DATA),
        (
            _capped_mean(12, 1, 5),
            "That puts all the leaks in one year. Multiply each rate by the exposure.",
        ),
        (
            _capped_mean(12, 2, 1),
            "That stops the grid at 1, as for a probability. This rate can reach 5.",
        ),
        (
            _capped_mean(6, 1, 5),
            "That uses 6 leaks in one year. Two years tell us more: keep the count at "
            "12, and multiply each rate by 2.",
        ),
    ),
    "quiet-spell-for-a-server": Number(
        _p_none(3, 4, 2),
        (
            _poisson(0, 2 * 3 / 4),
            "That plugs in the posterior mean as if the rate were known. Average the "
            "prediction over the whole posterior.",
        ),
        (
            _poisson(0, 2 * 2 / 3),
            "That plugs in the observed rate as if it were known. Average the "
            "prediction over the whole posterior.",
        ),
        (_p_none(3, 4, 1), "That is for one month. The exposure to come is two."),
        (
            _p_none(1, 1, 2),
            "That is the prior predictive. Update on the crashes first.",
        ),
        (1 - _p_none(3, 4, 2), "That is the probability of at least one crash."),
        tolerance=0.006,
    ),
    "which-junction-is-riskier": Number(
        _p_second_higher(13, 9, 8, 3),
        (
            _p_second_higher(13, 1, 8, 1),
            "That gives the two junctions the same exposure. Far more vehicles "
            "passed through A.",
        ),
        (
            _p_second_higher(8, 3, 13, 9),
            "That is the probability that A has the higher rate.",
        ),
        (
            _p_second_higher(13, 8, 8, 2),
            "That gives the prior's b no weight. Measure each exposure in millions "
            "of vehicles, and add it to b.",
        ),
        (
            _p_second_higher(12, 8, 7, 2),
            "That leaves out the prior. Add each count to its a, and each exposure "
            "to its b.",
        ),
        (
            1 - _gamma_cdf(8, 3 * 13 / 9),
            "That compares B's rate with A's mean. A's rate is uncertain too, so "
            "draw both.",
        ),
        (
            sum(
                _p_count(13, 9, j) * _p_count(8, 3, k)
                for k in range(30)
                for j in range(k)
            ),
            "That compares future counts, which have luck of their own. Compare the "
            "drawn rates.",
        ),
        (_p_second_higher(13, 1 / 9, 8, 1 / 3), _SCALE),
        (0.5, "That is the probability before the data."),
        (
            1,
            "That makes it certain. B has the higher mean, but the two posteriors "
            "overlap, so compare draws from them.",
        ),
        tolerance=0.006,
    ),
    "worst-of-sixty-towns": Number(
        1 - _at_most(9, 4) ** 60,
        (
            1 - _at_most(9, 4),
            "That is the chance for one town named in advance. The newspaper looked "
            "at all of them.",
        ),
        (
            60 * (1 - _at_most(9, 4)),
            "That adds up the towns' chances, which gives the mean number of such "
            "towns. The events are not exclusive, since two towns could both reach 10.",
        ),
        (
            1 - _at_most(10, 4) ** 60,
            "That is the chance that some town has more than 10. Include 10 itself.",
        ),
        (
            1 - (1 - _poisson(10, 4)) ** 60,
            "That is the chance that some town has exactly 10. More counts too.",
        ),
        (_at_most(9, 4) ** 60, "That is the probability that no town reaches 10."),
        (
            1 - _all_at_most(9, 60, 240),
            "Did you share out exactly 240 cases, as we did the army's deaths? Here "
            "the total is not fixed. Draw each town's count with rng.poisson(4, "
            "size=(100_000, 60)).",
        ),
        tolerance=0.006,
    ),
    "one-careless-corps": Number(
        _XI / (14 + _ANY),
        (
            posterior(0.5, _XI, 1),
            "That gives Corps XI a prior of one half, as if it had been the only "
            "suspect. That half is shared among 14 corps.",
        ),
        (
            _XI / (14 + _XI),
            "That weighs Corps XI only against 'no corps is careless'. Another corps "
            "could be the careless one.",
        ),
        (
            _XI / _ANY,
            "That assumes that some corps is careless. It may be that none is.",
        ),
        (
            _ANY / (14 + _ANY),
            "That is the probability that some corps is careless. We want Corps XI's "
            "share of it.",
        ),
        (
            _XI / (1 + _ANY),
            "That gives all 15 hypotheses the same prior. 'No corps is careless' has "
            "one half, and the others share the rest.",
        ),
        (
            posterior(1 / 28, _XI, 1),
            "That uses only Corps XI's count. Each corps' own total bears on the "
            "hypothesis that it is the careless one.",
        ),
        (1 / 28, "That is the prior, which takes no account of the deaths."),
        (_XI, "That is a likelihood ratio. Combine it with the priors, and normalise."),
    ),
}
