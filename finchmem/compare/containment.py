"""One sentence within another: more detail, unless the added words narrow it or undo it."""

from finchmem.compare.agreement import disagreement
from finchmem.compare.difference import (
    Difference,
    Side,
    are_rivals,
    is_main,
    is_side,
    narrows,
    verdict,
    weight,
)
from finchmem.compare.relation import UNRELATED, Relation
from finchmem.compare.statement import Term
from finchmem.compare.vocabulary import stem, vocabulary

_BOUNDS = ("limit", "minimum")


def one_holds_the_other(diff: Difference) -> Relation | None:
    """The verdict where one sentence has all the terms of the other; None where each has its own."""
    old, new = _says_alone(diff.old, diff.new), _says_alone(diff.new, diff.old)
    if old and new and (diff.old.weighty or weight(diff.old.shared) < 2):
        return None
    longer, shorter = (diff.new, diff.old) if new or not old else (diff.old, diff.new)
    if (old or new) and not _is_restated(shorter, longer):
        return UNRELATED
    narrowing = [term for term in new or old if narrows(term) and _binds(longer, shorter, term)]
    narrowing += [term for term in new or old if _narrows_a_ban(longer, term)]
    narrowing += [term for term in old if not new and term not in narrowing and _limits_the_stored(diff.old, term)]
    if doubt := disagreement(diff):
        each_has_more = all(any(term.zone == "object" for term in side.core) for side in (shorter, longer))
        if each_has_more or (shorter.core and weight(longer.core) >= 2):
            return UNRELATED
        if doubt.kind == "conflicts" and (narrowing or 2 * weight(longer.weighty) > weight(longer.shared) + 1):
            return Relation("unsure", doubt.reason, doubt.differing)
        return doubt
    if "only" in diff.old.cues - diff.new.cues and any(term.zone != "aside" for term in new):
        return verdict("unsure", "the stored fact says only, and this adds", [], new)
    if narrowing:
        return verdict("unsure", "one is narrower than the other", narrowing, [])
    if any(_may_undo(term, longer) for term in (longer.alone if old or new else diff.old.alone + diff.new.alone)):
        return verdict("unsure", "nearly the same wording", old, new)
    if old and new:  # the stored one has only a reason or a rejected alternative to itself
        if any(was.value and are_rivals(was, now) for was in old for now in new):
            return verdict("unsure", "may be a new value", old, new)
        return verdict("extends", "same statement, with other details", old, new)
    if new:
        return verdict("refines", "says the same, and adds", [], new)
    if "only" in diff.new.cues - diff.old.cues and not old:
        return Relation("refines", "says the same, and rules out others")
    return Relation("same", "the stored fact already says this" if old else "the same, in other words")


def _says_alone(side: Side, other: Side) -> list[Term]:
    """The terms that the other sentence lacks. A generic one counts where a whole phrase was added for it."""
    longer = len(side.statement.stems) - len(other.statement.stems) >= 3 and not other.alone
    repeated = {term.phrase for term in side.shared}
    added = [term for term in side.alone if longer and term.zone != "subject" and term.phrase not in repeated]
    return [term for term in side.alone if not term.generic or term in side.weighty or term in added]


def _is_restated(shorter: Side, longer: Side) -> bool:
    """Whether the longer sentence asserts the shorter one, and does not merely mention its words."""
    asserted = {term.key for term in longer.shared if not is_side(term.clause)}
    wanted = {term.key for term in shorter.shared if not is_side(term.clause) and term.key in longer.statement.keys}
    if not wanted <= asserted or all(term.generic for term in shorter.shared) or shorter.coverage < 0.6:
        return False
    if weight(longer.core) > 4 * weight(shorter.shared) + 2:
        return False
    if longer.weighty and _is_only_mentioned(shorter, longer):
        return False
    if weight(shorter.terms) < 2:
        return not longer.subject and not any(term.zone == "verb" for term in longer.weighty)
    return not longer.subject or any(term.zone == "subject" for term in longer.shared) or weight(shorter.shared) >= 3


def _is_only_mentioned(shorter: Side, longer: Side) -> bool:
    """Whether the shared words are the topic of both sentences, and each says its own thing about them."""
    telling = [[term for term in side.shared if not term.generic] for side in (shorter, longer)]
    count = len({term.key for term in telling[0]})
    zones = [{term.zone for term in terms} for terms in telling]
    exists = shorter.statement.stems[0] == "there" or shorter.statement.clauses[0].verb == stem("have")
    if zones[1] == {"subject"} and "subject" not in zones[0] and not exists and shorter.terms[0].surface.isascii():
        return True
    if len(telling[0]) > len(telling[1]) and len(telling[0]) > count:  # another word stands for one of its uses
        return True
    holding = {term.clause for term in longer.shared}
    diluted = weight(term for term in longer.weighty if term.clause in holding) >= count
    orders = [list(dict.fromkeys(term.key for term in terms)) for terms in telling]
    if diluted and count <= 3 and orders[0] != orders[1] and not exists:
        return True
    if count == 1 and (zones[0] != zones[1] or not _leads_with_it(longer)):
        return True
    return count <= 2 and (
        _has_vague_predicate(shorter)
        or not any(is_main(term, longer.statement) for term in longer.shared)
        or (diluted and bool(shorter.core) and zones[0] != zones[1])
    )


def _has_vague_predicate(side: Side) -> bool:
    """Whether a whole phrase of the predicate is generic words that the other sentence lacks."""
    apart = (term for term in side.core if not any(mate in side.shared for mate in side.phrase_of(term)))
    return any(term.zone != "subject" and term.key not in _BOUNDS for term in apart)


def _leads_with_it(side: Side) -> bool:
    """Whether the one shared word is what the sentence is about, and the rest is detail."""
    first = next((term for term in side.terms if not term.generic), side.terms[0])
    leads = any(term.phrase == first.phrase or (term.name and first.name) for term in side.shared)
    acts = any(term.zone == "verb" for term in side.weighty)
    return leads and not acts and not any(_head(side, term) for term in side.shared)


def _head(side: Side, term: Term) -> Term | None:
    """The noun of its own that a side puts after a shared one, so naming another thing: "token" and "token count"."""
    after = side.neighbours(term)[1]
    if not after or after not in side.weighty or after.value or term.value or term.name or after.name:
        return None
    return after if after.surface.isascii() and not after.surface.endswith(("ly", "ed", "ing")) else None


def _limits_the_stored(side: Side, term: Term) -> bool:
    """Whether a word of the stored sentence picks out some of what the new one says of all: "the slow tests"."""
    before, after = side.neighbours(term)
    modifies = after in side.shared and not term.value and term.surface.isascii()
    heads = before is not None and before in side.shared and _head(side, before) is term
    return term in side.weighty and (modifies or heads)


def _binds(longer: Side, shorter: Side, term: Term) -> bool:
    """Whether the term narrows the shared claim itself. One in a further clause is only more detail."""
    clauses = longer.statement.clauses
    if term.zone == "condition":
        at = clauses.index(term.clause)
        return any(clause.keys & shorter.statement.keys for clause in clauses[max(at - 1, 0) : at + 2 - bool(at)])
    if term.zone == "subject" and not any(mate in longer.shared for mate in longer.phrase_of(term)) and not term.link:
        return not any(shared.zone == "subject" for shared in longer.shared)  # "A and B" widens "A"
    return any(shared.clause is term.clause for shared in longer.shared)


def _narrows_a_ban(side: Side, term: Term) -> bool:
    """A ban on "full card numbers" says less than one on "card numbers", though it has more words."""
    after = side.neighbours(term)[1]
    banned = term.clause.negated and term.zone == "object" and "or" not in side.cues
    return banned and after in side.shared and term.surface.isascii()


def _may_undo(term: Term, side: Side) -> bool:
    """Whether an added word may turn the statement round, or make it another one."""
    mates = [shared for shared in side.shared if shared.clause is term.clause]
    if term.name or term.value or 2 * len({mate.key for mate in mates}) <= len({shared.key for shared in side.shared}):
        return False
    foreign = not term.key.isascii() and not "\u3400" <= term.key[0] <= "\u9fff"  # it may be a negation
    only_the_verb = term.zone == "verb" and side.weighty == [term]
    return foreign or only_the_verb or (not term.link and (term.rejected or term.key in vocabulary().undoing))
