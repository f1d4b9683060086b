"""`NaiveBayes`: Bayes' rule with one small table or curve for each feature."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from utils.models.labelled import Labelled, count_labels, is_blank
from utils.models.measured import Codes, Measured, is_measurement
from utils.models.words import count_words, sum_over_words
from utils.probability.counting import as_frame, column, count_cells, encode
from utils.probability.distributions import Conditional, Dist
from utils.probability.factor import Factor
from utils.probability.inputs import shares
from utils.probability.logs import Floats, log_sum
from utils.probability.variable import Variable
from utils.wording import UnknownName, show_list, suggest


class NaiveBayes:
    """A classifier that takes the features to be independent given the class.

    Make one with `from_data` or `from_text`. Its `prior` is a `Dist` that holds each
    class's share of the rows. All of its arithmetic is done in logs.
    """

    prior: Dist

    def __init__(
        self, target: Variable, classes: Codes, features: Iterable[Labelled | Measured]
    ) -> None:
        counts = count_cells([target], [classes])
        self.prior = Dist.of(Factor([target], probs=shares(counts)))
        self._target = target
        self._features = {feature.name: feature for feature in features}

    @staticmethod
    def from_data(
        rows: pd.DataFrame,
        target: str,
        alpha: float = 1,
        *,
        measurements: str | Iterable[str] | None = None,
    ) -> NaiveBayes:
        """Learn to predict the column `target` from all the other columns.

        A column of numbers is a measurement, unless they are all whole numbers between
        -20 and 20. Such scores are labels, like text and every categorical column. Name
        a column in `measurements` to measure it anyway. Print the classifier to see
        which is which.

        Labels are counted, and `alpha` is added to every count within a class. Make a
        column categorical to declare levels that these rows happen to lack.

        A measurement gets a normal curve for each class, with the mean and standard
        deviation of that class's values. If they are all the same, the class borrows
        the others' spread. If there are none, it gets the whole column's curve.

        A missing value is skipped, here and in prediction. The rest of its row counts.

        >>> rows = pd.DataFrame({"Cough": [1, 1, 1, 0], "Flu": [1, 1, 0, 0]})
        >>> NaiveBayes.from_data(rows, target="Flu").predict(rows).tolist()
        [1, 1, 1, 0]
        >>> NaiveBayes.from_data(rows.assign(Fever=[39.2, 38.4, None, 36.9]), "Flu")
        NaiveBayes for P(Flu | Cough, Fever)
          Labels: Cough
          Measurements: Fever
        """
        _check_alpha(alpha)
        rows = as_frame(rows)
        variable, classes = _encode_classes(column(rows, target))
        names = [name for name in rows.columns if name != target]
        if not names:
            raise ValueError(f"The rows need at least one column besides {target!r}.")
        if isinstance(measurements, str) or not isinstance(measurements, Iterable):
            measurements = [] if measurements is None else [measurements]
        measurements = [str(name) for name in measurements]
        for name in measurements:
            if name not in names:
                raise _no_feature(name, names)

        def learn(values: pd.Series) -> Labelled | Measured:
            if is_blank(values):
                raise ValueError(
                    f"The column {values.name!r} has no values to learn from. Leave it "
                    f"out with rows.drop(columns={values.name!r})."
                )
            if values.name in measurements or is_measurement(values):
                return Measured(values, variable, classes)
            return Labelled(variable, *count_labels(values, variable, classes), alpha)

        return NaiveBayes(variable, classes, (learn(rows[name]) for name in names))

    @staticmethod
    def from_text(texts: Iterable[str], labels: Any, alpha: float = 1) -> NaiveBayes:
        """Learn to predict a text's label from its words, each time that they occur.

        A word is two or more letters or digits in a row, in lower case. In Chinese,
        Japanese and other writing without spaces, each of them counts as a word.
        Words that none of these texts has are skipped in prediction.

        >>> spam = NaiveBayes.from_text(["win win", "see you"], ["spam", "ham"])
        >>> round(spam.posterior("Win a prize!").prob(Class="spam"), 4)
        0.75
        """
        _check_alpha(alpha)
        are_columns = isinstance(texts, pd.Series) and isinstance(labels, pd.Series)
        texts = _as_texts(texts)
        name = getattr(labels, "name", None)
        classes = pd.Series(labels, name=name if isinstance(name, str) else "Class")
        if len(classes) != len(texts):
            raise ValueError(f"There are {len(texts)} texts but {len(classes)} labels.")
        if are_columns and not texts.index.equals(classes.index):
            raise ValueError("The texts and the labels are not from the same rows.")
        variable, codes = encode(classes)
        words, counts = count_words(np.asarray(texts), variable, codes)
        word = Labelled(variable, words, counts, alpha)
        return _TextClassifier(variable, codes, word)

    def likelihoods(self, feature: str) -> Conditional | pd.DataFrame:
        """The smoothed table of P(feature | class). For text, the feature is "Word".

        For a measurement, a DataFrame of the `mean` and `sd` of each class's curve.

        >>> spam = NaiveBayes.from_text(["win win", "see you"], ["spam", "ham"])
        >>> round(spam.likelihoods("Word").given(Class="spam").prob(Word="win"), 4)
        0.6
        """
        if feature not in self._features:
            raise _no_feature(feature, self._features)
        return self._features[feature].likelihoods()

    def posterior(self, row: Any) -> Dist:
        """The distribution of the class, given one row (a dict or Series) or text.

        A feature that the row leaves out is missing, and so is evidence for no class.
        """
        _, logs = self._log_joints(self._as_rows(row))
        return Dist.of(Factor([self._target], logs[:, 0]).normalised(), ["data"])

    def posteriors(self, rows: Any) -> pd.DataFrame:
        """The posterior of every row or text, with one column for each class."""
        index, logs = self._log_joints(rows)
        classes = pd.Index(self._target.labels, name=self._target.name)
        return pd.DataFrame(np.exp(logs - log_sum(logs, (0,))).T, index, classes)

    def predict(self, rows: Any) -> pd.Series:
        """The most probable class of every row or text. In a tie, the first class."""
        index, logs = self._log_joints(rows)
        best = np.argmax(logs >= logs.max(axis=0) - 1e-11, axis=0)
        labels = pd.Index(self._target.labels).take(best)
        return pd.Series(labels, index, name=self._target.name)

    def __repr__(self) -> str:
        lines = [f"NaiveBayes for P({self._target.name} | {', '.join(self._features)})"]
        for kind in Labelled.kind, Measured.kind:
            if names := [f.name for f in self._features.values() if f.kind == kind]:
                lines.append(f"  {kind}: {', '.join(names)}")
        return "\n".join(lines)

    def _log_joints(self, rows: Any) -> tuple[pd.Index, Floats]:
        """log P(class, features), with a row for each class and a column per case."""
        index, logs = self._log_likelihoods(rows)
        logs += self.prior.factor.logs[:, None]
        for case in index[logs.max(axis=0) == -np.inf]:
            raise ValueError(
                f"Row {case!r} has probability 0 in every class. Use an alpha above 0."
            )
        return index, logs

    def _log_likelihoods(self, rows: Any) -> tuple[pd.Index, Floats]:
        if isinstance(rows, Mapping) or (
            isinstance(rows, pd.Series)
            and rows.name not in self._features
            and any(name in rows.index for name in self._features)
        ):
            raise ValueError("Give a DataFrame of rows. For one row, use posterior.")
        rows = as_frame(rows)
        self._refuse_misspelt(rows.columns.tolist())
        logs = np.zeros((len(self._target), len(rows)))
        for name, feature in self._features.items():
            if name in rows:
                logs += feature.log_likelihoods(rows[name])
        return rows.index, logs

    def _refuse_misspelt(self, names: list[str]) -> None:
        """Other columns may come along, unless one could be an absent feature."""
        others = sorted({*names} - {*self._features, self._target.name})
        absent = sorted({*self._features} - {*names})
        if others and absent:
            near = [name for name in others if get_close_matches(name, absent)]
            raise UnknownName(
                f"{_no_feature((near or others)[0], absent)} Correct the name, or take "
                f"it out if these really are missing: {show_list(absent)}."
            )

    def _as_rows(self, row: Any) -> Any:
        if isinstance(row, pd.DataFrame) and len(row) == 1:
            return row
        if not isinstance(row, Mapping | pd.Series):
            raise ValueError("Give one row, as a dict or a Series, or use posteriors.")
        return pd.DataFrame([dict(row) or dict.fromkeys(self._features)])


class _TextClassifier(NaiveBayes):
    """Has one feature, the word, which a text shows many times over."""

    def __init__(self, target: Variable, classes: Codes, word: Labelled) -> None:
        super().__init__(target, classes, [word])
        self._word = word

    def __repr__(self) -> str:
        return f"NaiveBayes for P({self._target.name} | Word)"

    def _log_likelihoods(self, rows: Any) -> tuple[pd.Index, Floats]:
        texts, word = _as_texts(rows), self._word
        return texts.index, sum_over_words(np.asarray(texts), word.variable, word.logs)

    def _as_rows(self, row: Any) -> Any:
        if not isinstance(row, str):
            raise ValueError("Give one text, as a string, or use posteriors.")
        return [row]


def _check_alpha(alpha: float) -> None:
    if not (isinstance(alpha, Real) and 0 <= alpha < np.inf):
        raise ValueError(f"alpha must be 0 or more, not {alpha!r}.")


def _encode_classes(values: pd.Series) -> tuple[Variable, Codes]:
    try:
        return encode(values)
    except ValueError:
        if not values.hasnans:
            raise
        # A bare .dropna() would also lose the rows that only lack a feature.
        raise ValueError(
            f"The class {values.name!r} is missing in {values.isna().sum():,} of the "
            f"rows. Leave those out with rows.dropna(subset={values.name!r})."
        ) from None


def _no_feature(name: str, features: Iterable[str]) -> UnknownName:
    return UnknownName(f"There is no feature {name!r}. {suggest(name, features)}")


def _as_texts(texts: Any) -> pd.Series:
    if isinstance(texts, str | pd.DataFrame):
        raise ValueError("Give the texts as a list or a single column.")
    texts = (
        texts if isinstance(texts, pd.Series) else pd.Series(list(texts), dtype=object)
    )
    if odd := sum(not isinstance(text, str) for text in np.asarray(texts)):
        raise ValueError(
            f"{odd} of the texts are missing or are not text. Drop them first."
        )
    return pd.Series(texts)
