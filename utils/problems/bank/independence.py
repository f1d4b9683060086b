from utils.problems import Number, Options, Table, Version, problem, require, steps


@problem(
    basket=steps(0.3, 0.6, 0.05),
    checkout=steps(0.5, 0.85, 0.05),
    pays=steps(0.55, 0.8, 0.01),
)
def lost_at_the_checkout(basket: float, checkout: float, pays: float) -> Version:
    """A share of a share of a share"""
    leaves = round(1 - pays, 2)
    right = basket * checkout * leaves
    return Version(
        f"""
        Of the visitors to an online shop, {basket:.0%} put something in the basket. Of
        those, {checkout:.0%} go on to the checkout. Of those who get that far,
        {pays:.0%} pay. What is the probability that a visitor picked at random puts
        something in the basket, goes on to the checkout, and then does *not* pay?
        """,
        Number(
            right,
            (
                basket * checkout * pays,
                "That is the probability of going all the way and paying.",
            ),
            (
                leaves,
                "That is the probability of not paying, given that the visitor reaches "
                "the checkout. The question is out of all visitors.",
            ),
            (
                checkout * leaves,
                "That is out of the visitors who put something in the basket. The "
                "chain needs its first link too.",
            ),
            (
                1 - basket * checkout * pays,
                "That counts everyone who does not pay, even those who never reach the "
                "checkout.",
            ),
        ),
        rf"""
        Of those who reach the checkout, a share of $1 - {pays} = {leaves}$ do not pay.
        Each share is out of the group before it, so the chain rule says to multiply:

        $${basket} \times {checkout} \times {leaves} = {right:g}$$
        """,
    )


@problem(
    cat=range(20, 46, 5),
    piano=range(10, 51, 2),
    truth=["exclusive", "independent", "other"],
    shift=[-6, -5, -4, -3, 3, 4, 5, 6],
    told=["at least one", "neither"],
)
def cats_and_pianos(cat: int, piano: int, truth: str, shift: int, told: str) -> Version:
    """Exclusive, independent, both or neither?"""
    a, b = cat / 100, piano / 100
    both = {"exclusive": 0, "independent": a * b, "other": a * b + shift / 100}[truth]
    require(truth == "exclusive" or 0.015 < both < min(a, b) - 0.015)
    either = a + b - both
    verdicts = {
        "exclusive": "They are exclusive, but not independent.",
        "independent": "They are independent, but not exclusive.",
        "other": "They are neither exclusive nor independent.",
    }
    slips = {
        "exclusive": "Exclusive events have no overlap. Find the probability of both "
        "from the sum rule, and see whether it is 0.",
        "independent": "Independent events have an overlap that is exactly the product "
        "of their probabilities. Find the overlap, and compare.",
        "other": "One of the two descriptions does fit. Compare the probability of "
        "both with 0, and with the product of the two probabilities.",
    }
    given = either if told == "at least one" else 1 - either
    start = (
        f"The complement of neither is at least one, with probability {either:g}. "
        if told == "neither"
        else ""
    )
    return Version(
        f"""
        A flat is picked at random from a large estate. It has a cat with probability
        {a}, and a piano with probability {b}. The probability that it has {told} of
        the two is exactly {given:g}. Which describes the events "has a cat" and "has a
        piano"?
        """,
        Options(
            verdicts[truth],
            *((verdicts[x], slips[x]) for x in verdicts if x != truth),
            (
                "They are both exclusive and independent.",
                "Two possible events cannot be both. If they are exclusive, then "
                "learning of one rules out the other.",
            ),
        ),
        rf"""
        {start}By the sum rule, the probability of both is

        $${a} + {b} - {either:g} = {both:g}$$

        Exclusive events would have 0 here, and independent events would have the
        product, ${a} \times {b} = {a * b:g}$. **{verdicts[truth]}**
        """,
    )


@problem(
    hand=[(40, 120), (60, 140), (40, 100), (20, 120), (60, 180), (40, 160)],
    machine=[(400, 60), (360, 40), (480, 80), (520, 60), (440, 40)],
    fresh=range(80, 96, 5),
    dried=range(40, 61, 5),
    lead=[(5, 5), (5, 10), (10, 5), (10, 10)],
)
def stains_adjusted_for_age(
    hand: tuple[int, int],
    machine: tuple[int, int],
    fresh: int,
    dried: int,
    lead: tuple[int, int],
) -> Version:
    """Adjusting for a confounder"""
    h = round(hand[0] * fresh / 100), round(hand[1] * dried / 100)
    m = (
        round(machine[0] * (fresh - lead[0]) / 100),
        round(machine[1] * (dried - lead[1]) / 100),
    )
    n_fresh, n_dried = hand[0] + machine[0], hand[1] + machine[1]
    total = n_fresh + n_dried
    first, second = "adjusted rate by hand", "adjusted rate by machine"

    def blend(by_hand: float, by_machine: float) -> dict[str, float]:
        """The two success rates, if these shares of the stains were fresh."""
        return {
            first: by_hand * h[0] / hand[0] + (1 - by_hand) * h[1] / hand[1],
            second: by_machine * m[0] / machine[0]
            + (1 - by_machine) * m[1] / machine[1],
        }

    mix = n_fresh / total
    right = blend(mix, mix)
    pooled = blend(hand[0] / sum(hand), machine[0] / sum(machine))
    require(pooled[second] > pooled[first] + 0.01)
    plain = blend(0.5, 0.5)
    crossed = blend(machine[0] / sum(machine), hand[0] / sum(hand))
    # A mistake of exactly 0.7, say, must not look like the answer to one digit.
    for wrong in pooled, plain, crossed:
        require(all(round(right[x], 1) != round(wrong[x], 9) for x in right))
    rates = [x / n for x, n in zip(h + m, hand + machine, strict=True)]
    return Version(
        f"""
        A laundry treats each stain by hand or by machine. Its records show how many
        came out.

        | Stain | By hand | By machine |
        | --- | --- | --- |
        | Fresh | {h[0]} of {hand[0]} | {m[0]} of {machine[0]} |
        | Dried | {h[1]} of {hand[1]} | {m[1]} of {machine[1]} |

        Whether a stain is fresh or dried affects both the choice of method and the
        result. Assume that there is no other confounder. Find the adjusted rate by
        hand and the adjusted rate by machine, adjusting for the kind of stain. Each is
        the probability that a stain would come out if the laundry used that method on
        all its stains.
        """,
        Table(
            right,
            (
                pooled,
                "That is the pooled rate, which weights by the mix of stains that the "
                "method happened to get. That is conditioning, not intervening.",
            ),
            (
                plain,
                "That is a plain average of a method's two rates, but fresh and dried "
                "stains are not equally common.",
            ),
            (
                crossed,
                "That weights a method's rates by the other method's mix. Use the mix "
                "of all the stains.",
            ),
        ),
        rf"""
        Choosing a method does not change the stains that come in. Of all {total}, there
        are {n_fresh} fresh and {n_dried} dried, so we weight both methods' rates by
        those shares. By hand, the rates are {rates[0]:g} and {rates[1]:g}:

        $$\frac{{{n_fresh} \times {rates[0]:g} + {n_dried} \times {rates[1]:g}}}
        {{{total}}} \approx {right[first]:.3f}$$

        By machine, they are {rates[2]:g} and {rates[3]:g}:

        $$\frac{{{n_fresh} \times {rates[2]:g} + {n_dried} \times {rates[3]:g}}}
        {{{total}}} \approx {right[second]:.3f}$$

        The pooled rates, {pooled[first]:.3f} by hand and {pooled[second]:.3f}
        by machine, point the other way, because the machine got more than its share of
        the easy stains. This is Simpson's paradox.
        """,
    )


@problem(
    weak=range(10, 41, 5),
    busy=range(10, 31, 5),
    neither=[0.02, 0.04, 0.06],
    weak_only=steps(0.5, 0.7, 0.1),
    busy_only=steps(0.4, 0.7, 0.1),
    both=[0.8, 0.9],
)
def frozen_video_call(
    weak: int,
    busy: int,
    neither: float,
    weak_only: float,
    busy_only: float,
    both: float,
) -> Version:
    """One cause explains the other away"""
    n_both, n_busy = 2 * weak * busy, 2 * (100 - weak) * busy
    n_weak, n_neither = 2 * weak * (100 - busy), 2 * (100 - weak) * (100 - busy)
    two, one = n_both * both, n_busy * busy_only
    frozen = two + one + n_weak * weak_only + n_neither * neither
    right, before = two / (two + one), (two + n_weak * weak_only) / frozen
    require(before > right + 0.05)
    return Version(
        f"""
        On a video call, your signal is weak with probability {weak / 100}.
        Independently, the server is busy with probability {busy / 100}. The table gives
        the probability that the picture freezes in each case.

        | | Server busy | Not busy |
        | --- | --- | --- |
        | Signal weak | {both} | {weak_only} |
        | Not weak | {busy_only} | {neither} |

        The picture freezes, and then you learn that the server is busy. Given both
        facts, what is the probability that your signal is weak?
        """,
        Number(
            right,
            (
                weak / 100,
                "That is the probability before the freeze. The two causes are "
                "independent, but not given their shared effect.",
            ),
            (
                before,
                "That uses the freeze alone. The busy server explains some of it away.",
            ),
            (
                both,
                "That is the probability of a freeze, given both causes. The freeze is "
                "known, and the signal is what you are asked about.",
            ),
            (
                two / 20_000,
                "That is the joint probability of both causes and a freeze. Divide by "
                "the probability of what you know.",
            ),
            (
                both / (both + busy_only),
                "That compares two entries of the table as if a weak signal were as "
                "common as a good one.",
            ),
        ),
        rf"""
        Imagine 20,000 calls. The server is busy in {200 * busy:,}, and only those fit
        what you know. The causes are independent, so the signal is weak in the usual
        {weak}% of them.

        - Weak signal: ${n_both} \times {both} = {two:g}$ calls freeze.
        - Good signal: ${n_busy} \times {busy_only} = {one:g}$ calls freeze.

        Yours is one of these frozen calls, so we want the first group's share:

        $$\frac{{{two:g}}}{{{two:g} + {one:g}}} \approx {right:.3f}$$

        Given the freeze alone, the probability was about {before:.2f}. The busy server
        has explained some of that away.
        """,
    )
