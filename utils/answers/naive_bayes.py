import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import exp, log, prod

import numpy as np
import pandas as pd

from utils.answers._by_hand import posterior, share
from utils.checking import Choice, Function, Number, Table
from utils.datasets import load_data

Counts = Mapping[str, int]


PATIENTS = pd.Series({"allergy": 18, "flu": 8, "pox": 4})


def symptoms_given(alpha: int = 1, extra: int = 2) -> "pd.Series[float]":
    """The likelihoods, when each count gains `alpha` and each total gains `extra`."""
    rash, fever = np.array([[15, 0, 4], [1, 7, 3]]) + alpha
    return pd.Series(rash * fever / (PATIENTS + extra) ** 2, dtype=float)


def diagnoses(
    alpha: int = 1, extra: int = 2, prior: "pd.Series[int] | int" = PATIENTS
) -> "pd.Series[float]":
    products = symptoms_given(alpha, extra) * prior
    return products / products.sum()


BIOPSIES = load_data("biopsies")
MARKS = BIOPSIES.drop(columns="Class").to_numpy()
MALIGNANT = (BIOPSIES["Class"] == "malignant").to_numpy()
ROW = np.arange(len(BIOPSIES))
TRAIN = ROW % 3 > 0


def joint(marks: np.ndarray, rows: np.ndarray, train: np.ndarray = TRAIN) -> np.ndarray:
    """P(the class of `rows`, marks), for marks that may stop short of all nine."""
    alike = MARKS[train & rows, : marks.shape[1]]
    chances = ((marks[:, None] == alike).sum(axis=1) + 1) / (len(alike) + 10)
    return np.asarray(rows[train].mean() * chances.prod(axis=1))


def biopsy_odds(marks: np.ndarray, train: np.ndarray = TRAIN) -> np.ndarray:
    return np.asarray(joint(marks, MALIGNANT, train) / joint(marks, ~MALIGNANT, train))


def errors(train: np.ndarray, test: np.ndarray) -> int:
    return int(((biopsy_odds(MARKS[test], train) > 1) != MALIGNANT[test]).sum())


def tempered_score(t: float, rows: np.ndarray) -> float:
    odds = ODDS[rows] ** (1 / t)
    return float(np.log(np.where(MALIGNANT[rows], odds, 1) / (1 + odds)).mean())


def best_divisor(rows: np.ndarray, unit: float = 1) -> float:
    return max((t * unit for t in range(1, 11)), key=lambda t: tempered_score(t, rows))


ODDS = biopsy_odds(MARKS)
PARTIAL = np.array([[5, 3, 4]])
PARTIAL_ODDS = float(biopsy_odds(PARTIAL)[0])
PARTIAL_JOINT = float(joint(PARTIAL, MALIGNANT)[0])
P_MALIGNANT = float(MALIGNANT[TRAIN].mean())
FILLED_ODDS = float(biopsy_odds(np.array([[5, 3, 4, 1, 1, 1, 1, 1, 1]]))[0])
FOLDS = [np.equal(ROW % 5, remainder) for remainder in range(5)]
FOLD_ERRORS = [errors(~fold, fold) for fold in FOLDS]
EARLY, LATE = ~TRAIN & (ROW < 300), ~TRAIN & (ROW >= 300)
BEST_T = best_divisor(LATE)


def p_spam(
    words: Sequence[str],
    spam: Counts,
    ham: Counts,
    prior: float,
    pad: Callable[[Counts], int] | None = None,
) -> float:
    """In exact fractions, which cannot underflow. `pad` gives a bag another L."""
    vocabulary = {*spam, *ham}
    times = Counter(word for word in words if word in vocabulary)

    def likelihood(bag: Counts) -> Fraction:
        size = sum(bag.values()) + (pad(bag) if pad else len(vocabulary))
        top = prod((bag.get(word, 0) + 1) ** k for word, k in times.items())
        return Fraction(top, size ** times.total())

    return float(posterior(Fraction(prior), likelihood(spam), likelihood(ham)))


def inbox_log_odds() -> tuple[pd.Series, pd.Series]:
    """The held-out messages' log odds of spam, to base 10, and which are spam."""
    messages = load_data("text-messages")
    words = messages["Text"].str.lower().map(re.compile(r"\w\w+").findall)
    is_spam, held = messages["Class"] == "spam", messages.index % 3 == 0
    spam = Counter(word for text in words[~held & is_spam] for word in text)
    ham = Counter(word for text in words[~held & ~is_spam] for word in text)
    vocabulary = {*spam, *ham}
    scale = (ham.total() + len(vocabulary)) / (spam.total() + len(vocabulary))
    weight = {w: log(scale * (spam[w] + 1) / (ham[w] + 1), 10) for w in vocabulary}
    start = log(is_spam[~held].sum() / (~is_spam[~held]).sum(), 10)
    totals = words[held].map(lambda text: sum(weight.get(w, 0) for w in text))
    return start + totals, is_spam[held]


LOG_ODDS, IS_SPAM = inbox_log_odds()
SPAM_BAG = {"win": 5, "call": 2, "prize": 1}
HAM_BAG = {"call": 5, "lunch": 8, "later": 6}

ANSWERS = {
    "fever-but-no-cough": Number(
        share(0.2 * 0.8 * 0.1, 0.8 * 0.1 * 0.6),
        (
            share(0.2 * 0.8, 0.8 * 0.1),
            "That uses the fever alone. Having no cough is a clue too.",
        ),
        (
            share(0.2 * 0.8 * 0.9, 0.8 * 0.1 * 0.4),
            "That is for a fever and a cough. This patient has no cough.",
        ),
        (
            share(0.8 * 0.1, 0.1 * 0.6),
            "That starts from even odds, but only one patient in five has flu.",
        ),
        (
            0.2 * 0.8 * 0.1,
            "That is P(flu, fever, no cough). Divide by the total for both classes.",
        ),
        (
            0.2 * 0.8 * 0.1 / (0.8 * 0.1 * 0.6),
            "Those are the posterior odds. Turn them into a probability.",
        ),
        (
            0.8 * 0.1,
            "That is the likelihood, P(fever, no cough | flu). We want the reverse.",
        ),
        (
            0.2 * 0.8 * 0.1 + 0.8 * 0.1 * 0.6,
            "That is P(fever, no cough), the denominator. What part of it is flu?",
        ),
        (
            0.2 * 0.8 * 0.1 / ((0.2 * 0.8 + 0.8 * 0.1) * (0.2 * 0.1 + 0.8 * 0.6)),
            "That divides by P(fever) times P(no cough). The symptoms are independent "
            "only given the class, so add up the two classes' products.",
        ),
    ),
    "smooth-an-unseen-colour": Number(
        share(1, 15, 4),
        (0.0, "That is the unsmoothed share. Add the pseudo-counts first."),
        (1 / 16, "That adds a patient to green alone. Every colour gets one."),
        (1 / 15, "That adds to the count but not to the total."),
        (
            1 / 17,
            "That adds 2 to the total, as for a yes/no feature. Count the levels.",
        ),
    ),
    "win-win-lunch": Number(
        share(10**1.5 * 10**1.5, 10 * 10),
        (
            share(10**1.5, 10 * 10),
            'That counts "win" once. A word adds its weight each time that it appears.',
        ),
        (share(10**1.5 * 10**1.5, 10), "That leaves out the prior, or one word."),
        (
            share(exp(1), 1),
            "That takes the logarithms as natural. They are to base 10.",
        ),
        (1.0, "Those are the log odds. Turn them into odds, and then a probability."),
        (10.0, "Those are the odds. Turn them into a probability."),
        (
            share(1, 10),
            "That is the prior, or the probability of ham. Add the words' weights to "
            "the log odds of spam.",
        ),
        (
            share(1, 1),
            "That takes the log odds for odds, or has them add up to 0. Add a weight "
            "for each known word, and then undo the logarithm.",
        ),
    ),
    "calibrated-and-useless": Choice(
        "c",
        a="Calibration is about groups. Of all the messages that get 0.12, "
        "what share are spam?",
        b="Every message gets the same number, so no spam is ranked above any ham.",
        d="It claims to be wrong 12% of the time. How often is it wrong?",
    ),
    "what-breaks-naive-bayes": Choice(
        "b",
        a="That mixes the classes. Flu alone could link the two symptoms.",
        c="That links a feature to the class, which the model relies on.",
        d="Independent features need not be equally common.",
    ),
    "count-the-small-tables": Number(
        3 * (1 + 20 * 5),
        (3 * 20 * 5, "That counts the features' tables and leaves out the prior."),
        (3 + 20 * 5, "That gives each feature one row. It needs one for each class."),
        (3 * 5**20, "That is the full joint table, which naive Bayes never builds."),
        (
            (3 - 1) + 3 * 20 * (5 - 1),
            "That leaves out the cells that follow from the others. Count them too.",
        ),
    ),
    "three-diagnoses-by-hand": Table(
        diagnoses(),
        (diagnoses(alpha=0, extra=0), "That is unsmoothed: one empty cell vetoes flu."),
        (diagnoses(prior=1), "That leaves out the prior."),
        (
            diagnoses(extra=1),
            "That adds 1 to each total. Both present and absent get a pseudo-count.",
        ),
        (diagnoses(extra=0), "That adds to the counts but not to the totals."),
        (
            diagnoses(extra=3),
            "That adds 3 to each total. Count a symptom's levels, not the diagnoses.",
        ),
        (
            diagnoses(prior=PATIENTS + 1),
            "That smooths the prior too. Leave it as counted.",
        ),
        (PATIENTS / PATIENTS.sum(), "That is the prior. Bring in the two symptoms."),
        (
            symptoms_given(),
            "Those are the likelihoods, P(rash, fever | diagnosis). We want the "
            "reverse.",
        ),
    ),
    "six-scores-missing": Number(
        share(PARTIAL_ODDS, 1),
        (share(FILLED_ODDS, 1), "That takes the unknown marks to be 1."),
        (
            share(PARTIAL_ODDS * (~MALIGNANT[TRAIN]).sum(), MALIGNANT[TRAIN].sum()),
            "That starts from even odds. Use the prior from the training rows.",
        ),
        (PARTIAL_ODDS, "Those are the posterior odds. Turn them into a probability."),
        (
            P_MALIGNANT,
            "That is the prior. The three marks that we have are still clues.",
        ),
        (share(ODDS[285], 1), "That uses all nine marks. Six of them are unknown."),
        (
            PARTIAL_JOINT,
            "That is P(malignant, three marks). Divide by the total for both classes.",
        ),
        (
            PARTIAL_JOINT / P_MALIGNANT,
            "That is the likelihood, P(three marks | malignant). We want the reverse.",
        ),
        (
            log(PARTIAL_ODDS, 10),
            "Those are the log odds. Turn them into odds, and then a probability.",
        ),
    ),
    "a-cautious-spam-filter": Number(
        float((LOG_ODDS[IS_SPAM] > 4).mean()),
        (
            float(IS_SPAM[LOG_ODDS > 4].mean()),
            "That is P(spam | blocked). The question asks for P(blocked | spam).",
        ),
        (
            float(((LOG_ODDS > 4) == IS_SPAM).mean()),
            "That is the accuracy on all messages. Look at the spam alone.",
        ),
        (
            float((LOG_ODDS[IS_SPAM] > 0).mean()),
            "That is the share for the old cut-off, at even odds.",
        ),
        (
            float((IS_SPAM & (LOG_ODDS > 4)).mean()),
            "That is a share of all the messages. Count out of the spam alone.",
        ),
        (
            float((LOG_ODDS[IS_SPAM] > log(10_000)).mean()),
            "That takes the natural logarithm of 10,000. The log odds are to base 10.",
        ),
        (
            float((LOG_ODDS[IS_SPAM] > 10_000).mean()),
            "Some spam is still blocked. Did you compare the log odds, or a "
            "probability, with 10,000 itself?",
        ),
        (
            float((LOG_ODDS > 4).mean()),
            "That is P(blocked), among all the messages. Look at the spam alone.",
        ),
    ),
    "every-biopsy-held-out": Number(
        sum(FOLD_ERRORS),
        (
            errors(TRAIN, ROW >= 0),
            "That is what the chapter's own model gets, or three parts in place of "
            "five. Train a new model for each of the five.",
        ),
        (
            sum(errors(fold, ~fold) for fold in FOLDS),
            "That trains on one part and tests on four. Swap them.",
        ),
        (
            errors(ROW >= 0, ROW >= 0),
            "That is what you get by testing a model on the rows that it learnt from.",
        ),
        (
            FOLD_ERRORS[-1],
            "That is as many as the last part has alone. Add up all five.",
        ),
        (
            len(ROW) - sum(FOLD_ERRORS),
            "That is how many are classified rightly. Count the errors.",
        ),
        (
            sum(FOLD_ERRORS) / len(ROW),
            "That is the share that are wrong. Give their number.",
        ),
    ),
    "antennas-that-disagree": Number(
        share(15 + 15, 35 + 35),
        (1.0, "That is the joint table's answer. Naive Bayes never sees the pairs."),
        (
            0.5,
            "That leaves out the prior. How common is each class?",
        ),
        (
            0.3 * 0.5 * 0.5,
            "That is the product for dizzy. Divide by the total for both classes.",
        ),
        (
            0.5 * 0.5,
            "That is the model's probability of these antennas, in either class or "
            "overall. We want the probability of the class.",
        ),
        (
            15 / 100,
            "That is the share of all patients who are dizzy with these antennas. "
            "Build a table for each antenna, and use Bayes' rule.",
        ),
    ),
    "write-a-spam-filter": Function(
        p_spam,
        (
            lambda words, *rest: p_spam(list(set(words)), *rest),
            "Your function counts a repeated word once. It should count every time.",
        ),
        (
            lambda words, spam, ham, prior: p_spam(words, spam, ham, 0.5),
            "Your function leaves out the prior.",
        ),
        (
            partial(p_spam, pad=lambda bag: 0),
            "Your function adds 1 to each count, but nothing to the size of the bag.",
        ),
        (
            lambda words, spam, ham, prior: p_spam(
                words, dict.fromkeys(words, 0) | spam, ham, prior
            ),
            "Your function adds a word that is in neither dict to the bags. Skip it.",
        ),
        (
            lambda words, spam, ham, prior: p_spam(
                words,
                dict.fromkeys(words, 0) | spam,
                ham,
                prior,
                lambda bag: len({*spam, *ham}),
            ),
            "Your function smooths a word that is in neither dict. Skip it.",
        ),
        (
            partial(p_spam, pad=len),
            "Your function gives each bag its own L. It is the number of different "
            "words in the two together.",
        ),
        (
            lambda words, spam, ham, prior: p_spam(
                words, spam, ham, prior, lambda bag: len(spam) + len(ham)
            ),
            "Your L counts a word twice if it is in both dicts. Count it once.",
        ),
        (
            lambda words, spam, ham, prior: p_spam(
                [w for w in words if w in spam and w in ham], spam, ham, prior
            ),
            "Your function skips a word that only one dict has. Its count in the "
            "other is 0.",
        ),
        (
            lambda *case: 1 - p_spam(*case),
            "That is the probability that the message is ham.",
        ),
        cases=[
            (["call"], SPAM_BAG, HAM_BAG, 0.2),
            (["win", "win", "lunch"], SPAM_BAG, HAM_BAG, 0.1),
            (["prize", "zorblat", "later"], SPAM_BAG, HAM_BAG, 0.5),
            ([], SPAM_BAG, HAM_BAG, 0.3),
            # The weights nearly cancel, but each class's product underflows.
            (["win", "call"] * 1000 + ["win"], {"win": 2}, {"call": 2}, 0.2),
            # Here a running product of the ratios overflows on the way.
            (["win"] * 1001 + ["call"] * 1000, {"win": 2}, {"call": 2}, 0.2),
            # And here the odds themselves, or their reciprocal, are too large.
            (["win"] * 2000, {"win": 2}, {"call": 2}, 0.2),
            (["call"] * 2000, {"win": 2}, {"call": 2}, 0.2),
        ],
        # The hint invites a cap on the odds, which leaves a trace where we have 0.
        # This allows for that, and for rounding to three places.
        tolerance=6e-4,
    ),
    "turn-down-the-confidence": Number(
        tempered_score(BEST_T, EARLY),
        (
            tempered_score(BEST_T, LATE),
            "That is the score on the rows that were used to choose T.",
        ),
        (
            tempered_score(best_divisor(EARLY), EARLY),
            "That T was chosen with the help of the test rows. Choose it on the rows "
            "from 300 on.",
        ),
        (tempered_score(1, EARLY), "That is the score before the repair, at T = 1."),
        (BEST_T, "That is T. The question asks for the log score that it earns."),
        (
            tempered_score(BEST_T, EARLY) / log(10),
            "That uses logarithms to base 10. The score uses natural ones.",
        ),
        (
            tempered_score(best_divisor(LATE, log(10)), EARLY),
            "That undoes a logarithm to base 10 with np.exp. Use 10 ** instead.",
        ),
        (
            tempered_score(BEST_T, ~TRAIN),
            "That scores all of held_out, including the rows that chose T.",
        ),
        (
            tempered_score(BEST_T, EARLY) * EARLY.sum(),
            "That is the sum of the logarithms. The log score is their average.",
        ),
    ),
}
