from math import perm

from utils.answers._by_hand import (
    binomial,
    binomial_at_least,
    posteriors,
    share,
    shares,
)
from utils.checking import Choice, Function, Number, Table
from utils.datasets import load_data


def _bowl_a_if_eaten(eaten: str) -> float:
    """Count the ways in which each bowl can give this sequence."""
    vanilla, chocolate = eaten.count("V"), eaten.count("C")
    return share(
        perm(30, vanilla) * perm(10, chocolate), perm(20, vanilla) * perm(20, chocolate)
    )


def _chance_from_bowl_a(eaten: str) -> float:
    ways = perm(30, eaten.count("V")) * perm(10, eaten.count("C"))
    return ways / perm(40, len(eaten))


def _bowl_a_if_put_back(eaten: str) -> float:
    ways: float = 30 ** eaten.count("V") * 10 ** eaten.count("C")
    return share(ways, float(20 ** len(eaten)))


def _columns(
    likelihoods: dict[str, float],
    joints: dict[str, float],
    last: dict[str, float],
) -> dict[str, dict[str, float]]:
    """The cells that the reader fills in, a row for each bowl."""
    return {
        bowl: {
            "Likelihood": likelihoods[bowl],
            "Joint": joints[bowl],
            "Posterior": last[bowl],
        }
        for bowl in likelihoods
    }


# Out of 40 biscuits in each bowl, and of 80 in both.
_CHOCOLATE, _AND_CHOCOLATE = {"A": 10 / 40, "B": 20 / 40}, {"A": 10 / 80, "B": 20 / 80}
_VANILLA, _AND_VANILLA = {"A": 30 / 40, "B": 20 / 40}, {"A": 30 / 80, "B": 20 / 80}

# Out of 60 days.
_DAYS = {"bike": 30, "bus": 20, "train": 10}
_LATE_DAYS = {"bike": 3, "bus": 10, "train": 2}
_LATE = {way: _LATE_DAYS[way] / _DAYS[way] for way in _DAYS}

_HILL = {"fever": 0.1, "allergy": 0.4, "cold": 0.5}
_RASH = {"fever": 0.9, "allergy": 0.5, "cold": 0.1}
_NO_RASH = {illness: 1 - p for illness, p in _RASH.items()}
_P_RASH = sum(_HILL[illness] * _RASH[illness] for illness in _HILL)

_FESTIVAL = {
    "Allergic Reaction": 0.1,
    "Broken Limb": 0.15,
    "Entangled Antennas": 0.1,
    "High Fever": 0.05,
    "Intoxication": 0.6,
}
_ER = load_data("IHH-ER")
_SEEN = list(_ER["Condition"])
_KEPT = list(_ER["Condition"][_ER["Hospitalized"] == "Yes"])
_KEPT_COUNTS = {condition: _KEPT.count(condition) for condition in _FESTIVAL}
_P_KEPT = {
    condition: n / _SEEN.count(condition) for condition, n in _KEPT_COUNTS.items()
}

ANSWERS = {
    "a-table-for-chocolate": Table(
        _columns(_CHOCOLATE, _AND_CHOCOLATE, shares({"A": 10, "B": 20})),
        (
            _columns(_VANILLA, _AND_VANILLA, shares(_VANILLA)),
            "That is the table for vanilla. Each likelihood is the chance of what you "
            "drew this time.",
        ),
        (
            _columns(_CHOCOLATE, _AND_CHOCOLATE, _AND_CHOCOLATE),
            "Your posteriors are still the joints. Divide each joint by their total.",
        ),
    ),
    "the-bowl-and-the-tin": Number(
        share(30 / 40, 60 / 200),
        (
            share(30, 60),
            "That pools the vanilla biscuits, as if each were equally likely to be "
            "taken. The coin gives the small bowl as many turns as the large tin.",
        ),
        (30 / 40, "That is P(vanilla | A). The question asks for P(A | vanilla)."),
        (
            30 / 80,
            "That is the joint, P(A, vanilla), or the share of vanilla among all the "
            "biscuits. The question asks for P(A | vanilla).",
        ),
        (1 / 2, "That is the prior, from the coin alone. The vanilla is a clue."),
        (
            (30 / 40 + 60 / 200) / 2,
            "That is the evidence, P(vanilla). What share of it comes from bowl A?",
        ),
        (
            (30 / 80) / (90 / 240),
            "That rules out the tin, which has vanilla too. Did you pool the biscuits "
            "to find P(vanilla)? Add up the two routes instead.",
        ),
    ),
    "ginger-in-both-bowls": Choice(
        "c",
        a="That halves the top of Bayes' rule. What happens to the bottom?",
        b="Their difference has shrunk. Work out the joint column: has either row's "
        "share of it changed?",
        d="Vanilla is more of a surprise from both bowls. Has either bowl gained on "
        "the other?",
    ),
    "late-for-the-shift": Table(
        shares(_LATE_DAYS),
        (
            {way: late / 60 for way, late in _LATE_DAYS.items()},
            "Those are the joints. One step is left: divide each by their total.",
        ),
        (
            shares(_LATE),
            "That leaves out the priors, as if she came each way equally often.",
        ),
        (_LATE, "Those are the likelihoods. Multiply each by its prior, and go on."),
        (shares(_DAYS), "Those are the priors, from before you knew that she is late."),
    ),
    # Of 30 throats, 10 are bacterial (9 positive) and 20 are viral (4 positive).
    "a-negative-swab": Number(
        share(1, 16),
        (
            share(9, 4),
            "That is the posterior after a positive swab. Each likelihood is the "
            "chance of what you saw, a negative.",
        ),
        (
            share(4, 9),
            "That is 1 minus the posterior after a positive, or P(viral | positive). "
            "Take each likelihood from 1 instead, and make a new table.",
        ),
        (
            share(1, 4),
            "That is the chance of a positive for a viral throat. Both rows of your "
            "table need the chance of a negative.",
        ),
        (
            1 / 10,
            "That is P(negative | bacterial). The question asks for "
            "P(bacterial | negative).",
        ),
        (10 / 30, "That is the prior. A negative swab is data too."),
        (1 / 30, "That is the joint. Divide it by the total of the joints."),
        (
            17 / 30,
            "That is the evidence, P(negative). What share of it comes from "
            "bacterial throats?",
        ),
        (
            share(1 / 10, 4 / 5),
            "That leaves out the priors, as if the two kinds were equally common.",
        ),
    ),
    "rashes-in-the-cold-season": Number(
        (10 * 0.9 + 10 * 0.5 + 80 * 0.1) / 100,
        (
            sum(_RASH.values()) / 3,
            "That averages the likelihoods as if the illnesses were equally common. "
            "Weight each by its base rate.",
        ),
        (
            sum(_RASH.values()),
            "That adds the likelihoods, which are shares of three different groups. "
            "Weight each by its base rate.",
        ),
        (0.1 * 0.9, "That is P(fever, rash). A rash can come by two more routes."),
        (_P_RASH, "That uses the Hill's usual base rates. Winter has its own."),
        (
            10 * 0.9 / (10 * 0.9 + 10 * 0.5 + 80 * 0.1),
            "That is the posterior, P(fever | rash). The question asks for P(rash).",
        ),
    ),
    "an-outbreak-at-the-hill": Choice(
        "b",
        a="That is an average weighted by the base rates, and they have changed.",
        c="That is a posterior. Do the extra fever patients add to the rashes?",
        d="There are as many allergic rashes as before, but out of how many rashes?",
    ),
    "sprain-or-fracture": Number(
        0.2 * 8 / (0.2 * 8 + 0.8 * 1),
        (0.2 * 8, "That multiplies the probability. The ratio multiplies the odds."),
        (8 / 4, "Those are the posterior odds. Turn them into a probability."),
        (
            share(8, 1),
            "That leaves out the prior, as if breaks were as common as sprains.",
        ),
        (
            share(8, 5),
            "That starts from odds of 1 to 5. Odds compare the breaks with the "
            "sprains, not with all the ankles.",
        ),
        (0.2, "That is the prior, before you saw the bruise."),
    ),
    "reading-a-p-value": Choice(
        "d",
        a="That is P(no effect | results), a posterior. What does a p-value take as "
        "given?",
        b="The chance of a repeat depends on how well the ointment really works, "
        "which the p-value does not say.",
        c="That conditions on a real effect. Probabilities under two different "
        "hypotheses need not add up to 1.",
    ),
    "the-unsigned-prescription": Number(
        share(10 * 8, 60 * 1 + 30 * 2),
        (
            0.08,
            "That is P(unsigned | night). The question asks for P(night | unsigned).",
        ),
        (
            0.1 * 0.08,
            "That is the joint, P(night, unsigned). Normalise it.",
        ),
        (
            share(8, 1 + 2),
            "That leaves out the priors, as if the shifts wrote equally many.",
        ),
        (0.1, "That is the prior, P(night). The missing signature is a clue."),
        (
            0.6 * 0.01 + 0.3 * 0.02 + 0.1 * 0.08,
            "That is the evidence, P(unsigned). What share of it comes from the night "
            "shift?",
        ),
    ),
    "no-rash-at-the-hill": Table(
        posteriors(_HILL, _NO_RASH),
        (posteriors(_HILL, _RASH), "That is the posterior for a patient with a rash."),
        (_HILL, "That is the prior. Finding no rash is an observation too."),
        (
            shares(_NO_RASH),
            "That normalises the likelihoods, and leaves out the base rates.",
        ),
        (
            {illness: 1 - p for illness, p in posteriors(_HILL, _RASH).items()},
            "That is P(not this illness | rash). Take the complement of each "
            "likelihood, not of each posterior.",
        ),
        (
            posteriors(posteriors(_HILL, _RASH), _NO_RASH),
            "That starts from the last patient's posterior. This is a new patient, "
            "so the prior is the base rates.",
        ),
        (
            {
                illness: {
                    "prior": _HILL[illness],
                    "likelihood": _NO_RASH[illness],
                    "joint": _HILL[illness] * _NO_RASH[illness],
                    "posterior": posterior,
                }
                for illness, posterior in posteriors(_HILL, _NO_RASH).items()
            },
            "That is the whole Bayes table. Hand over just its posterior column.",
        ),
        (_NO_RASH, "Those are the likelihoods. Combine them with the base rates."),
    ),
    "when-her-rule-works-again": Number(
        # 0.9 f = 0.5 (0.5 - f), solved for f.
        0.5 * 0.5 / (0.9 + 0.5),
        (
            share(0.5, 0.9),
            "That is the fever's share of the patients who have no cold. The base "
            "rate is a share of all the patients.",
        ),
        (
            0.4 * 0.5 / 0.9,
            "That keeps the allergy at 0.4. Its share falls as the fever's rises.",
        ),
        (
            share(0.5 * 4 / 9, 0.9),
            "That is the slider's answer, where the colds shrink too. Here they stay "
            "as they are, and only the allergy gives way.",
        ),
        (0.5 / 2, "That makes the priors equal. It is the posteriors that must tie."),
        (
            0.5 * share(0.9, 0.5),
            "That is the allergy's base rate at the tie. Which illness needs more "
            "patients to supply as many rashes?",
        ),
        (
            0.5 / 0.9,
            "Those are the prior odds of fever to allergy at the tie. Turn them into a "
            "share of all the patients.",
        ),
        (
            0.5 * 0.5 / 0.9,
            "That sets the fever against an allergy with a base rate of 0.5. The two "
            "must share that 0.5 between them.",
        ),
    ),
    "festival-first-aid-tent": Table(
        posteriors(_FESTIVAL, _P_KEPT),
        (
            shares(_KEPT_COUNTS),
            "That is P(Condition | hospitalized) at the ER's own base rates.",
        ),
        (
            posteriors(_FESTIVAL, _KEPT_COUNTS),
            "That uses the ER's P(Condition | hospitalized), or its joint, as the "
            "likelihood. You need P(hospitalized | Condition).",
        ),
        (
            _P_KEPT,
            "Those are the likelihoods. Combine them with the festival's base rates.",
        ),
        (
            _FESTIVAL,
            "That is the prior. Being hospitalized is a clue to the condition.",
        ),
        (
            shares(_P_KEPT),
            "That normalises the likelihoods, and leaves out the festival's base "
            "rates.",
        ),
    ),
    "the-everything-else-row": Number(
        # The posterior odds of the fever, over its prior odds, in 100 patients.
        (9 / (20 + 5)) / (10 / 90),
        (
            0.9 / (0.4 * 0.5 + 0.5 * 0.1),
            "That divides by P(not fever, rash). You need P(rash | not fever), which "
            "is a share of the patients without the fever.",
        ),
        (
            0.9 / (0.5 + 0.1),
            "That adds the two other likelihoods. You need their weighted average.",
        ),
        (
            0.9 / _P_RASH,
            "That divides by P(rash), which includes the patients with the fever.",
        ),
        (9 / (20 + 5), "Those are the posterior odds, with the prior odds still in."),
        ((20 + 5) / 90, "That is P(rash | not fever), the bottom of the ratio."),
        (
            (20 + 5) / 90 / 0.9,
            "Your ratio is upside down. The fever's chance of a rash goes on top.",
        ),
        (0.9 / 0.5, "That compares the fever with the allergy alone. Colds count too."),
        (
            0.9 / 0.1,
            "That divides by the chance of a rash with a cold, or of no rash with the "
            "fever. You need P(rash | not fever).",
        ),
    ),
    "eating-the-evidence": Function(
        _bowl_a_if_eaten,
        (
            _bowl_a_if_put_back,
            "That puts each biscuit back. Once one is eaten, the bowl has changed.",
        ),
        (
            lambda eaten: _bowl_a_if_put_back(eaten[-1]),
            "That uses only the last biscuit. Each posterior is the next prior.",
        ),
        (
            lambda eaten: 1 - _bowl_a_if_eaten(eaten),
            "That is the probability of bowl B.",
        ),
        (
            _chance_from_bowl_a,
            "That is the likelihood, P(biscuits | A). The question asks for P(A | "
            "biscuits).",
        ),
        (
            lambda eaten: _chance_from_bowl_a(eaten) / 2,
            "That is the joint, P(A, biscuits). Divide by the evidence.",
        ),
        cases=[
            ("V",),
            ("VVC",),
            ("CCCVC",),
            ("V" * 9 + "CCCC",),
            # Bowl A can give ten chocolates, and no more.
            ("VC" * 10,),
            ("C" * 11,),
            ("C" * 12 + "V",),
        ],
    ),
    "sniff-until-wrong": Number(
        # One minus the chance of a shorter run.
        1 - sum(0.5 ** (run + 1) for run in range(9)),
        (
            binomial_at_least(9, 10, 0.5),
            "That is the p-value for a fixed 10 pairs. Under this plan, an early "
            "mistake ends the test.",
        ),
        (
            0.5**10,
            "That counts this run alone, or the longer runs alone. A p-value counts "
            "this run and every longer one.",
        ),
        (
            binomial(9, 10, 0.5),
            "That is the chance of exactly 9 right in a fixed 10 pairs. Under this "
            "plan, an early mistake ends the test.",
        ),
        (
            0.5**8,
            "That counts a shorter run too, or doubles the tail. Only runs at least as "
            "long as his count.",
        ),
    ),
    "a-posterior-by-post": Number(
        # Each illness's cases grow by your base rate over hers.
        share(30 * 0.3 / 0.1, 60 * 0.1 / 0.5 + 10 * 0.6 / 0.4),
        (0.3, "That is her posterior, or your prior. Neither is your posterior."),
        (
            share(0.3 * 0.3, 0.1 * 0.6 + 0.6 * 0.1),
            "That uses her posterior as the likelihood. It still has her base rates "
            "in it.",
        ),
        (
            0.3 * 0.3 / 0.1,
            "That swaps her prior for yours, but keeps her evidence. Do the same "
            "for every illness, and normalise.",
        ),
        (
            0.3 * 0.3,
            "That multiplies your prior by her posterior, which still has her base "
            "rates in it.",
        ),
        (
            0.3 / 0.1,
            "That is her posterior over her prior. It can stand in for a likelihood, "
            "and your own base rates have yet to come in.",
        ),
        (
            share(0.3 / 0.1, 0.6 / 0.5 + 0.1 / 0.4),
            "That takes her base rates out, but does not put yours in.",
        ),
    ),
}
