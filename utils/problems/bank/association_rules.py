from utils.problems import Number, Options, Table, Version, problem, require, steps


@problem(
    both=range(20, 71),
    popcorn=range(25, 91),
    lemonade=range(15, 81),
    total=range(250, 401, 50),
)
def popcorn_and_lemonade(both: int, popcorn: int, lemonade: int, total: int) -> Version:
    """Three numbers for one rule"""
    with_a, with_c = both + popcorn, both + lemonade
    confidence, base = both / with_a, with_c / total
    lift = confidence / base
    require(abs(lift - 1) > 0.08)
    right = {"support": both / total, "confidence": confidence, "lift": lift}
    return Version(
        f"""
        A cinema's kiosk has {total} receipts. Of these, {both} have both popcorn and
        lemonade, {popcorn} have popcorn but no lemonade, and {lemonade} have lemonade
        but no popcorn. The rest have neither. Find the support (as a share of the
        receipts), the confidence and the lift of the rule popcorn ⇒ lemonade.
        """,
        Table(
            right,
            (
                right | {"support": with_a / total},
                "That has the support of the antecedent alone. A rule's support counts "
                "the receipts that hold both sides.",
            ),
            (
                right | {"confidence": both / with_c},
                "That has the confidence of the reverse rule. Count among the receipts "
                "with popcorn.",
            ),
            (
                right | {"lift": confidence * total / with_a},
                "That lift divides the confidence by the antecedent's share. It needs "
                "the base rate of the consequent.",
            ),
            (
                right | {"lift": confidence * total / lemonade},
                "That lift uses a base rate that leaves out the receipts with both "
                "items. They hold lemonade too.",
            ),
        ),
        rf"""
        The support is the joint probability:
        ${both}/{total} \approx {both / total:#.3g}$.

        The confidence is out of the ${both} + {popcorn} = {with_a}$ receipts with
        popcorn: ${both}/{with_a} \approx {confidence:.4f}$.

        The lift divides that by lemonade's base rate, which is
        ${with_c}/{total} \approx {base:.4f}$. This gives about {lift:#.3g}, so
        lemonade is {"more" if lift > 1 else "less"} common on receipts with popcorn
        than on receipts in general.
        """,
    )


@problem(
    items=[
        ("brush", "paint", "tape"),
        ("compost", "gloves", "seeds"),
        ("card", "ribbon", "paper"),
        ("basil", "pasta", "tomatoes"),
    ],
    total=[400, 500, 600],
    support=[0.05, 0.06, 0.07],
    confidence=[0.6, 0.65, 0.7],
    triple=range(12, 48),
    extras=lambda rng: [rng.randint(3, 36) for _ in range(3)],
)
def fate_of_a_rule(
    items: tuple[str, str, str],
    total: int,
    support: float,
    confidence: float,
    triple: int,
    extras: list[int],
) -> Version:
    """How far does a rule get?"""
    a, b, c = items
    pairs = [triple + extra for extra in extras]
    needed, found = round(total * support), triple / pairs[0]
    require(needed not in [triple, *pairs] and abs(found - confidence) > 0.01)
    fates = {
        "The three items are pruned, without being counted together": "A triple is "
        "pruned only if an itemset inside it is too rare. Check each pair against the "
        "minimum support.",
        "The three items are counted together, and found too rare": "That needs all "
        "three pairs to reach the minimum support, and the triple to miss it.",
        "The three items are kept, but the rule's confidence is too low": "That "
        "needs the triple to reach the minimum support, and yet be too small a share "
        "of the baskets that hold the antecedent.",
        "The rule is reported": "That needs the triple to reach the minimum support, "
        "and to be a large enough share of the baskets that hold the antecedent.",
    }
    if min(pairs) < needed:
        stage = 0
        reason = f"The rarest pair is in only {min(pairs)}, and no triple can be more "
        reason += "common than a pair inside it."
    elif triple < needed:
        stage = 1
        reason = "All three pairs reach that, so the triple cannot be pruned. But it "
        reason += f"turns out to be in only {triple}."
    else:
        stage = 2 if found < confidence else 3
        reason = "The pairs and the triple all reach that. The confidence is out of "
        reason += "the baskets with the antecedent: "
        reason += rf"${triple}/{pairs[0]} \approx {found:.3f}$, against a minimum of "
        reason += f"{confidence}."
    right = list(fates)[stage]
    return Version(
        f"""
        A shop mines {total} baskets, pruning as it goes, with a minimum support
        of {support} and a minimum confidence of {confidence}. The table says how many
        baskets hold each itemset, whatever else they hold. Each of the three items
        reaches the minimum support by itself.

        | Itemset | Baskets |
        | --- | --- |
        | {a}, {b} | {pairs[0]} |
        | {a}, {c} | {pairs[1]} |
        | {b}, {c} | {pairs[2]} |
        | all three | {triple} |

        The program does not see this table, and counts only what it must. What
        becomes of the rule "{a} and {b} ⇒ {c}"?
        """,
        Options(right, *((x, why) for x, why in fates.items() if x != right)),
        rf"""
        To be kept, an itemset must be in ${support} \times {total} = {needed}$
        baskets or more. {reason} **{right}.**
        """,
    )


@problem(
    support=steps(0.04, 0.16, 0.01),
    confidence=steps(0.4, 0.8, 0.05),
    lift=steps(1.2, 3, 0.1),
)
def sauna_and_swim(support: float, confidence: float, lift: float) -> Version:
    """Turning a rule round"""
    sauna, swim = support / confidence, confidence / lift
    right = support / swim
    require(right < 0.9)
    return Version(
        f"""
        A leisure centre treats each visit as a basket of activities. The rule
        sauna ⇒ swim has a support of {support}, a confidence of {confidence} and a lift
        of {lift:g}. What is the confidence of the rule swim ⇒ sauna?
        """,
        Number(
            right,
            (
                confidence,
                "That is the confidence of the first rule. Turning a rule round keeps "
                "its support and its lift, but not its confidence.",
            ),
            (sauna, "That is the share of all visits that include the sauna."),
            (swim, "That is the share of all visits that include a swim."),
            (
                sauna / lift,
                "That uses the lift upside down. A rule and its reverse have the same "
                "lift.",
            ),
        ),
        rf"""
        The new confidence is the support divided by $P(\text{{swim}})$, so we need that
        base rate. The first rule's lift is its confidence divided by the same base
        rate, and so

        $$P(\text{{swim}}) = \frac{{{confidence}}}{{{lift:g}}} \approx {swim:.4f}$$

        Both rules have the same support, which makes the new confidence
        ${support}/{swim:.4f} \approx {right:#.3g}$.
        """,
    )


@problem(
    group=[(4, 5), (5, 8), (6, 10), (9, 20)],
    shuffles=[500, 600, 800],
    own=lambda rng: (rng.randint(3, 7), rng.randint(0, 2)),
    best=lambda rng: (rng.randint(15, 50), rng.randint(30, 200)),
)
def luckiest_rule_at_the_gym(
    group: tuple[int, int], shuffles: int, own: tuple[int, int], best: tuple[int, int]
) -> Version:
    """A fair rival for the best rule"""
    left, fit = group
    confidence, right = left / fit, sum(best) / shuffles
    return Version(
        f"""
        A fifth of a gym's members left last year. A program searches hundreds of rules
        whose consequent is "left". The one with the highest confidence fits {fit}
        members, of whom {left} left, so its confidence is {confidence}.

        An analyst shuffles the "left" column {shuffles} times, and repeats the search
        each time. She notes the confidence of that same rule, and the highest
        confidence of any rule found. The table counts the shuffles.

        | Confidence | Same rule | Highest |
        | --- | --- | --- |
        | Below {confidence} | {shuffles - sum(own)} | {shuffles - sum(best)} |
        | Exactly {confidence} | {own[0]} | {best[0]} |
        | Above {confidence} | {own[1]} | {best[1]} |

        What p-value do the shuffles give for the program's finding, allowing for the
        way in which it was found?
        """,
        Number(
            right,
            (
                sum(own) / shuffles,
                "That would do for a rule named in advance. This one won a search, so "
                "its fair rival is the winner of each shuffled search.",
            ),
            (
                best[1] / shuffles,
                "That leaves out the ties. A p-value counts results at least as "
                "extreme as the real one.",
            ),
            (
                best[0] / shuffles,
                "That counts only the ties. Shuffles that beat the real result count "
                "too.",
            ),
        ),
        rf"""
        The rule was picked as the best of hundreds, so its fair rival is the *best*
        rule in each shuffle. We count the shuffles in which luck matched or beat it:

        $$\frac{{{best[0]} + {best[1]}}}{{{shuffles}}} \approx {right:#.3g}$$

        The same rule did as well in only {sum(own)} shuffles, but that comparison
        forgets the search, and makes the finding look far more surprising than it is.
        """,
    )
