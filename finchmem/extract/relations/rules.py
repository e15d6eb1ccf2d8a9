"""The verdict on two sentences. The rules that keep facts apart come first, since joining two facts loses one."""

from finchmem.extract.relations.agreement import disagreement, reversed_terms
from finchmem.extract.relations.difference import Difference, Side, are_rivals, is_qualifier, is_side, spell, weight
from finchmem.extract.relations.relation import Kind, Relation
from finchmem.extract.relations.statement import Statement, Term
from finchmem.extract.relations.vocabulary import vocabulary

UNRELATED = Relation("distinct", "a different statement")
_SCOPE_LINKS = ("for", "during", "of", "about", "against")


def judge(stored: Statement, new: Statement) -> Relation:
    """How one sentence stands to another."""
    if not stored.keys & new.keys:
        return _nothing_shared(stored, new)
    diff = Difference(stored, new)
    same_subject = any(term.zone == "subject" for term in diff.old.shared) and not diff.old.subject + diff.new.subject
    if max(diff.old.coverage, diff.new.coverage) < 0.3 and not (same_subject and len(stored.terms + new.terms) < 10):
        return UNRELATED
    rules = (_other_qualifier, _reversal, _other_subject, _other_value, _one_holds_the_other, _other_words)
    return next((verdict for rule in rules if (verdict := rule(diff))), UNRELATED)


def _nothing_shared(stored: Statement, new: Statement) -> Relation:
    """Short sentences may share only a verb that says nothing: "I use Vim", "I use Emacs"."""
    if not (0 < len(stored.terms) <= 2 and 0 < len(new.terms) <= 3) or stored.cues & {"person"} != new.cues & {
        "person"
    }:
        return UNRELATED
    diff = Difference(stored, new)
    if any(term.zone != "object" for term in (*stored.terms, *new.terms)) and not diff.announces_change:
        return UNRELATED
    alike = any(are_rivals(was, now) or _fill_one_role(was, now) for was, now in diff.opposed())
    alike = alike or (diff.announces_change and stored.terms[-1].link == "in" and new.clauses[0].verb == "change")
    return (alike and _other_value(diff)) or UNRELATED


def _verdict(kind: Kind, reason: str, old: list[Term], new: list[Term]) -> Relation:
    differing = spell(old) + spell(new)
    return Relation(kind, f"{reason}: {', '.join(differing)}", differing if kind in ("conflicts", "unsure") else ())


def _other_qualifier(diff: Difference) -> Relation | None:
    for old, new in diff.opposed():
        if new.key in vocabulary().qualifiers.get(old.key, ()):
            if not (_is_complement(diff.old, old) and _is_complement(diff.new, new) and are_rivals(old, new)):
                return _verdict("distinct", "about something else", [old], [new])
        elif _is_label(diff.old, old) and _is_label(diff.new, new) and diff.modify_one_word(old, new):
            return _verdict("distinct", "about something else", [old], [new])
    return None


def _is_complement(side: Side, term: Term) -> bool:
    """Whether the term is itself what is said of the subject, as "private" is in "the bucket is private"."""
    said = term.zone == "object" or (term.zone == "verb" and not any(other.value for other in side.alone))
    return said and term.link in ("", "as") and all(other.generic for other in side.phrase_of(term))


def _is_label(side: Side, term: Term) -> bool:
    before, after = side.neighbours(term)
    if not term.value or term.value.dimension not in ("number", "version"):
        return False
    if term.zone in ("subject", "condition") and (before or term.value.dimension == "version"):
        return True
    many = term.clause.verb in vocabulary().many_valued and term.link in ("on", "for") and "only" not in side.cues
    return bool(before and before.key in vocabulary().labels and (many or term.link == "for")) or (many and not after)


def _reversal(diff: Difference) -> Relation | None:
    turned = reversed_terms(diff)
    if not turned:
        return None
    old_rest, new_rest = ([term for term in side.weighty if not _is_choice(term)] for side in (diff.old, diff.new))
    if diff.old.subject and diff.new.subject and old_rest and new_rest:
        return None
    context = [term for term in diff.old.shared if all(term.key != old.key for old, _ in turned)]
    if _scopes(old_rest) and _scopes(new_rest) and (not weight(context) or not diff.announces_change):
        return _verdict("distinct", "about something else", old_rest, new_rest)
    if not weight(context) and (new_rest or not diff.announces_change) and _differ_widely(diff, old_rest, new_rest):
        return UNRELATED
    if weight(old_rest) > 2 + weight(context) or (weight(new_rest) > 3 + weight(context) and old_rest):
        return UNRELATED
    doubtful = (old_rest and new_rest) or (_scopes(old_rest + new_rest) and not diff.announces_change)
    kind: Kind = "unsure" if doubtful else "conflicts"
    was = [old for old, _ in turned if not old.rejected] or [old for old, _ in turned]
    now = [new for _, new in turned if not new.rejected] or [term for term in diff.new.weighty if _is_choice(term)]
    return _verdict(kind, "one turns down what the other chooses", was, now)


def _differ_widely(diff: Difference, old_rest: list[Term], new_rest: list[Term]) -> bool:
    if diff.announces_change:
        return bool(diff.old.subject) or weight(old_rest) > 2
    return bool(old_rest or new_rest) and len(reversed_terms(diff)) < 2


def _is_choice(term: Term) -> bool:
    return term.key in vocabulary().rivals or (term.name and term.zone == "object" and term.link not in ("in", "of"))


def _scopes(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term.zone != "verb" and (term.link or term.zone != "object")]


def _other_subject(diff: Difference) -> Relation | None:
    old, new = diff.old.subject, diff.new.subject
    if old and new:
        if _is_sole_role(diff) and old == diff.old.weighty and new == diff.new.weighty:
            return _verdict("unsure", "same role, different holder", old, new)
        if all(term.value for term in old + new):
            return None
        return _verdict("distinct", "about something else", old, new)
    for was, now in diff.opposed():
        if _marks_scope(diff.old, was) and _marks_scope(diff.new, now) and _stand_alike(diff, was, now):
            return _verdict("distinct", "about something else", [was], [now])
    return None


def _is_sole_role(diff: Difference) -> bool:
    holders = vocabulary().single_holders
    role = [term for term in diff.new.shared if term.zone != "subject"]
    return not diff.adds_another and (any(term.key in holders for term in role) or diff.announces_change)


def _marks_scope(side: Side, term: Term) -> bool:
    if term.value or term.zone == "verb":
        return False
    if term.zone in ("subject", "condition") or term.link in _SCOPE_LINKS:
        return not (term.link == "of" and term.key in vocabulary().rivals)
    after = side.neighbours(term)[1]
    return bool(after and after in side.shared and term.key not in vocabulary().rivals and len(side.weighty) > 1)


def _stand_alike(diff: Difference, old: Term, new: Term) -> bool:
    if old not in diff.old.weighty or new not in diff.new.weighty:
        return False
    return diff.modify_one_word(old, new) or (old.link, old.zone) == (new.link, new.zone) or (old.name and new.name)


def _other_value(diff: Difference) -> Relation | None:
    pairs = [(old, new) for old, new in diff.opposed() if are_rivals(old, new)]
    pairs = pairs or [(old, new) for old, new in diff.opposed() if _may_be_rivals(old, new)]
    if not pairs:
        return None
    was = [term for term in diff.old.core if any(term is old for old, _ in pairs)]
    now = [term for term in diff.new.core if any(term is new for _, new in pairs)]
    old_rest, new_rest = (_beside(side, values) for side, values in ((diff.old, was), (diff.new, now)))
    if diff.adds_another or (not diff.announces_change and _holds_many(diff, *pairs[0])):
        return _verdict("distinct", "both can hold", was, now)
    if pairs[0][0].clause.negated != pairs[0][1].clause.negated and not diff.announces_change:
        return _verdict("distinct", "both can hold", was, now)
    if not (pairs[0][0].value or diff.announces_change) and _is_loose_match(diff, *pairs[0], old_rest + new_rest):
        return UNRELATED
    if old_rest and new_rest:
        reworded = _may_be_reworded(diff, old_rest, new_rest)
        return _verdict("unsure", "may be a new value", was, now) if reworded else UNRELATED
    context = weight(diff.old.shared)
    rest = old_rest + new_rest
    if weight(rest) > context + 1 + 2 * diff.announces_change:
        return UNRELATED
    sure = are_rivals(*pairs[0]) or _fill_one_role(*pairs[0]) or diff.announces_change
    if not sure or any(_narrows(term) for term in rest) or pairs[0][0].clause.negated or not context:
        return _verdict("unsure", "may be a new value", was, now)
    return _verdict("conflicts", "same statement, different value", was, now)


def _is_loose_match(diff: Difference, old: Term, new: Term, rest: list[Term]) -> bool:
    """Whether two names or words only happen to occur on one topic."""
    context = weight(diff.old.shared)
    if are_rivals(old, new):
        return weight(rest) > context + old.name - 0.5 and bool(rest)
    loose = [term for term in diff.old.core + diff.new.core if term.generic and term.zone == "subject"]
    if (old.zone != new.zone and "only" not in diff.new.cues) or (context < 2 and (rest or loose)):
        return True
    return old.link != new.link and (bool(rest) or old.clause.strength != new.clause.strength)


def _fill_one_role(old: Term, new: Term) -> bool:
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


def _holds_many(diff: Difference, old: Term, new: Term) -> bool:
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
    return direct and (
        old.clause.verb in many or any(term.key in many and term.zone == "object" for term in diff.old.shared)
    )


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


def _narrows(term: Term) -> bool:
    """Whether a term that only one sentence has limits it to some cases."""
    if term.zone == "subject":
        return term.name or is_qualifier(term)
    return term.zone == "condition" or (term.link in ("in", "for", "on") and is_qualifier(term))


def _one_holds_the_other(diff: Difference) -> Relation | None:
    old, new = (_says_alone(side) for side in (diff.old, diff.new))
    if old and new:
        return None
    longer, shorter = (diff.old, diff.new) if old else (diff.new, diff.old)
    if (old or new) and not _is_restated(shorter, longer):
        return UNRELATED
    narrowing = [term for term in old + new if _narrows(term) and _binds(longer, shorter, term)]
    if doubt := disagreement(diff):
        if doubt.kind == "conflicts" and (narrowing or weight(longer.weighty) > weight(longer.shared)):
            return Relation("unsure", doubt.reason, doubt.differing)
        return doubt
    if "only" in diff.old.cues - diff.new.cues and any(term.zone != "aside" for term in new):
        return _verdict("unsure", "the stored fact says only, and this adds", [], new)
    if narrowing:
        return _verdict("unsure", "one is narrower than the other", narrowing, [])
    if any(_may_undo(term, longer) for term in (longer.alone if old or new else diff.old.alone + diff.new.alone)):
        return _verdict("unsure", "nearly the same wording", old, new)
    if new:
        return _verdict("refines", "says the same, and adds", [], new)
    if "only" in diff.new.cues - diff.old.cues:
        return Relation("refines", "says the same, and rules out others")
    return Relation("same", "the stored fact already says this" if old else "the same, in other words")


def _says_alone(side: Side) -> list[Term]:
    loose = [term for term in side.alone if term.generic and term.link and term.zone == "object"]
    counted = side.weighty + (loose if len({term.phrase for term in loose}) > 1 else [])
    return [term for term in side.alone if not term.generic or term in counted]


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


def _may_undo(term: Term, side: Side) -> bool:
    """Whether an added word may turn the statement round, or make it another one."""
    mates = [shared for shared in side.shared if shared.clause is term.clause]
    if term.name or term.value or 2 * len({mate.key for mate in mates}) <= len({shared.key for shared in side.shared}):
        return False
    foreign = not term.key.isascii() and not "\u3400" <= term.key[0] <= "\u9fff"  # it may be a negation
    only_the_verb = term.zone == "verb" and side.weighty == [term]
    return foreign or only_the_verb or (not term.link and (term.rejected or term.key in vocabulary().undoing))


def _other_words(diff: Difference) -> Relation | None:
    """Each sentence has words of its own, none of them a known value."""
    old, new = diff.old.weighty, diff.new.weighty
    context = weight(diff.old.shared)
    if not old and context >= 2 and _is_restated(diff.old, diff.new):
        return disagreement(diff) or _verdict(
            "extends", "same statement, with other details", _says_alone(diff.old), _says_alone(diff.new)
        )
    if diff.adds_another:
        return None
    replaces = diff.announces_change or ("only" in diff.new.cues and not _scopes(new) and diff.new.coverage >= 0.4)
    on_one_subject = any(term.zone == "subject" for term in diff.old.shared) or diff.old.coverage >= 0.5
    if replaces and on_one_subject and weight(old) <= context + 1 and not diff.old.subject + diff.new.subject:
        return _verdict("unsure", "may replace the stored fact", old, new)
    if old and new and _fill_one_slot(diff, old + new) and not _holds_many(diff, old[0], new[0]):
        return _verdict("unsure", "may be a new value", old, new)
    return None


def _fill_one_slot(diff: Difference, terms: list[Term]) -> bool:
    """Whether all that differs is what one subject "is", or is kept "in" or "as"."""
    first = terms[0]
    if {(term.zone, term.link, term.clause.verb, term.clause.negated) for term in terms} != {
        ("object", first.link, first.clause.verb, False)
    }:
        return False
    subject = [term for term in diff.old.shared if term.zone == "subject"]
    tied = first.link in ("as", "in", "on", "by", "with") or (first.clause.verb == "be" and weight(subject) >= 2)
    one_phrase = all(len({term.phrase for term in side.weighty}) == 1 for side in (diff.old, diff.new))
    return tied and one_phrase and weight(diff.old.shared) >= 2 and bool(subject) and len(terms) <= 6
