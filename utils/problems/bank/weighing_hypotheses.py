from math import comb, exp, lgamma, log, sqrt
from random import Random

from utils.answers._by_hand import posterior
from utils.problems import Number, Options, Program, Version, problem, require

_EVEN_CHANCES = [
    ("A slice of toast is dropped", "lands butter side down"),
    ("A cat is offered two bowls", "goes to the left one"),
    ("A tennis racket is spun", "lands with its logo up"),
    ("A toy robot is sent to a fork in a track", "turns right"),
    ("A bottle top is flipped", "lands open side up"),
    ("A dog is offered a ball and a rope", "picks the ball"),
]


def _binomial(k: int, n: int, rate: float) -> float:
    return comb(n, k) * rate**k * (1 - rate) ** (n - k)


def _decimal(x: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{x:.{2 - int(f'{x:.2e}'.partition('e')[2])}f}"


@problem(n=range(8, 19), rarer=range(2, 6), is_high=[True, False], story=_EVEN_CHANCES)
def as_likely_as_not(
    n: int, rarer: int, is_high: bool, story: tuple[str, str]
) -> Version:
    """A p-value by counting"""
    ways = [comb(n, i) for i in range(7)]
    tail, k = sum(ways[: rarer + 1]), n - rarer if is_high else rarer
    right = 2 * tail / 2**n
    require(0.005 < right < 0.7)
    rows = "\n        ".join(
        f"| {i} | {x:,} |" for i, x in enumerate(ways[: rarer + 2])
    )
    return Version(
        f"""
        {story[0]} {n} times, and {k} times it {story[1]}. The null hypothesis is
        that this happens with probability 1/2 each time, independently. There are then
        {2**n:,} equally likely sequences of results. Here are the first rows of a table
        that sorts them by the number of times that it happens.

        | Times | Sequences |
        | --- | --- |
        {rows}

        What is the p-value, counting both sides?
        """,
        Number(
            right,
            (right / 2, "That counts one side only. The other is just as extreme."),
            (
                ways[rarer] / 2**n,
                "That is the probability of exactly this count. A p-value adds up all "
                "the results that are at least as extreme.",
            ),
            (
                2 * ways[rarer] / 2**n,
                "That has this count and its mirror image, but leaves out the counts "
                "that are further from the middle.",
            ),
            (
                2 * (tail - ways[rarer]) / 2**n,
                "That has only the results that are more extreme. Those that are just "
                "as extreme count too.",
            ),
        ),
        rf"""
        The counts at least as far from the middle as {k} are 0 to {rarer}, and
        {n - rarer} to {n}. The number of sequences on the low side is

        $${" + ".join(map(str, ways[: rarer + 1]))} = {tail}$$

        Under the null hypothesis the high side is its mirror image, so we double that,
        and divide by the number of sequences in all:

        $$\frac{{2 \times {tail}}}{{{2**n}}} \approx {_decimal(right)}$$
        """,
    )


@problem(
    usual=[0.1, 0.15, 0.2],
    worn=[0.3, 0.4],
    bad=[0.6, 0.7, 0.8],
    if_worn=[0.7, 0.75, 0.8, 0.9],
    prior=[0.6, 0.7, 0.75, 0.8, 0.9],
    n=range(5, 9),
    k=[2, 3, 4],
)
def smudges_from_the_printer(
    usual: float, worn: float, bad: float, if_worn: float, prior: float, n: int, k: int
) -> Version:
    """Two priors for one printer"""
    null, first, second = (_binomial(k, n, rate) for rate in (usual, worn, bad))
    evidence = if_worn * first + (1 - if_worn) * second
    factor = null / evidence
    odds = factor * prior / (1 - prior)
    right = odds / (1 + odds)
    require(0.05 < right < 0.85)
    working = "\n        ".join(
        rf"- Rate {r}: ${comb(n, k)} \times {r}^{k} \times {1 - r:g}^{n - k}"
        rf" \approx {_binomial(k, n, r):.4g}$"
        for r in (usual, worn, bad)
    )
    return Version(
        f"""
        An old label printer smudges each label independently, at one fixed rate. There
        are just two hypotheses about it.

        - $H_0$: it is in good order, and the rate is {usual}.
        - $H_1$: its roller is worn. If so, the rate is {worn} with probability
          {if_worn}, and {bad} otherwise.

        Your prior probability for $H_0$ is {prior}. You print {n} labels, and exactly
        {k} are smudged. What is the posterior probability of $H_0$?
        """,
        Number(
            right,
            (
                posterior(prior, null, max(first, second)),
                "That judges the worn roller by its best rate. A hypothesis is judged "
                "by its average likelihood.",
            ),
            (
                posterior(prior, null, (first + second) / 2),
                "That gives the worn roller's two rates the same weight. Weight each "
                "by its prior.",
            ),
            (
                posterior(0.5, null, evidence),
                "That starts from even odds. Multiply the Bayes factor by your prior "
                "odds.",
            ),
            (
                factor,
                "That is the Bayes factor, which only says how far the odds move.",
            ),
        ),
        rf"""
        The count is binomial, which gives a likelihood for each rate.

        {working}

        The first is the evidence for $H_0$. For $H_1$ we average the other two, with
        its own prior supplying the weights:

        $${if_worn} \times {first:.4g} + {1 - if_worn:g} \times {second:.4g}$$

        That is about {evidence:.4g}, so the Bayes factor is
        $B_{{01}} \approx {null:.4g}/{evidence:.4g} \approx {factor:.4g}$. We multiply
        it by the prior odds, ${prior}/{1 - prior:g}$, to get posterior odds of about
        {odds:.4g}. As a probability, that is

        $$\frac{{{odds:.4g}}}{{1 + {odds:.4g}}} \approx {_decimal(right)}$$
        """,
    )


def _crowd(rng: Random) -> tuple[int, int]:
    """How many people there are, and how many go left.

    Only a small crowd can favour the alternative without being significant.
    """
    many, few = rng.randrange(2000, 15_001, 1000), rng.randint(10, 40)
    n, low, high = rng.choice(
        [(many, 1.4, 1.85), (many, 2.1, 2.7), (many, 3.2, 3.7), (few, 1.85, 2.1)]
    )
    return n, round(n / 2 + rng.uniform(low, high) * sqrt(n) / 2)


@problem(crowd=_crowd)
def two_schools_at_the_turnstiles(crowd: tuple[int, int]) -> Version:
    """What does each school say?"""
    from scipy.special import bdtrc

    n, k = crowd
    log_ways = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
    exactly = _decimal(exp(log_ways - n * log(2)))
    tail = _decimal(bdtrc(k - 1, n, 0.5))
    p, factor = 2 * float(tail), float(exactly) * (n + 1)
    require(not 0.7 < factor < 1.4 and not 0.045 < p < 0.055)
    require(float(exactly) >= 1e-5)  # Any more zeros would be hard to count.
    is_significant, is_for_null = p <= 0.05, factor > 1

    def verdict(significant: bool, for_null: bool) -> str:
        first = "Significant" if significant else "Not significant"
        return f"{first}, and the Bayes factor favours $H_{0 if for_null else 1}$"

    right = verdict(is_significant, is_for_null)
    return Version(
        f"""
        Of {n:,} people who enter a station, {k:,} take the left of its two turnstiles.
        Each chooses independently, and goes left with the same probability $r$. The
        null hypothesis $H_0$ says that $r = 1/2$. The alternative $H_1$ gives $r$ a
        uniform prior from 0 to 1.

        Under $H_0$, a count of exactly {k:,} has probability {exactly}, and a count of
        {k:,} or more has probability {tail}. Is the result statistically significant at
        0.05, counting both sides? And which hypothesis does the Bayes factor favour?
        """,
        Options(
            right,
            (
                verdict(not is_significant, is_for_null),
                "Check the p-value. It covers every count that is at least as far from "
                "the middle, on both sides.",
            ),
            (
                verdict(is_significant, not is_for_null),
                "Check the Bayes factor, which need not agree with the p-value. It "
                "compares what the two hypotheses gave to exactly this count.",
            ),
            (
                verdict(not is_significant, not is_for_null),
                "Check both numbers. The p-value needs both tails, and the Bayes "
                "factor needs each hypothesis's probability of exactly this count.",
            ),
        ),
        rf"""
        Under $H_0$ the two tails are equal, so the p-value is
        $2 \times {tail} \approx {_decimal(p)}$. That is
        {"below" if is_significant else "above"} 0.05.

        A uniform prior spreads the probability evenly over the {n + 1:,} possible
        counts, so the evidence for $H_1$ is $1/{n + 1}$. The evidence for $H_0$ is the
        probability of exactly our count. We divide one by the other:

        $$B_{{01}} \approx \frac{{{exactly}}}{{1/{n + 1}}} \approx {_decimal(factor)}$$

        That is {"above" if is_for_null else "below"} 1. **{right}.**
        """
        + (
            "This is Lindley's paradox: the null predicted the count badly, but the "
            "vague alternative did worse."
            if is_significant and is_for_null
            else ""
        ),
    )


@problem(factor=range(8, 121), games=["a million", "two million", "three million"])
def who_moves_first(factor: int, games: str) -> Version:
    """A narrower alternative"""
    return Version(
        f"""
        A chess app should give you the white pieces with probability $r = 1/2$, which
        is the null hypothesis $H_0$. Over {games} independent games, the Bayes factor
        is $B_{{01}} = {factor}$ in favour of $H_0$, against a uniform prior for $r$
        from 0 to 1. The likelihood is practically zero unless $r$ is between 0.495 and
        0.505.

        A critic says that any fault would be small. Her $H_1$ gives $r$ a uniform prior
        that is centred on 0.5, and whose whole range has the length `width`, which is
        between 0.01 and 1. The function `p_fair(width, prior)` returns the posterior
        probability of $H_0$, if its prior probability is `prior` and her $H_1$ is the
        only alternative.
        """,
        Program(
            f"""
            def p_fair(width, prior):
                factor = {factor} * width
                odds = factor * prior / (1 - prior)
                return odds / (1 + odds)
            """,
            (
                lambda width, prior: posterior(prior, factor, 1),
                "That keeps the old Bayes factor. However much data there is, the "
                "factor depends on the prior within the alternative.",
            ),
            (
                lambda width, prior: posterior(prior, factor / width, 1),
                "That makes the narrower alternative score worse. It puts more weight "
                "on the rates that fit.",
            ),
            (
                lambda width, prior: posterior(0.5, factor * width, 1),
                "That starts from even odds, whatever the prior probability is.",
            ),
            (
                lambda width, prior: factor * width * prior / (1 - prior),
                "That is the posterior odds. Turn them into a probability.",
            ),
            (
                lambda width, prior: posterior(0.5, factor * width * prior, 1),
                "That multiplies the Bayes factor by the prior probability. It should "
                "multiply the prior odds.",
            ),
            cases=[(0.1, 0.5), (0.02, 0.2), (0.01, 0.8)],
        ),
        rf"""
        The evidence for $H_1$ is its average likelihood. A prior of width $w$ still
        covers every rate that fits, and puts $1/w$ times as much weight on them as the
        prior from 0 to 1 did. So the evidence for $H_1$ is multiplied by $1/w$, while
        that for $H_0$ stays the same. The Bayes factor becomes ${factor} \times w$.

        We multiply that by the prior odds to get the posterior odds, and turn those
        into a probability.
        """,
    )
