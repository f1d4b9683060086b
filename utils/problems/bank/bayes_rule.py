from itertools import product

from utils.answers._by_hand import binomial, posteriors, shares
from utils.problems import Number, Program, Table, Version, problem, require, steps


@problem(
    hill=range(45, 66, 5),
    river=range(20, 31, 5),
    rare=steps(0.03, 0.08, 0.01),
    some=steps(0.1, 0.18, 0.02),
    many=steps(0.2, 0.4, 0.05),
)
def orchard_of_a_bruised_apple(
    hill: int, river: int, rare: float, some: float, many: float
) -> Version:
    """A Bayes table with three rows"""
    names = ["hill orchard", "river orchard", "coast orchard"]
    coast = 100 - hill - river
    prior = dict(zip(names, [hill / 100, river / 100, coast / 100], strict=True))
    likelihood = dict(zip(names, [rare, some, many], strict=True))
    joint = {x: prior[x] * likelihood[x] for x in names}
    evidence, right = sum(joint.values()), shares(joint)
    rows = [
        f"{prior[x]} | {likelihood[x]} | {joint[x]:g} | {right[x]:#.3g}" for x in names
    ]
    return Version(
        f"""
        A market stall gets {hill}% of its apples from the hill orchard, {river}% from
        the river orchard and {coast}% from the coast orchard. Bruises are found on
        {rare:.0%} of the hill's apples, {some:.0%} of the river's and {many:.0%} of the
        coast's. You pick an apple at random, and it is bruised. Find the posterior
        probability of each source: hill orchard, river orchard and coast orchard.
        """,
        Table(
            right,
            (joint, "That stops at prior times likelihood. Divide by the evidence."),
            (
                shares(likelihood),
                "That normalises the likelihoods and leaves out the priors, as if each "
                "orchard sent equally many apples.",
            ),
            (
                likelihood,
                "That is the likelihood, P(bruised | orchard). The question asks for "
                "the reverse.",
            ),
            (prior, "That is the prior, from before you saw the bruise."),
        ),
        f"""
        The priors are the orchards' shares of the apples, and the likelihoods are their
        chances of a bruise. Multiplying gives each joint.

        | | Prior | Likelihood | Joint | Posterior |
        | --- | --- | --- | --- | --- |
        | Hill | {rows[0]} |
        | River | {rows[1]} |
        | Coast | {rows[2]} |

        The apple came from exactly one orchard, so the joints add up to the evidence,
        {evidence:g}. Dividing each joint by that gives the last column, rounded.
        """,
    )


@problem(
    percent=range(5, 41, 5),
    ratio=range(2, 13),
    clue=[
        "asks for payment in cash",
        "has no photograph of the label",
        "comes from a new account",
        "uses a catalogue photograph",
        "has a spelling mistake",
    ],
)
def odds_of_a_fake_jacket(percent: int, ratio: int, clue: str) -> Version:
    """From a probability to odds, and back"""
    p, rest = percent / 100, 100 - percent
    right = percent * ratio / (percent * ratio + rest)
    return Version(
        f"""
        On a second-hand website, a designer jacket is either fake or genuine. Before
        you read its advert, the probability that it is fake is {p}. Then you see that
        the advert {clue}. That is {ratio} times as probable for a fake jacket as for a
        genuine one. What is the probability now that the jacket is fake?
        """,
        Number(
            right,
            (
                p * ratio,
                "That multiplies the probability by the likelihood ratio. It is the "
                "odds that get multiplied.",
            ),
            (
                percent * ratio / rest,
                "Those are the posterior odds. Turn them into a probability.",
            ),
            (
                ratio / (ratio + 1),
                "That leaves out the prior, as if the odds began at 1 to 1.",
            ),
            (
                p * ratio / (1 + p * ratio),
                "That uses the prior probability as if it were the prior odds. Odds "
                "compare fake with genuine, not with all jackets.",
            ),
        ),
        rf"""
        A probability of {p} is prior odds of {percent} to {rest}. The posterior odds
        are the prior odds times the likelihood ratio, {ratio}, which makes
        {percent * ratio} to {rest}. Odds of $a$ to $b$ are a probability of
        $a / (a + b)$:

        $$\frac{{{percent * ratio}}}{{{percent * ratio} + {rest}}}
        \approx {right:#.3g}$$
        """,
    )


@problem(
    cups=[2, 2, 3, 4],
    rounds=range(5, 11),
    misses=range(1, 4),
    belief=[0.1, 0.2, 0.25, 0.3, 0.4],
    drinks=[
        ("bottled water", "tap water"),
        ("decaffeinated coffee", "ordinary coffee"),
        ("organic milk", "ordinary milk"),
        ("freshly squeezed juice", "juice from a carton"),
    ],
)
def p_value_of_a_tasting(
    cups: int, rounds: int, misses: int, belief: float, drinks: tuple[str, str]
) -> Version:
    """A p-value for a blind tasting"""
    hits = rounds - misses
    terms = {k: binomial(k, rounds, 1 / cups) for k in range(hits, rounds + 1)}
    right = sum(terms.values())
    require(0.01 < right < 0.35)
    rows = "\n        ".join(f"| {k} | {x:.6f} |" for k, x in terms.items())
    return Version(
        f"""
        A friend says that she can tell {drinks[0]} from {drinks[1]}, and you give that
        a prior probability of {belief}. You plan {rounds} independent rounds. In each,
        she tastes {cups} shuffled cups, just one of which holds {drinks[0]}, and tries
        to pick that one. She gets {hits} right.

        A *p-value* is the probability of a result at least as extreme as the one seen,
        if the dull explanation (the *null hypothesis*) is true. Take that to be picking
        at random, and count more right answers as more extreme. What is the p-value?
        """,
        Number(
            right,
            (
                terms[hits],
                "That is the probability of exactly her score. A p-value also counts "
                "the scores that are more extreme.",
            ),
            (
                right - terms[hits],
                "That counts only the scores above hers. At least as extreme includes "
                "her own.",
            ),
            (
                1 - right + terms[hits],
                "That is the probability of her score or a lower one. Here it is high "
                "scores that are extreme.",
            ),
            (
                right * (1 - belief),
                "That multiplies by the prior of the null hypothesis. A p-value "
                "assumes that the null is true, and uses no prior.",
            ),
        ),
        rf"""
        A p-value assumes the null hypothesis, so your prior plays no part. A guesser is
        right with probability $r = 1/{cups}$ in each round, and her score is binomial:

        $$P(K = k) = \binom{{{rounds}}}{{k}} \, r^k \, (1 - r)^{{{rounds} - k}}$$

        The scores at least as extreme as your friend's are {hits} and above.

        | $k$ | $P(K = k)$, rounded |
        | --- | --- |
        {rows}

        They add up to a p-value of about {right:#.3g}. That is how often a guesser does
        so well, and not the probability that she is guessing.
        """,
    )


@problem(
    fox=[15, 18, 22, 25, 28, 32, 35],
    cat=range(40, 56, 5),
    tips=lambda rng: [rng.choice(x) for x in ([0.6, 0.7, 0.8], [0.1, 0.2], [0.4, 0.9])],
    digs=lambda rng: [rng.choice(x) for x in ([0.3, 0.4], [0.1, 0.2], [0.7, 0.8, 0.9])],
)
def night_visitor_in_the_garden(
    fox: int, cat: int, tips: list[float], digs: list[float]
) -> Version:
    """Two clues, either of which may be absent"""
    prior = [fox / 100, cat / 100, (100 - fox - cat) / 100]

    def chances(clue: list[float], seen: int) -> list[float]:
        return [p if seen else 1 - p for p in clue]

    def update(start: list[float], first: list[float], second: list[float]) -> float:
        both = {i: first[i] * second[i] for i in range(3)}
        return posteriors(dict(enumerate(start)), both)[0]

    nothing = [1.0] * 3
    for t, d in product([0, 1], repeat=2):
        clues = chances(tips, t), chances(digs, d)
        # A mistake of exactly 0.6, say, must not look like the answer to one digit.
        rough = float(f"{update(prior, *clues):.1g}")
        require(rough != round(update(nothing, *clues), 9))
    joints = [prior[i] * tips[i] * (1 - digs[i]) for i in range(3)]
    sums = [rf"{prior[i]} \times {tips[i]} \times {1 - digs[i]:g}" for i in range(3)]
    return Version(
        f"""
        Exactly one animal visited your garden last night. The table gives each animal's
        prior, its probability of tipping over the bin, and its probability of digging
        up the lawn. The two clues are independent given the animal.

        | | Prior | Tips bin | Digs lawn |
        | --- | --- | --- | --- |
        | Fox | {prior[0]} | {tips[0]} | {digs[0]} |
        | Cat | {prior[1]} | {tips[1]} | {digs[1]} |
        | Badger | {prior[2]} | {tips[2]} | {digs[2]} |

        In the morning you check both. The function `p_fox(tipped, dug)` returns the
        posterior probability of the fox. Each argument is 1 if that thing happened, and
        0 if it did not.
        """,
        Program(
            f"""
            def p_fox(tipped, dug):
                priors = {prior}
                tips = {tips}
                digs = {digs}
                joints = []
                for prior, t, d in zip(priors, tips, digs):
                    first = t if tipped else 1 - t
                    second = d if dug else 1 - d
                    joints.append(prior * first * second)
                return joints[0] / sum(joints)
            """,
            (
                lambda t, d: update(
                    prior, tips if t else nothing, digs if d else nothing
                ),
                "That skips a clue that is absent. An upright bin or an untouched lawn "
                "is data too.",
            ),
            (
                lambda t, d: update(nothing, chances(tips, t), chances(digs, d)),
                "That leaves out the priors, as if the three animals came equally "
                "often.",
            ),
            (
                lambda t, d: prior[0] * chances(tips, t)[0] * chances(digs, d)[0],
                "That is the fox's joint. Divide by the evidence, the sum of all three "
                "joints.",
            ),
            (
                lambda t, d: update(prior, nothing, chances(digs, d)),
                "That uses only the lawn. The posterior after the bin should be the "
                "prior for the second update.",
            ),
            cases=[(1, 1), (1, 0), (0, 1), (0, 0)],
        ),
        rf"""
        The likelihood of a clue that is absent is 1 minus the table's entry. The clues
        are independent given the animal, so each joint is the prior times both
        likelihoods. For a tipped bin and an untouched lawn, say, the joints are:

        - Fox: ${sums[0]} = {joints[0]:g}$
        - Cat: ${sums[1]} = {joints[1]:g}$
        - Badger: ${sums[2]} = {joints[2]:g}$

        Their sum is the evidence, and the posterior is the fox's share of it:
        ${joints[0]:g} / {sum(joints):g} \approx {joints[0] / sum(joints):.3f}$.
        """,
    )
