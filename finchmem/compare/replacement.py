"""Two sentences with rival values: one replaces the other, or both hold."""

from finchmem.compare.difference import Difference, Side, are_rivals, narrows, verdict, weight
from finchmem.compare.relation import UNRELATED, Relation
from finchmem.compare.statement import Term
from finchmem.compare.vocabulary import vocabulary


def other_value(diff: Difference) -> Relation | None:
    """The verdict where the sentences hold rival values or names; None where they hold none."""
    pairs = [(old, new) for old, new in diff.opposed() if are_rivals(old, new)]
    pairs = pairs or [(old, new) for old, new in diff.opposed() if _may_be_rivals(old, new)]
    if not pairs:
        return None
    was = [term for term in diff.old.core if any(term is old for old, _ in pairs)]
    now = [term for term in diff.new.core if any(term is new for _, new in pairs)]
    old_rest, new_rest = (_beside(side, values) for side, values in ((diff.old, was), (diff.new, now)))
    if not old_rest + new_rest and _denies_the_opposite(*pairs[0]):
        return Relation("same", "the same, in other words")
    if diff.adds_another or (not diff.announces_change and (holds_many(diff, *pairs[0]) or _has_own_scope(pairs))):
        return verdict("distinct", "both can hold", was, now)
    if not are_rivals(*pairs[0]) and not pairs[0][0].value and _are_unlike_names(diff, was, now):
        return UNRELATED
    if not (pairs[0][0].value or diff.announces_change) and _is_loose_match(diff, *pairs[0], old_rest + new_rest):
        return UNRELATED
    if old_rest and new_rest:
        reworded = _may_be_reworded(diff, old_rest, new_rest)
        return verdict("unsure", "may be a new value", was, now) if reworded else UNRELATED
    rest = old_rest + new_rest
    if weight(rest) > weight(diff.old.shared) + 1 + 2 * diff.announces_change:
        return UNRELATED
    if (
        _is_plain_replacement(diff, *pairs[0])
        and not any(map(narrows, rest))
        and _little_else_differs(diff, pairs, rest)
    ):
        return verdict("conflicts", "same statement, different value", was, now)
    return verdict("unsure", "may be a new value", was, now)


def _little_else_differs(diff: Difference, pairs: list[tuple[Term, Term]], rest: list[Term]) -> bool:
    """Whether the shared words outweigh the others, and one attribute changes, not a whole record."""
    if diff.announces_change and (are_rivals(*pairs[0]) or not rest or pairs[0][0].link == pairs[0][1].link):
        return True
    attributes = min(len({pair[side].phrase for pair in pairs}) for side in (0, 1))
    return attributes == 1 and weight(rest) < weight(diff.old.shared)


def _is_plain_replacement(diff: Difference, old: Term, new: Term) -> bool:
    subjects_differ = all(
        any(term.zone == "subject" and not term.value for term in side.core) for side in (diff.old, diff.new)
    )
    exclusive = are_rivals(old, new) or fill_one_role(old, new) or diff.announces_change
    return exclusive and bool(diff.old.shared) and not subjects_differ and not old.clause.negated


def _are_unlike_names(diff: Difference, was: list[Term], now: list[Term]) -> bool:
    """Whether names that the vocabulary cannot place are too far apart to stand for one another."""
    if sum(len({term.phrase for term in names}) for names in (was, now)) > 2 + weight(diff.old.shared):
        return True
    for side, names in ((diff.old, was), (diff.new, now)):
        if all(term.zone == "subject" and term.clause.verb != "be" for term in names) and "only" not in side.cues:
            return True
    if was[0].clause.negated != now[0].clause.negated:
        return True
    shared = weight(term for term in diff.old.shared if not term.generic)
    verbless = not all(side.statement.clauses[0].verb for side in (diff.old, diff.new))
    if verbless and not diff.announces_change and weight(diff.old.weighty + diff.new.weighty) > shared:
        return True  # a list or a line of code, with little in common
    own = [weight(_beside(side, names)) for side, names in ((diff.old, was), (diff.new, now))]
    if diff.old.shared and not shared:
        return any(own)
    return (all(own) or was[0].link != now[0].link) and sum(own) > shared + (diff.announces_change and not all(own))


def _is_loose_match(diff: Difference, old: Term, new: Term, rest: list[Term]) -> bool:
    """Whether two names or words only happen to occur on one topic."""
    context = weight(diff.old.shared)
    if are_rivals(old, new):
        return weight(rest) > context + old.name - 0.5 and bool(rest)
    if old.clause.verb != new.clause.verb and old.link and {old.key, new.key} & vocabulary().products.keys():
        return "only" not in diff.new.cues  # "written in Go", "hosted in Frankfurt"
    loose = [term for term in diff.old.core + diff.new.core if term.generic and term.zone == "subject"]
    if (old.zone != new.zone and "only" not in diff.new.cues) or (context < 2 and (rest or loose)):
        return True
    return old.link != new.link and (bool(rest) or old.clause.strength != new.clause.strength)


def fill_one_role(old: Term, new: Term) -> bool:
    """Whether the two are tied to their subjects in one way, which has room for one value."""
    return old.link == new.link and (bool(old.link) or old.clause.verb == "be" or old.clause.passive)


def _may_be_rivals(old: Term, new: Term) -> bool:
    """Two names in the predicate that the vocabulary cannot place, or two ways to give a schedule."""
    if old.value or new.value:
        return bool(old.value and new.value) and {old.key.split()[0], new.key.split()[0]} == {"period", "weekday"}
    products = vocabulary().products
    both_placed = old.key in products and new.key in products
    return old.name and new.name and not both_placed and "object" in (old.zone, new.zone)


def _beside(side: Side, values: list[Term]) -> list[Term]:
    """What else the side says alone, apart from the rest of a name."""
    phrases = {term.phrase for term in values if term.name}
    return [
        term
        for term in side.weighty
        if term not in values and not (term.phrase in phrases and (term.name or term.value))
    ]


def _denies_the_opposite(old: Term, new: Term) -> bool:
    """Whether the new sentence is to the old as "is not public" to "is private"."""
    return new.clause.negated and not old.clause.negated and old.clause.verb == "be" and not (old.name or old.value)


def _has_own_scope(pairs: list[tuple[Term, Term]]) -> bool:
    """Whether one difference says where the other holds: "single quotes in Ruby", "double quotes in Python"."""
    places = [old for old, new in pairs if not old.value and old.link == new.link and old.link in ("in", "on", "at")]
    return bool(places) and any(old.phrase != places[0].phrase and not old.link for old, _ in pairs)


def holds_many(diff: Difference, old: Term, new: Term) -> bool:
    """Whether both values can hold at once, as two allergies or two bans do."""
    if old.clause.negated != new.clause.negated:
        return True
    if "only" in diff.old.cues | diff.new.cues:
        return False
    if old.clause.past and new.clause.past and any(term.key.startswith("date ") for term in diff.new.core):
        return True  # two events
    if "liking" in diff.old.cues & diff.new.cues and not diff.old.shared:
        return True
    if old.value and old.value.dimension not in ("weekday", "date", "version"):
        return False
    if old.clause.negated and new.clause.negated:
        return True
    many = vocabulary().many_valued
    direct = old.link not in ("with", "by", "as", "from") and not old.value
    traits = {term.key for term in diff.old.shared if term.zone == "object"} - vocabulary().verbs
    return direct and (old.clause.verb in many or bool(traits & many))


def _may_be_reworded(diff: Difference, old_rest: list[Term], new_rest: list[Term]) -> bool:
    """Whether what else differs may be only wording, and not a second attribute with a value of its own."""
    context = weight(diff.old.shared)
    if diff.announces_change:
        return context >= 1 and weight(old_rest) <= context + 1
    for old in old_rest:
        for new in new_rest:
            if diff.modify_one_word(old, new) or (old.zone, old.link) == (new.zone, new.link):
                return False
    return context >= 2 and weight(old_rest + new_rest) <= context + 1
