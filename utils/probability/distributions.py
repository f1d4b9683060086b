"""`Dist` and `Conditional`. Each can be made from the other, so they share a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from utils.missing_jax import require
from utils.probability import likelihood as evidence
from utils.probability.counting import count_rows
from utils.probability.derived import gathered, values_and_cells
from utils.probability.events import Event, Written, impossible
from utils.probability.factor import Factor
from utils.probability.functions import as_numbers
from utils.probability.inputs import non_negative, per_cell, probabilities, shares
from utils.probability.keys import generator_for
from utils.probability.labels import Label
from utils.probability.logs import IMPOSSIBLE, log_sum
from utils.probability.rows import describe, read_rows
from utils.probability.sums import combined
from utils.probability.table import LabelledTable, frame_of, index_of
from utils.probability.variable import Variable, as_names, check_size

if TYPE_CHECKING:
    from numpyro.distributions import Distribution


class Dist(LabelledTable):
    """A distribution over one or more named variables.

    Its probabilities always add up to 1, and it never changes: each method returns
    something new. An *event* is written as keywords or as a dict, and each value is
    a label, a list of labels or a test such as `lambda r: r < 0.2`.

    An event, a likelihood or a new variable may also be *a function whose arguments
    name variables*, such as `lambda a, b: a > b`. Think of it as called once for each
    possible cell, with plain labels, so that `if` and `max` work as usual. The
    argument `Day_of_Week` names the variable `Day-of-Week`.

    >>> sky = Dist("Sky", {"sunny": 0.625, "cloudy": 0.375})
    >>> sky.prob(Sky="sunny")
    0.625
    """

    def __init__(self, name: str, probs: Mapping[Label, float] | pd.Series) -> None:
        if not isinstance(probs, Mapping | pd.Series):
            raise ValueError(
                "Give each label its probability, as in "
                "Dist('Health', {'sick': 0.1, 'well': 0.9})."
            )
        variable = Variable(name, probs.keys())
        what = f"probabilities of {name}"
        self.factor = Factor([variable], probs=probabilities(probs, variable, what))

    @property
    def outcomes(self) -> tuple[Variable, ...]:
        return self.factor.variables

    # Making a distribution

    @staticmethod
    def uniform(name: str, labels: Iterable[Label]) -> Dist:
        """Give every label the same probability.

        >>> Dist.uniform("Box", ["A", "B", "C", "D"]).prob(Box=["A", "B"])
        0.5
        """
        variable = Variable(name, labels)
        return Dist.of(Factor([variable], probs=shares(np.ones(len(variable)))))

    @staticmethod
    def from_weights(name: str, labels: Iterable[Label], weights: Any) -> Dist:
        """Give each label a probability in proportion to its weight.

        >>> Dist.from_weights("rate", [0.1, 0.2, 0.3], [1, 2, 1]).prob(rate=0.2)
        0.5
        """
        variables = [Variable(name, labels)]
        if isinstance(labels, pd.Series) and isinstance(weights, pd.Series):
            # Two columns of one table go together row by row.
            is_one_table = labels.index.equals(weights.index)
            weights = weights.to_numpy() if is_one_table else weights
        numbers = non_negative(per_cell(weights, variables, "weights"), "weights")
        return Dist.of(Factor(variables, probs=shares(numbers)))

    @staticmethod
    def from_data(
        rows: pd.DataFrame | pd.Series,
        weights: str | None = None,
        pseudocount: float = 0,
    ) -> Dist:
        """Count rows to estimate the joint distribution of all their columns.

        `weights` names a column that says how many times each row counts, and
        `pseudocount` is added to every cell. A categorical column keeps its order and
        its unseen categories. Other labels are sorted, weekdays by the calendar.

        >>> rows = pd.DataFrame({"Sky": ["sunny", "cloudy"], "years": [5, 3]})
        >>> Dist.from_data(rows, weights="years").prob(Sky="sunny")
        0.625
        """
        if not (isinstance(pseudocount, Real) and 0 <= pseudocount < np.inf):
            raise ValueError(f"pseudocount must be 0 or more, not {pseudocount!r}.")
        variables, counts = count_rows(rows, weights)
        return Dist.of(Factor(variables, probs=shares(counts + pseudocount)))

    # Asking questions

    def prob(self, event: Written = None, /, **keywords: Any) -> float:
        """The probability of an event: the sum of the cells in which it happens.

        >>> Dist.uniform("die", range(1, 9)).prob(die=lambda face: face > 6)
        0.25
        >>> pair = Dist.uniform("a", [1, 2]) * Dist.uniform("b", [1, 2])
        >>> pair.prob(lambda a, b: a > b)
        0.25
        """
        cells = self._event(event, keywords).cells_of(self.factor)
        return min(float(cells.sum()), 1.0)

    def marginal(self, *names: str | Iterable[str]) -> Dist:
        """Keep the named variables, and sum over all the others.

        >>> pair = Dist.uniform("Coin", ["H", "T"]) * Dist.uniform("Die", [1, 2, 3])
        >>> pair.marginal("Coin").variables
        ('Coin',)
        """
        kept = as_names(name for group in names for name in as_names(group))
        if not kept:
            raise ValueError(f"Name the variables to keep, out of {self.variables}.")
        return Dist.of(self._sum_down_to(kept).normalised(), self.conditions)

    def given(self, event: Written = None, /, **keywords: Any) -> Dist:
        """Keep the cells in which the event happens, and rescale them to add up to 1.

        A variable that the event fixes at one label is left out of the result.

        >>> die = Dist.uniform("die", range(1, 7))
        >>> round(die.given(die=[2, 4, 6]).prob(die=2), 4)
        0.3333
        """
        cells, words = self._event(event, keywords).within(self.factor)
        try:
            return Dist.of(cells.normalised(), [*self.conditions, *words])
        except ZeroDivisionError:
            raise impossible([*self.conditions, *words]) from None

    def conditional(self, name: str, given: str | Iterable[str]) -> Conditional:
        """The distribution of one variable for each value of some others.

        >>> rows = pd.DataFrame({"Sky": ["sun", "sun", "cloud"], "Wet": [0, 1, 1]})
        >>> Dist.from_data(rows).conditional("Wet", given="Sky")
        P(Wet | Sky)
        Wet     0   1
        Sky
        cloud 0.0 1.0
        sun   0.5 0.5
        """
        names = as_names([*as_names(given), name])
        if len(names) == 1:
            raise ValueError("Name at least one variable in given=, or use marginal.")
        return Conditional.of(
            self._sum_down_to(names).normalised_by_row(), self.conditions
        )

    def independent(
        self, first: str, second: str, given: str | Iterable[str] = ()
    ) -> bool:
        """Whether P(a, b | c) = P(a | c) P(b | c) in every cell.

        This is exact, up to floating-point rounding. It is not a statistical test:
        counts from real data almost never pass it.

        >>> pair = Dist.uniform("Coin", ["H", "T"]) * Dist.uniform("Die", [1, 2, 3])
        >>> pair.independent("Coin", "Die")
        True
        """
        logs = self._sum_down_to(as_names([first, second, *as_names(given)])).logs
        together = logs + log_sum(logs, (0, 1))
        apart = log_sum(logs, (1,))[:, None] + log_sum(logs, (0,))[None]
        return bool(np.allclose(together, apart, rtol=1e-12, atol=1e-9))

    # Combining and learning

    def __mul__(self, other: Dist | Conditional) -> Dist:
        """The product rule, P(A) P(B | A). Two `Dist`s are taken to be independent.

        >>> pair = Dist.uniform("Coin", ["H", "T"]) * Dist.uniform("Die", range(4))
        >>> pair.prob(Coin="H", Die=3)
        0.125
        """
        if not isinstance(other, Dist | Conditional):
            raise ValueError(
                "A Dist multiplies only with a Conditional or another Dist. "
                "To multiply by a likelihood, use .update(likelihood)."
            )
        for variable in other.outcomes:
            if variable.name in self.variables:
                raise ValueError(
                    f"{self.title} already covers {variable.name}, so it cannot be "
                    f"multiplied by {other.title}. For a second, separate "
                    f"{variable.name}, .rename() one of them."
                )
        theirs = other.factor
        if isinstance(other, Conditional):
            names = list(other.variables[:-1])
            givens = list(map(self._variable, names))
            theirs = other.rows_for(givens, lambda: self._sum_down_to(names))
        return Dist.of(self.factor.times(theirs), self.conditions + other.conditions)

    def map(self, name: str, function: Callable[..., Any]) -> Dist:
        """The distribution of a new variable, which is a function of these.

        >>> die = Dist.uniform("die", range(1, 5))
        >>> dice = die.rename("a") * die.rename("b")
        >>> dice.map("total", lambda a, b: a + b).prob(total=5)
        0.25
        """
        table = combined(name, function, self.factor)
        table = table or gathered(name, *values_and_cells(function, self.factor))
        return Dist.of(table, self.conditions)

    def update(
        self,
        likelihood: Any = None,
        outcomes: Any = None,
        *,
        log_likelihood: Any = None,
    ) -> Dist:
        """Bayes' rule: multiply this prior by the likelihood, and rescale.

        Give one likelihood for each label, as a dict or an array. If they are too small
        for a float, give their logs as `log_likelihood=`.

        >>> bowl = Dist.uniform("Bowl", ["A", "B"])
        >>> round(bowl.update({"A": 0.75, "B": 0.5}).prob(Bowl="A"), 4)
        0.6

        For a run of independent outcomes, give a dict with the likelihoods of each
        kind of outcome, and then the outcomes.

        >>> rates = np.linspace(0, 1, 101)
        >>> prior = Dist.uniform("rate", rates)
        >>> prior.update({"D": rates, "I": 1 - rates}, "IIIIIDIII").mode()
        0.11

        Or give a function of the variables. An argument that names none of them is
        each outcome in turn.

        >>> prior.update(lambda y, rate: rate if y == "D" else 1 - rate, "IDII").mode()
        0.25
        """
        if (likelihood is None) == (log_likelihood is None):
            raise ValueError("Give either a likelihood or log_likelihood=, not both.")
        prior = self.factor
        if likelihood is None:
            logs = evidence.from_logs(log_likelihood, outcomes, prior)
        else:
            logs = evidence.from_likelihood(likelihood, outcomes, prior)
        joint = Factor(prior.variables, prior.logs + logs)  # Adding logs multiplies.
        try:
            return Dist.of(joint.normalised(), [*self.conditions, "data"])
        except ZeroDivisionError:
            raise ValueError(
                "The data has probability 0 under every hypothesis that the prior "
                "allows. If a tiny likelihood has underflowed, use log_likelihood=."
            ) from None

    # Summarising

    def expect(self, function: Callable[..., Any]) -> float:
        """The average of a function of the variables. Of a likelihood, the evidence.

        >>> Dist("Knots", {0: 0.5, 1: 0.25, 3: 0.25}).expect(lambda Knots: Knots**2)
        2.5
        """
        values, cells = values_and_cells(function, self.factor)
        return float(as_numbers(values, "a number") @ cells.probs.ravel())

    def mode(self) -> Label:
        """The most probable label. If several tie, the first of them.

        With several variables it is the most probable cell, as a dict.
        """
        logs, variables = self.factor.logs, self.factor.variables
        cell = np.unravel_index(np.argmax(logs >= logs.max() - 1e-11), logs.shape)
        peak = {x.name: x.labels[at] for x, at in zip(variables, cell, strict=True)}
        return peak if len(peak) > 1 else peak[variables[0].name]

    def mean(self) -> float:
        """The average of the labels, each weighted by its probability.

        >>> Dist("Knots", {0: 0.5, 1: 0.25, 3: 0.25}).mean()
        1.0
        """
        return float(self._only_variable("mean").numbers() @ self.factor.probs)

    def std(self) -> float:
        """The standard deviation: the root of the mean squared distance from the mean.

        >>> Dist.uniform("x", [1, 7]).std()
        3.0
        """
        distances = self._only_variable("std").numbers() - self.mean()
        return float(np.sqrt(distances**2 @ self.factor.probs))

    def quantile(self, level: float) -> Label:
        """The smallest label with at least `level` of the probability at or below it.

        >>> Dist.uniform("face", range(1, 101)).quantile(0.25)
        25
        """
        if not (isinstance(level, Real) and 0 <= level <= 1):
            raise ValueError("The level is one number from 0 to 1: write 0.05 for 5%.")
        variable = self._only_variable("quantile")
        order = np.argsort(variable.numbers())
        possible = order[self.factor.logs[order] > IMPOSSIBLE]
        # Each tail is added up from its own end, which keeps a small one exact.
        probs = self.factor.probs[possible]
        if level <= 0.5:
            too_low = np.cumsum(probs) < level * (1 - 1e-11)
        else:
            above = np.append(np.cumsum(probs[::-1])[-2::-1], 0)
            too_low = above > (1 - level) * (1 + 1e-11)
        return variable.labels[possible[too_low.sum()]]

    def interval(self, level: float) -> tuple[float, float]:
        """The central interval that holds at least `level` of the probability.

        >>> Dist.uniform("face", range(1, 101)).interval(0.9)
        (5, 95)
        """
        if not (isinstance(level, Real) and 0 < level < 1):
            is_percent = isinstance(level, Real) and 1 < level < 100
            example = f"{level / 100:g} for {level:g}%" if is_percent else "0.9 for 90%"
            raise ValueError(f"The level lies between 0 and 1: write {example}.")
        variable = self._only_variable("interval")
        low, high = self.quantile((1 - level) / 2), self.quantile((1 + level) / 2)
        inside = (low <= variable.numbers()) & (variable.numbers() <= high)
        if inside.sum() <= 2 and not variable.is_whole():
            raise ValueError(
                f"The grid of {variable.name} is too coarse for an interval: "
                f"{level:.0%} of the probability sits on one or two points, at "
                f"{low:g}. Use a finer grid, or move it if that is one of its ends."
            )
        return low, high

    # Leaving for other libraries

    def to_pandas(self) -> pd.Series:
        """The probabilities as a Series, with one index level for each variable."""
        index = index_of(self.factor.variables)
        return pd.Series(self.factor.probs.flatten(), index=index, name="probability")

    def to_numpyro(self) -> Distribution:
        """A NumPyro `Categorical` for one variable.

        Labels that are counts (0, 1, 2, ...) keep their values. Any other labels are
        numbered from 0, in the order of `.labels()`.
        """
        require("numpyro")
        import jax.numpy as jnp
        from numpyro.distributions import Categorical

        variable, probs = self._only_variable("to_numpyro"), self.factor.probs
        if variable.is_whole() and min(variable.labels) >= 0:
            check_size([int(max(variable.labels))])
            probs = np.bincount(variable.numbers().astype(int), probs).astype(float)
        return Categorical(probs=jnp.asarray(probs))

    def sample(self, key: Any, n: int) -> pd.DataFrame:
        """Draw `n` rows of labels. The same JAX key gives the same rows.

        >>> import jax
        >>> Dist.uniform("Coin", ["H", "T"]).sample(jax.random.key(0), 5).shape
        (5, 1)
        """
        generator = generator_for(key, n, len(self.variables))
        cells = generator.choice(
            self.factor.probs.size, size=n, p=self.factor.probs.ravel()
        )
        return index_of(self.factor.variables)[cells].to_frame(index=False)

    def _event(self, event: Written, keywords: Mapping[str, Any]) -> Event:
        read = Event(event, keywords)
        for name in read.choices:
            self._variable(name)
        return read

    def _sum_down_to(self, names: list[str]) -> Factor:
        return self.factor.sum_down_to([self._variable(name).name for name in names])


class Conditional(LabelledTable):
    """A table of P(name | given), in which each row adds up to 1.

    `rows` maps each label of the condition to that row's probabilities, as a dict
    or a `Dist`. A label that such a `Dist` lacks has probability 0. With several
    variables in `given`, its keys are tuples, and a combination left out is undefined.
    Multiply a `Dist` by a `Conditional` to get their joint distribution.

    >>> health = Dist("Health", {"sick": 0.001, "well": 0.999})
    >>> test = Conditional("Test", given="Health", rows={
    ...     "sick": {"+": 0.99, "-": 0.01},
    ...     "well": {"+": 0.005, "-": 0.995},
    ... })
    >>> round((health * test).given(Test="+").prob(Health="sick"), 4)
    0.1654
    """

    def __init__(
        self,
        name: str,
        given: str | Iterable[str],
        rows: Mapping[Label, Mapping[Label, float] | Dist] | pd.DataFrame,
    ) -> None:
        *names, _ = as_names([*as_names(given), name])
        self.factor = read_rows(name, names, rows)

    @property
    def outcomes(self) -> tuple[Variable, ...]:
        return self.factor.variables[-1:]

    def given(self, event: Written = None, /, **keywords: Any) -> Dist:
        """One row of the table, as a `Dist`.

        >>> rain = Conditional("Rain", "Sky", {"sunny": {"yes": 0.6, "no": 0.4}})
        >>> rain.given(Sky="sunny")
        P(Rain | Sky = sunny)
              probability
        Rain
        yes           0.6
        no            0.4
        """
        read = Event(event, keywords)
        is_one = {x: self._variable(x).is_one_label(y) for x, y in read.choices.items()}
        if read.test or is_one != dict.fromkeys(self.variables[:-1], True):
            raise ValueError(
                f"A row of {self.title} needs exactly one label for "
                f"{' and for '.join(self.variables[:-1])}. For any other question, "
                "ask the joint distribution."
            )
        in_order = {name: read.choices[name] for name in self.variables[:-1]}
        row, words = Event(in_order, {}).within(self.factor)
        if np.isnan(row.logs).any():
            raise self._undefined(", ".join(words))
        return Dist.of(row.normalised(), [*words, *self.conditions])

    def to_pandas(self) -> pd.DataFrame:
        """The table as a DataFrame, with NaN in the rows that are undefined."""
        return frame_of(self.factor)

    def __mul__(self, other: Dist) -> Dist:
        if not isinstance(other, Dist):
            raise ValueError("Start the chain from a Dist, as in prior * conditional.")
        return other * self

    def rows_for(
        self, givens: list[Variable], their_table: Callable[[], Factor]
    ) -> Factor:
        # An undefined row does no harm as long as its condition cannot happen.
        rows = self.factor.with_labels_of(givens)
        is_undefined = np.isnan(rows.probs[..., 0])
        if not is_undefined.any():
            return rows
        for at in np.argwhere(is_undefined & (their_table().logs > IMPOSSIBLE)):
            raise self._undefined(describe(givens, at))
        return rows.where(~is_undefined[..., None])

    def _undefined(self, condition: str) -> ValueError:
        return ValueError(
            f"{self.title} is undefined for {condition}: that row has no data."
        )
