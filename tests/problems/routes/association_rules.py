from itertools import combinations

import numpy as np

from utils import Dist


def popcorn_and_lemonade(both, popcorn, lemonade, total):
    counts = [both, popcorn, lemonade, total - both - popcorn - lemonade]
    a, c = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], counts, axis=0).T
    return {
        "support": (a * c).mean(),
        "confidence": c[a == 1].mean(),
        "lift": a[c == 1].mean() / a.mean(),
    }


def fate_of_a_rule(items, total, support, confidence, triple, extras):
    pairs = list(combinations(items, 2))
    baskets = [{*items}] * triple
    for pair, extra in zip(pairs, extras, strict=True):
        baskets += [{*pair}] * extra
    baskets += [set()] * (total - len(baskets))

    def share(itemset, among=baskets):
        return np.mean([basket >= {*itemset} for basket in among])

    if any(share(pair) < support for pair in pairs):
        return "The three items are pruned, without being counted together"
    if share(items) < support:
        return "The three items are counted together, and found too rare"
    if share(items[2:], [x for x in baskets if x >= {*items[:2]}]) < confidence:
        return "The three items are kept, but the rule's confidence is too low"
    return "The rule is reported"


def sauna_and_swim(support, confidence, lift):
    """Bayes' rule, from the share of sauna visits. `Dist` refuses impossible ones."""
    sauna = support / confidence
    otherwise = (confidence / lift - support) / (1 - sauna)
    visit = Dist("Sauna", {1: sauna, 0: 1 - sauna})
    return visit.update({1: confidence, 0: otherwise}).prob(Sauna=1)


def luckiest_rule_at_the_gym(group, shuffles, own, best):
    real = group[0] / group[1]
    winners = np.repeat([real, 1, 0], [*best, shuffles - sum(best)])
    return (winners >= real).mean()
