import math
import random
from collections.abc import Iterable

from utils.answers._by_hand import posterior, share
from utils.problems import Number, Options, Program, Version, problem, require, steps


@problem(
    prior=[0.2, 0.25, 0.3, 0.35, 0.4, 0.6],
    ripe=lambda rng: rng.choices(steps(0.6, 0.9, 0.05), k=3),
    unripe=lambda rng: rng.choices(steps(0.1, 0.4, 0.05), k=3),
    absent=range(3),
)
def is_the_avocado_ripe(
    prior: float, ripe: list[float], unripe: list[float], absent: int
) -> Version:
    """Three signs, one of them absent"""
    described = [
        "is soft and has a loose stalk, but is not dark",
        "is dark and has a loose stalk, but is not soft",
        "is dark and soft, but its stalk is not loose",
    ][absent]
    yes, no = (
        [round(1 - p, 2) if at == absent else p for at, p in enumerate(chances)]
        for chances in (ripe, unripe)
    )
    joint, other = prior * math.prod(yes), (1 - prior) * math.prod(no)
    right = share(joint, other)
    require(right < 0.93)
    times = r" \times "
    return Version(
        f"""
        At a market, {prior:.0%} of the avocados are ripe. The table gives the
        probability of each of three signs, in each class.

        | Sign | If ripe | If unripe |
        | --- | --- | --- |
        | Dark | {ripe[0]} | {unripe[0]} |
        | Soft | {ripe[1]} | {unripe[1]} |
        | Loose stalk | {ripe[2]} | {unripe[2]} |

        An avocado {described}. What probability does naive Bayes give to its being
        ripe?
        """,
        Number(
            right,
            (
                share(joint / yes[absent], other / no[absent]),
                "That skips the sign that is absent. Its absence is a clue too.",
            ),
            (
                posterior(prior, math.prod(ripe), math.prod(unripe)),
                "That treats all three signs as present.",
            ),
            (share(math.prod(yes), math.prod(no)), "That leaves out the prior."),
            (
                joint,
                "That is the joint for ripe. Divide by the total for both classes.",
            ),
        ),
        rf"""
        Naive Bayes takes the signs to be independent given the class, so we multiply
        each prior by one probability for each sign. For the absent sign, that is one
        minus the table's entry.

        - Ripe: ${prior} \times {times.join(map(str, yes))} \approx {joint:#.4g}$.
        - Unripe: ${1 - prior:g} \times {times.join(map(str, no))}
          \approx {other:#.4g}$.

        The posterior is the first joint's share of the two, which is about {right:.3f}.
        """,
    )


@problem(
    start=steps(-1.2, -0.4, 0.1),
    refund=steps(0.6, 1.1, 0.1),
    late=steps(0.2, 0.5, 0.1),
    thanks=steps(-1.1, -0.5, 0.1),
)
def complaints_by_their_words(
    start: float, refund: float, late: float, thanks: float
) -> Version:
    """Adding up weights of evidence"""
    weights = {"refund": refund, "late": late, "thanks": thanks}

    def total(words: Iterable[str]) -> float:
        return sum(weights.get(word, 0) for word in words)

    return Version(
        f"""
        A shop sorts its messages into complaints and others, by naive Bayes with a bag
        of words. The prior log odds of a complaint are ${start:g}$. The filter knows
        only these words, and skips any other. All logs are to base 10.

        | Word | Weight of evidence for a complaint |
        | --- | --- |
        | refund | ${refund:g}$ |
        | late | ${late:g}$ |
        | thanks | ${thanks:g}$ |

        The function `p_complaint(words)` takes a message as a list of lower-case words,
        and returns the probability that it is a complaint.
        """,
        Program(
            f"""
            def p_complaint(words):
                weights = {{"refund": {refund}, "late": {late}, "thanks": {thanks}}}
                log_odds = {start}
                for word in words:
                    log_odds += weights.get(word, 0)
                odds = 10**log_odds
                return odds / (1 + odds)
            """,
            (
                lambda words: share(10 ** (start + total(dict.fromkeys(words))), 1),
                "That counts a repeated word once. It adds its weight every time.",
            ),
            (
                lambda words: share(10 ** total(words), 1),
                "That leaves out the prior log odds.",
            ),
            (
                lambda words: share(math.exp(start + total(words)), 1),
                "That undoes the log with e. These logs are to base 10.",
            ),
            (
                lambda words: 10 ** (start + total(words)),
                "That is the odds. Turn them into a probability.",
            ),
            cases=[
                (["refund"],),
                (["late", "again", "late", "refund", "thanks"],),
                (["refund", "please", "refund", "thanks"],),
                ([],),
            ],
        ),
        f"""
        The log odds start at ${start:g}$. Each word adds its weight every time that it
        appears, and an unknown word adds nothing. Raising 10 to that sum gives the
        odds, and dividing the odds by one more than themselves gives the probability.
        """,
    )


@problem(
    away=lambda rng: (rng.randint(4, 8), 0, rng.randint(1, 3)),
    stay=lambda rng: (rng.randint(6, 12), rng.randint(2, 5), rng.randint(4, 9)),
    away_alone=range(3, 10),
    stay_alone=range(2, 8),
    alpha=[1, 2],
)
def tea_to_take_away(
    away: tuple[int, int, int],
    stay: tuple[int, int, int],
    away_alone: int,
    stay_alone: int,
    alpha: int,
) -> Version:
    """An empty cell with no veto"""
    m, n = sum(away), sum(stay)
    require(m / 2 < away_alone < m and n >= m + 5)

    def likelihood(tea: int, alone: int, size: int, grown: int = alpha) -> float:
        return (tea + alpha) / (size + 3 * grown) * (alone + alpha) / (size + 2 * grown)

    def grown_once(tea: int, alone: int, size: int) -> float:
        return (tea + alpha) * (alone + alpha) / (size + alpha) ** 2

    def product(tea: int, alone: int, size: int) -> str:
        return (
            rf"\frac{{{size}}}{{{m + n}}}"
            rf" \times \frac{{{tea + alpha}}}{{{size + 3 * alpha}}}"
            rf" \times \frac{{{alone + alpha}}}{{{size + 2 * alpha}}}"
        )

    prior, first, second = m / (m + n), (0, away_alone, m), (stay[1], stay_alone, n)
    joint, other = prior * likelihood(*first), (1 - prior) * likelihood(*second)
    right = share(joint, other)
    return Version(
        rf"""
        A café predicts whether a customer will take away or sit in, from two features:
        the drink (coffee, tea or juice), and whether the customer is alone (yes or no).
        The table counts its {m + n} training customers twice, once for each feature.

        | | Take away | Sit in |
        | --- | --- | --- |
        | Coffee | {away[0]} | {stay[0]} |
        | Tea | {away[1]} | {stay[1]} |
        | Juice | {away[2]} | {stay[2]} |
        | Alone | {away_alone} | {stay_alone} |
        | Not alone | {m - away_alone} | {n - stay_alone} |

        It uses naive Bayes, and smooths both features' tables with $\alpha = {alpha}$.
        The prior is each class's share of the customers, with no smoothing. A new
        customer is alone and orders tea. What probability does the model give to taking
        away?
        """,
        Number(
            right,
            (0.0, "That lets the empty cell veto the class. Smooth the counts first."),
            (
                posterior(prior, likelihood(*first, 0), likelihood(*second, 0)),
                "That adds the pseudo-count to the counts but not to their totals. "
                "Each total grows by a pseudo-count for each of the feature's values.",
            ),
            (
                posterior(prior, grown_once(*first), grown_once(*second)),
                "That adds just one pseudo-count to each total. A total grows by one "
                "for each of the feature's values.",
            ),
            (
                share(likelihood(*first), likelihood(*second)),
                "That leaves out the prior.",
            ),
            (
                joint,
                "That is the joint for taking away. Divide by the total for both "
                "classes.",
            ),
        ),
        rf"""
        The drinks show that {m} customers took away and {n} sat in. Smoothing adds
        {alpha} to each count, so a class's total grows by {3 * alpha} for the drink,
        which has three values, and by {2 * alpha} for being alone, which has two.

        We multiply the prior by the probabilities of tea and of being alone. For taking
        away, that is

        $${product(*first)} \approx {joint:#.4g}$$

        and for sitting in it is

        $${product(*second)} \approx {other:#.4g}$$

        The posterior is the first joint's share of the two, which is about
        {right:#.3g}.
        """,
    )


Bands = list[tuple[float, int, int]]


def _record(rng: random.Random) -> tuple[Bands, int]:
    """Each band's doubt, pictures and errors, and then the number of foxes."""
    factor = rng.choice([0.3, 0.4, 2, 2.5])
    sizes = {
        0.01: range(600, 1501, 100),
        0.05: range(200, 401, 20),
        0.15: [80, 100, 120],
    }
    bands = []
    for doubt, options in sizes.items():
        n = rng.choice(options)
        bands.append((doubt, n, round(n * doubt * factor * rng.uniform(0.9, 1.1))))
    errors = sum(wrong for _, _, wrong in bands)
    return bands, round(errors * rng.choice([0.6, 0.7, 1.8, 2.5]))


@problem(record=_record)
def fox_on_the_garden_camera(record: tuple[Bands, int]) -> Version:
    """Accurate, and as sure as it says?"""
    bands, foxes = record
    total, errors = sum(n for _, n, _ in bands), sum(wrong for _, _, wrong in bands)
    expected = sum(doubt * n for doubt, n, _ in bands)
    beats, bold = errors < foxes, errors > expected

    def verdict(is_better: bool, is_bold: bool) -> str:
        accuracy = "more" if is_better else "less"
        manner = "overconfident" if is_bold else "too cautious"
        return f"It is {accuracy} accurate than the baseline, and it is {manner}"

    baseline = "The baseline is wrong once for each fox. Set that beside the errors."
    doubts = "Add up every picture's doubt, and set that beside the errors."
    rows = "\n        ".join(
        f"| {doubt} | {n:,} | {wrong} |" for doubt, n, wrong in bands
    )
    parts = " + ".join(f"{doubt * n:g}" for doubt, n, _ in bands)
    return Version(
        f"""
        A classifier says whether each picture from a garden camera shows a fox. It is
        tested on {total:,} held-out pictures, of which {foxes} really do. Its *doubt*
        is the probability that it gives to the class it didn't pick. The table sorts
        the pictures into three bands of similar doubt.

        | Average doubt | Pictures | Errors |
        | --- | --- | --- |
        {rows}

        The baseline says "no fox" every time. Which describes the classifier's record
        on these pictures?
        """,
        Options(
            verdict(beats, bold),
            (verdict(not beats, bold), f"That misjudges the accuracy. {baseline}"),
            (verdict(beats, not bold), f"That misjudges the calibration. {doubts}"),
            (
                verdict(not beats, not bold),
                "That misjudges both. Set the errors beside the baseline's, and then "
                "beside the sum of every picture's doubt.",
            ),
        ),
        f"""
        The classifier makes {errors} errors in all. The baseline is wrong once for each
        fox, so it makes {foxes}.

        If the classifier were calibrated, its doubts would add up to about its number
        of errors. Multiplying each band's doubt by its pictures gives
        ${parts} = {expected:g}$, so it makes far {"more" if bold else "fewer"} errors
        than it expects.

        **{verdict(beats, bold)}.**
        """,
    )
