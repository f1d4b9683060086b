from utils.answers._by_hand import posterior
from utils.problems import Number, Options, Table, Version, problem, steps

# Two causes, their shared effect, an effect of that, and another effect of the first.
_ARROWS = [(0, 2), (1, 2), (2, 3), (0, 4)]


@problem(
    names=[
        ("Snow", "Roadworks", "Jam", "Late", "Sledging"),
        ("Heatwave", "Holiday", "Crowd", "Litter", "Wilting"),
        ("Storm", "Repairs", "Blackout", "Candles", "Flood"),
        ("Frost", "Slugs", "Damage", "Replanting", "Ice"),
        ("Party", "Coffee", "Sleepless", "Yawning", "Mess"),
        ("Fog", "Strike", "Cancelled", "Refund", "Foghorn"),
    ],
    asked=[
        (0, 1, 2),
        (0, 1, 3),
        (0, 1, 4),
        (1, 0, 2),
        (1, 0, 3),
        (1, 0, 4),
        (4, 2, 0),
        (2, 4, 0),
        (0, 3, 2),
        (3, 1, 2),
        (2, 4, 1),
        (3, 0, 4),
        (1, 3, 0),
    ],
    order=lambda rng: rng.sample(range(4), 4),
)
def reading_five_boxes(
    names: tuple[str, ...], asked: tuple[int, int, int], order: list[int]
) -> Version:
    """Independence from the graph alone"""
    first, last, known = (names[at] for at in asked)
    ends = {*asked[:2]}
    is_collider, middle = ends == {0, 1}, names[0 if ends == {2, 4} else 2]
    if is_collider:
        shape, before, after = "collider", True, asked[2] == 4
        news = {
            2: f"Knowing {known} opens it.",
            3: f"{known} is an effect of the collider, so knowing it opens the path.",
            4: f"{known} is neither the collider nor an effect of it, so the path "
            "stays blocked.",
        }[asked[2]]
    else:
        shape, before = "fork" if ends == {2, 4} else "chain", False
        after = known == middle
        news = f"{known} is not on the path, so knowing it leaves the path open."
        news = f"Knowing {known} blocks it." if after else news
    verdicts = {
        (True, True): "Both before and after",
        (True, False): "Before, but not after",
        (False, True): "After, but not before",
        (False, False): "Neither before nor after",
    }
    at_first = (
        "That misjudges the path when nothing is known. A chain or a fork is then "
        "open, and a collider is blocked."
    )
    later = (
        "That misjudges the path once the variable is known. Is it the middle of the "
        "path, an effect of a collider there, or neither?"
    )
    arrows = "\n        ".join(
        f"- {names[_ARROWS[at][0]]} → {names[_ARROWS[at][1]]}" for at in order
    )
    return Version(
        f"""
        A Bayesian network has five yes/no variables, and only these arrows:

        {arrows}

        At first you know none of their values, and then you learn the value of {known}.
        When does the graph promise that {first} and {last} are independent: before you
        learn it, or after?
        """,
        Options(
            verdicts[before, after],
            (verdicts[not before, after], at_first),
            (verdicts[before, not after], later),
            (
                verdicts[not before, not after],
                "That is the wrong way round both times. First see whether the two "
                "arrows on the path make a chain, a fork or a collider.",
            ),
        ),
        f"""
        The only path between {first} and {last} is a {shape}, with {middle} in the
        middle. While nothing is known, a {shape} is {"blocked" if before else "open"}.
        {news} The graph promises independence only while the path is blocked:
        **{verdicts[before, after].lower()}**.
        """,
    )


@problem(
    windy=steps(0.1, 0.35, 0.05),
    bins=lambda rng: (rng.randint(10, 16) / 20, rng.randint(2, 6) / 40),
    ferry=lambda rng: (rng.randint(10, 18) / 20, rng.randint(2, 10) / 100),
)
def bins_and_the_ferry(
    windy: float, bins: tuple[float, float], ferry: tuple[float, float]
) -> Version:
    """From one end of a fork to the other"""
    seen = windy * bins[0] + (1 - windy) * bins[1]
    gale = posterior(windy, *bins)
    right = gale * ferry[0] + (1 - gale) * ferry[1]
    return Version(
        f"""
        You live on an island that has a gale on {windy:.0%} of nights. The table gives
        the probabilities that your bins blow over, and that the morning ferry is
        cancelled. The Bayesian network has just two arrows: Gale → Bins and
        Gale → Ferry.

        | | Gale | No gale |
        | --- | --- | --- |
        | Bins blow over | {bins[0]} | {bins[1]} |
        | Ferry cancelled | {ferry[0]} | {ferry[1]} |

        You slept through the night, and wake to find that your bins have blown over.
        What is the probability that the ferry is cancelled?
        """,
        Number(
            right,
            (
                windy * ferry[0] + (1 - windy) * ferry[1],
                "That ignores the bins. While the gale is unknown, the fork is open.",
            ),
            (ferry[0], "That takes the gale as certain. The bins only hint at it."),
            (gale, "That is the probability of a gale. Go on from there to the ferry."),
            (
                right * seen,
                "That is P(bins over, ferry cancelled). Divide by P(bins over).",
            ),
            (
                gale * ferry[0],
                "That leaves out the cancellations that happen without a gale.",
            ),
        ),
        rf"""
        First we go back to the gale, by Bayes' rule. The bins blow over with a
        gale with probability ${windy} \times {bins[0]} = {windy * bins[0]:g}$, and
        without one with probability
        ${1 - windy:g} \times {bins[1]} = {(1 - windy) * bins[1]:g}$. The first one's
        share of the two, about {gale:.4f}, is the probability of a gale.

        The ferry's table depends only on the gale, so we sum the gale out with its new
        probabilities:
        ${gale:.4f} \times {ferry[0]} + {1 - gale:.4f} \times {ferry[1]}$,
        which is about {right:.3f}.
        """,
    )


@problem(
    dry=steps(0.1, 0.3, 0.05),
    mites=steps(0.1, 0.3, 0.05),
    both=[0.85, 0.9, 0.95],
    only_dry=steps(0.5, 0.75, 0.05),
    only_mites=steps(0.4, 0.7, 0.05),
    neither=steps(0.02, 0.06, 0.01),
)
def wilting_tomato(
    dry: float,
    mites: float,
    both: float,
    only_dry: float,
    only_mites: float,
    neither: float,
) -> Version:
    """Three questions for a collider"""
    if_dry = mites * both + (1 - mites) * only_dry
    if_moist = mites * only_mites + (1 - mites) * neither
    wilt = dry * if_dry + (1 - dry) * if_moist
    before, after = dry * if_dry / wilt, posterior(dry, both, only_mites)
    overall = "P(wilt)"
    first, second = "P(dry given wilt)", "P(dry given wilt and mites)"
    right = {overall: wilt, first: before, second: after}
    return Version(
        f"""
        A tomato plant can wilt because its soil is dry, or because it has mites. The
        whole graph is Dry → Wilt ← Mites. The soil is dry with probability {dry}, and
        the plant has mites with probability {mites}.

        | Dry | Mites | Chance of wilting |
        | --- | --- | --- |
        | yes | yes | {both} |
        | yes | no | {only_dry} |
        | no | yes | {only_mites} |
        | no | no | {neither} |

        Find {overall}, {first} and {second}.
        """,
        Table(
            right,
            (
                right | {second: before},
                "That lets the news of the mites change nothing. Wilting is a "
                "collider, so knowing it links the two causes.",
            ),
            (
                right | {second: dry},
                "That sends the dry soil all the way back to its prior. Even with "
                "mites, it makes wilting more likely.",
            ),
            (
                right | {first: if_dry, second: both},
                "That gives the chance of wilting given the causes. The question asks "
                "for the reverse.",
            ),
            (
                right | {first: dry * if_dry, second: dry * mites * both},
                "That gives a joint probability in place of a conditional one. Divide "
                "by the probability of what is given.",
            ),
            (
                right | {overall: (both + only_dry + only_mites + neither) / 4},
                "That averages the four rows equally. Weight each by the probability "
                "of its two causes.",
            ),
        ),
        rf"""
        The causes start out independent, so we can sum out the mites. Wilting then
        has probability ${mites} \times {both} + {1 - mites:g} \times {only_dry}$, or
        {if_dry:g}, with dry soil. In the same way, it has {if_moist:g} without.

        Summing out the soil gives {overall}, which is
        ${dry} \times {if_dry:g} + {1 - dry:g} \times {if_moist:g}$, or about
        {wilt:.4f}. By Bayes' rule, {first} is the first term's share, about
        {before:.3f}.

        Once we know that there are mites, only their two rows matter:

        $$\frac{{{dry} \times {both}}}
        {{{dry} \times {both} + {1 - dry:g} \times {only_mites}}} \approx {after:.3f}$$

        That is {second}. The mites have partly explained the wilting away.
        """,
    )


@problem(
    sunny=[0.25, 0.3, 0.35, 0.4, 0.6],
    band=lambda rng: (rng.randint(7, 9) / 10, rng.randint(1, 3) / 10),
    crowd=lambda rng: (rng.randint(12, 16) / 20, rng.randint(1, 3) / 10),
    if_sunny=lambda rng: (rng.randint(16, 19) / 20, rng.randint(9, 13) / 20),
    if_dull=lambda rng: (rng.randint(6, 9) / 20, rng.randint(1, 3) / 20),
)
def booking_the_band(
    sunny: float,
    band: tuple[float, float],
    crowd: tuple[float, float],
    if_sunny: tuple[float, float],
    if_dull: tuple[float, float],
) -> Version:
    """Doing, with a step in between"""

    def sells_out(sun: float, crowded: float) -> float:
        bright, dull = (crowded * a + (1 - crowded) * b for a, b in (if_sunny, if_dull))
        return sun * bright + (1 - sun) * dull

    right = sells_out(sunny, crowd[0])
    bright, dull = sells_out(1, crowd[0]), sells_out(0, crowd[0])
    return Version(
        f"""
        The ice-cream kiosk in a park sometimes sells out. Its owner draws a Bayesian
        network with four arrows, which run from causes to effects: Sunny → Band,
        Band → Crowd, Sunny → Sellout and Crowd → Sellout. No shared cause is left out.

        A day is sunny with probability {sunny}. A band plays with probability {band[0]}
        on a sunny day, and {band[1]} on any other. A crowd gathers with probability
        {crowd[0]} if the band plays, and {crowd[1]} if not.

        | Sunny | Crowd | Chance of a sellout |
        | --- | --- | --- |
        | yes | yes | {if_sunny[0]} |
        | yes | no | {if_sunny[1]} |
        | no | yes | {if_dull[0]} |
        | no | no | {if_dull[1]} |

        The park books the band to play on a day next year, whatever the weather. What
        is the probability of a sellout on that day?
        """,
        Number(
            right,
            (
                sells_out(posterior(sunny, *band), crowd[0]),
                "That is the chance on seeing the band play. Making it play tells you "
                "nothing about the weather.",
            ),
            (
                sells_out(sunny, 1),
                "That makes the crowd certain. Only the band is set, and the crowd "
                "still follows its own table.",
            ),
            (
                sunny * sells_out(1, band[0] * crowd[0] + (1 - band[0]) * crowd[1])
                + (1 - sunny)
                * sells_out(0, band[1] * crowd[0] + (1 - band[1]) * crowd[1]),
                "That is the chance on a usual day, with no booking.",
            ),
            (
                sells_out(0.5, crowd[0]),
                "That weights the two kinds of weather equally. The booking leaves "
                "their probabilities as they were.",
            ),
        ),
        rf"""
        The booking is an intervention, so it cuts the arrow from Sunny to Band. The
        chance of sun stays at {sunny}, and the band's own table is no longer used. With
        the band playing, a crowd has probability {crowd[0]} in any weather. We sum out
        the crowd first.

        - Sunny: ${crowd[0]} \times {if_sunny[0]} + {1 - crowd[0]:g} \times
          {if_sunny[1]} = {bright:g}$.
        - Not sunny: ${crowd[0]} \times {if_dull[0]} + {1 - crowd[0]:g} \times
          {if_dull[1]} = {dull:g}$.

        Then we sum out the weather:
        ${sunny} \times {bright:g} + {1 - sunny:g} \times {dull:g}$, which is about
        {right:.3f}.
        """,
    )
