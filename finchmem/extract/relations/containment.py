"""One sentence within another: more detail, unless the added words narrow it or undo it."""

from finchmem.extract.relations.agreement import disagreement
from finchmem.extract.relations.difference import Difference, Side, is_side, narrows, verdict, weight
from finchmem.extract.relations.relation import UNRELATED, Relation
from finchmem.extract.relations.statement import Term
from finchmem.extract.relations.vocabulary import vocabulary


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
    if doubt := disagreement(diff):
        if doubt.kind == "conflicts" and (narrowing or weight(longer.weighty) > weight(longer.shared)):
            return Relation("unsure", doubt.reason, doubt.differing)
        return doubt
    if "only" in diff.old.cues - diff.new.cues and any(term.zone != "aside" for term in new):
        return verdict("unsure", "the stored fact says only, and this adds", [], new)
    if narrowing:
        return verdict("unsure", "one is narrower than the other", narrowing, [])
    if any(_may_undo(term, longer) for term in (longer.alone if old or new else diff.old.alone + diff.new.alone)):
        return verdict("unsure", "nearly the same wording", old, new)
    if old and new:  # the stored one has only a reason or a rejected alternative to itself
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
    if weight(shorter.terms) < 2:
        return not longer.subject and not any(term.zone == "verb" for term in longer.weighty)
    return not longer.subject or any(term.zone == "subject" for term in longer.shared) or weight(shorter.shared) >= 3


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
