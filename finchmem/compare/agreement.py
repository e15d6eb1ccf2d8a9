"""Where two sentences made of the same terms still disagree: polarity, strength and order."""

from finchmem.compare.difference import Difference, Side, is_side, spell
from finchmem.compare.relation import Relation
from finchmem.compare.statement import Clause, Term
from finchmem.compare.vocabulary import vocabulary

_STRENGTH_NAMES = {
    "": "a plain statement",
    "must": "a firm rule",
    "should": "advice",
    "hedge": "a guideline",
    "prefer": "a preference",
    "optional": "optional",
    "may": "allowed",
    "maybe": "a possibility",
}
_AGAINST_A_FIRM_RULE = ("hedge", "prefer", "optional")


def disagreement(diff: Difference) -> Relation | None:
    """A conflict or a doubt that lies in how the shared terms are put, if there is one."""
    return _polarity(diff) or _strength(diff) or rearrangement(diff)


def rearrangement(diff: Difference) -> Relation | None:
    """A conflict or a doubt that lies in the order of the shared terms, or in a small word between them."""
    checks = (_order, _swapped_numbers, _swapped_roles, _opposite_small_words)
    return next((found for check in checks if (found := check(diff))), None)


def reversed_terms(diff: Difference) -> list[tuple[Term, Term]]:
    """Shared terms that one sentence affirms and the other turns down."""
    return [
        (old, new)
        for old, new in diff.matched()
        if old.rejected != new.rejected
        and not _is_refused(new if old.rejected else old)
        and not {"out", "off"}.intersection((diff.new if old.rejected else diff.old).statement.stems)
        and "aside" not in (old.zone, new.zone)
        and not old.generic
        and all(_only_one_way(side, term) for side, term in ((diff.old, old), (diff.new, new)))
        and not _names_another_thing(diff, old, new)
    ]


def _is_refused(term: Term) -> bool:
    """Whether the clause itself turns the term down: "never use X", "we reject X"."""
    return term.clause.negated or (term.clause.verb in vocabulary().refusing and term.zone != "subject")


def _names_another_thing(diff: Difference, old: Term, new: Term) -> bool:
    """Whether the word is only part of a longer name, as in "the front desk" and "Python code is linted"."""
    (side, term), (other, kept) = sorted(((diff.old, old), (diff.new, new)), key=lambda pair: not pair[1].rejected)
    if kept.zone == "subject" and other.neighbours(kept)[1] in other.alone:
        return True
    return not term.name and any(mate in side.alone and not mate.generic for mate in side.phrase_of(term))


def _only_one_way(side: Side, term: Term) -> bool:
    return all(other.rejected == term.rejected for other in side.terms if other.key == term.key)


def _polarity(diff: Difference) -> Relation | None:
    both_refuse = any(
        old.rejected != new.rejected and _is_refused(new if old.rejected else old) for old, new in diff.matched()
    )
    for old, new in diff.matched_clauses():
        if old.negated == new.negated or both_refuse:
            continue
        if vocabulary().refusing & {old.verb, new.verb} and old.verb != new.verb:
            return Relation("unsure", "both may turn down one thing")
        if "optional" in (old.strength, new.strength) and "must" not in (old.strength, new.strength):
            return Relation("unsure", "one denies what the other leaves open")
        return Relation("conflicts", "one denies what the other states", (_stance(old), _stance(new)))
    return None


def _stance(clause: Clause) -> str:
    return ("never" if clause.strength == "must" else "no") if clause.negated else "yes"


def _strength(diff: Difference) -> Relation | None:
    for old, new in diff.matched_clauses():
        strengths = {old.strength, new.strength}
        if len(strengths) == 1 or is_side(old):
            continue
        names = (_STRENGTH_NAMES[old.strength], _STRENGTH_NAMES[new.strength])
        reason = f"same statement, different strength: {', '.join(names)}"
        if "must" in strengths and strengths.intersection(_AGAINST_A_FIRM_RULE):
            return Relation("conflicts", reason, names)
        exclusive = "only" in diff.old.cues | diff.new.cues
        if "maybe" in strengths or (strengths == {"must", "may"} and not exclusive):
            return Relation("unsure", reason, names)
        bounded = exclusive or old.negated or any(term.value for term in diff.new.terms)
        allowed = strengths - {"optional"} > {"may"} and not bounded
        wished = strengths == {"", "should"} and old.verb == new.verb == "be"  # a state that may not hold
        if allowed or wished or (old.strength, new.strength) == ("should", "must"):
            return Relation("unsure", reason, names)
        if strengths & {"hedge", "optional"} and strengths & {"", "should"}:
            return Relation("unsure", reason, names)
    return None


def _order(diff: Difference) -> Relation | None:
    moves = [(old, new.later) for old, new in diff.matched() if None not in (old.later, new.later)]
    moved = [old for old, later in moves if old.later != later]
    if {old.later for old in moved} == {True, False} or (moved and len(moved) == len(moves)):
        return Relation(
            "conflicts", "same steps, opposite order", spell(sorted(moved, key=lambda term: bool(term.later)))
        )
    return None


def _swapped_numbers(diff: Difference) -> Relation | None:
    old, new = ([term for term in side.shared if term.value] for side in (diff.old, diff.new))
    if len(old) < 2 or len(new) < 2:
        return None
    old_by_noun, new_by_noun = _by_noun(diff.old, old), _by_noun(diff.new, new)
    changed = [noun for noun, term in old_by_noun.items() if new_by_noun.get(noun, term).key != term.key]
    if len(changed) < 2:
        return None
    differing = tuple(values[noun].surface for values in (old_by_noun, new_by_noun) for noun in changed)
    return Relation("conflicts", f"same values, in other places: {', '.join(differing)}", differing)


def _by_noun(side: Side, values: list[Term]) -> dict[tuple[str, str], Term]:
    """Each value under the word that it counts, or else the word or preposition before it."""
    found = {}
    for term in values:
        at = side.terms.index(term)
        noun = side.neighbours(term)[1] or side.terms[max(at - 1, 0)]
        found[term.link if noun.value else noun.key, term.key.split()[0]] = term
    return found


def _swapped_roles(diff: Difference) -> Relation | None:
    roles = [(_role(old), _role(new), old) for old, new in diff.matched() if old.clause.verb == new.clause.verb]
    moves = {(was, now): term for was, now, term in roles if was != now and term.clause.verb != "be"}
    swapped = [term for (was, now), term in moves.items() if (now, was) in moves]
    swapped = swapped or _mirrored(diff) or _swapped_ends(diff)
    if not swapped:
        return None
    if diff.adds_another:
        return Relation("distinct", "the same link, in the other direction")
    return Relation("unsure", f"same words, roles swapped: {', '.join(spell(swapped))}", spell(swapped))


def _mirrored(diff: Difference) -> list[Term]:
    """The two ends of "A x B" and "B x A", which shows a swap even where the verb x was not recognised."""
    old, new = ([term.key for term in side.terms] for side in (diff.old, diff.new))
    if old == new or any(term.link or term.clause.passive for term in diff.old.terms + diff.new.terms):
        return []
    for at, term in enumerate(diff.old.terms[1:-1], 1):
        if not term.name and not term.value and new == [*old[at + 1 :], old[at], *old[:at]]:
            return [diff.old.terms[0], diff.old.terms[-1]]
    return []


def _swapped_ends(diff: Difference) -> list[Term]:
    """The two ends of "A into B" and "B into A", wherever the verb was taken to be."""
    left = [old for old, new in diff.matched() if old.link in ("to", "from") and not new.link]
    entered = [old for old, new in diff.matched() if new.link in ("to", "from") and not old.link]
    return entered + left if left and entered else []


def _opposite_small_words(diff: Difference) -> Relation | None:
    old, new = diff.old.statement.stems, diff.new.statement.stems
    opposites = vocabulary().opposites
    for word in old:
        for other in sorted(opposites.get(word, ())):
            if other in new and other not in old and word not in new and _around(old, word) & _around(new, other):
                return Relation("unsure", "nearly the same wording, but one word is turned round")
    return None


def _around(stems: tuple[str, ...], word: str) -> set[tuple[str, ...]]:
    """The two words on each side of a word."""
    at = stems.index(word)
    return {side for side in (("<", *stems[max(at - 2, 0) : at]), (">", *stems[at + 1 : at + 3])) if len(side) > 1}


def _role(term: Term) -> str:
    if term.clause.passive and (term.link == "by" or (term.zone == "subject" and not term.link)):
        return "subject" if term.link else "object"
    return term.link or term.zone
