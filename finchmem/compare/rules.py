"""The verdict on two sentences. The rules that keep facts apart come first, since joining two facts loses one."""

from finchmem.compare.accounting import accounted_for
from finchmem.compare.agreement import reversed_terms
from finchmem.compare.containment import one_holds_the_other
from finchmem.compare.difference import Difference, Side, are_rivals, verdict, weight
from finchmem.compare.relation import UNRELATED, Kind, Relation
from finchmem.compare.replacement import fill_one_role, holds_many, other_value
from finchmem.compare.statement import Statement, Term
from finchmem.compare.vocabulary import vocabulary

_SCOPE_LINKS = ("for", "during", "of", "about", "against")


def judge(stored: Statement, new: Statement) -> Relation:
    """How one sentence stands to another."""
    if not stored.terms and stored.stems == new.stems:
        return Relation("same", "the same wording")
    if not stored.keys & new.keys:
        return _nothing_shared(stored, new)
    diff = Difference(stored, new)
    same_subject = any(term.zone == "subject" for term in diff.old.shared) and not diff.old.subject + diff.new.subject
    if max(diff.old.coverage, diff.new.coverage) < 0.3 and not (same_subject and len(stored.terms + new.terms) < 10):
        return UNRELATED
    rules = (_other_qualifier, _reversal, _other_subject, other_value, one_holds_the_other, _other_words)
    return accounted_for(diff, next((found for rule in rules if (found := rule(diff))), UNRELATED))


def _nothing_shared(stored: Statement, new: Statement) -> Relation:
    """Short sentences may share only a verb that says nothing: "I use Vim", "I use Emacs"."""
    if not (0 < len(stored.terms) <= 2 and 0 < len(new.terms) <= 3) or "person" in stored.cues ^ new.cues:
        return UNRELATED
    diff = Difference(stored, new)
    if any(term.zone != "object" for term in (*stored.terms, *new.terms)) and not diff.announces_change:
        return UNRELATED
    alike = any(are_rivals(was, now) or fill_one_role(was, now) for was, now in diff.opposed())
    alike = alike or (diff.announces_change and stored.terms[-1].link == "in" and new.clauses[0].verb == "change")
    return (alike and other_value(diff)) or UNRELATED


def _other_qualifier(diff: Difference) -> Relation | None:
    for old, new in diff.opposed():
        if new.key in vocabulary().qualifiers.get(old.key, ()):
            if not (_is_complement(diff.old, old) and _is_complement(diff.new, new) and are_rivals(old, new)):
                return verdict("distinct", "about something else", [old], [new])
        elif _is_label(diff.old, old) and _is_label(diff.new, new) and diff.modify_one_word(old, new):
            return verdict("distinct", "about something else", [old], [new])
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
    plain = term.clause.verb in vocabulary().light_verbs or term.clause.verb in ("be", "change")
    acted_on = not (term.link or plain) and before is not side.terms[0]  # "restart worker 2", not "use node 20"
    labelled = before is not None and before.key in vocabulary().labels
    return (labelled and (many or acted_on or term.link in ("for", "of"))) or (many and not after)


def _reversal(diff: Difference) -> Relation | None:
    turned = reversed_terms(diff)
    if not turned:
        return None
    old_rest, new_rest = ([term for term in side.weighty if not _is_choice(term)] for side in (diff.old, diff.new))
    if diff.old.subject and diff.new.subject and old_rest and new_rest:
        return None
    context = [term for term in diff.old.shared if all(term.key != old.key for old, _ in turned)]
    if _scopes(old_rest) and _scopes(new_rest) and (not weight(context) or not diff.announces_change):
        return verdict("distinct", "about something else", old_rest, new_rest)
    if not weight(context) and (new_rest or not diff.announces_change) and _differ_widely(diff, old_rest, new_rest):
        return UNRELATED
    if min(weight(old_rest), weight(new_rest)) > weight(diff.old.shared):
        return UNRELATED
    if weight(old_rest) > 2 + weight(context) or (weight(new_rest) > 3 + weight(context) and old_rest):
        return UNRELATED
    doubtful = (old_rest and new_rest) or (_scopes(old_rest + new_rest) and not diff.announces_change)
    kind: Kind = "unsure" if doubtful else "conflicts"
    was = [old for old, _ in turned if not old.rejected] or [old for old, _ in turned]
    now = [new for _, new in turned if not new.rejected] or [term for term in diff.new.weighty if _is_choice(term)]
    return verdict(kind, "one turns down what the other chooses", was, now)


def _differ_widely(diff: Difference, old_rest: list[Term], new_rest: list[Term]) -> bool:
    if diff.announces_change:
        return bool(diff.old.subject) or weight(old_rest) > 2 or (bool(old_rest) and weight(new_rest) > 2)
    return bool(old_rest or new_rest) and len(reversed_terms(diff)) < 2


def _is_choice(term: Term) -> bool:
    return term.key in vocabulary().rivals or (term.name and term.zone == "object" and term.link not in ("in", "of"))


def _scopes(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term.zone != "verb" and (term.link or term.zone != "object")]


def _other_subject(diff: Difference) -> Relation | None:
    old, new = diff.old.subject, diff.new.subject
    if old and new:
        if _is_sole_role(diff) and old == diff.old.weighty and new == diff.new.weighty:
            return verdict("unsure", "same role, different holder", old, new)
        if all(term.value for term in old + new):
            return None
        return verdict("distinct", "about something else", old, new)
    for was, now in diff.opposed():
        rival_subjects = was.zone == now.zone == "subject" and not was.value and are_rivals(was, now)
        if rival_subjects and any(term.value for term in diff.new.core):
            return verdict("distinct", "about something else", [was], [now])
        if _marks_scope(diff.old, was) and _marks_scope(diff.new, now) and _stand_alike(diff, was, now):
            return verdict("distinct", "about something else", [was], [now])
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


def _other_words(diff: Difference) -> Relation | None:
    """Each sentence has words of its own, none of them a known value."""
    old, new = diff.old.weighty, diff.new.weighty
    context = weight(diff.old.shared)
    if diff.adds_another:
        return None
    replaces = diff.announces_change or ("only" in diff.new.cues and not _scopes(new) and diff.new.coverage >= 0.4)
    other_subject = diff.old.subject or (diff.new.subject and diff.old.coverage < 0.6)
    if replaces and _on_one_subject(diff) and weight(old) <= context + 1 and not other_subject:
        return verdict("unsure", "may replace the stored fact", old, new)
    if old and new and _fill_one_slot(diff, old + new) and not holds_many(diff, old[0], new[0]):
        return verdict("unsure", "may be a new value", old, new)
    return None


def _on_one_subject(diff: Difference) -> bool:
    """Whether the sentences share a subject or most of their words, and not just a word in passing."""
    telling = weight(term for term in diff.old.shared if not term.generic)
    if not telling or weight(diff.new.weighty) > 2 * weight(diff.old.shared) + 1:
        return False
    old, new = ({term.key for term in side.shared if term.zone == "subject"} for side in (diff.old, diff.new))
    return bool(old & new) or (diff.old.coverage >= 0.5 and diff.new.coverage >= (0.3 if telling > 1 else 0.4))


def _fill_one_slot(diff: Difference, terms: list[Term]) -> bool:
    """Whether all that differs is what one subject "is", or is kept "in" or "as"."""
    first = terms[0]
    places = {(term.zone, term.link, term.clause.verb, term.clause.negated) for term in terms}
    if places != {("object", first.link, first.clause.verb, False)}:
        return False
    subject = [term for term in diff.old.shared if term.zone == "subject"]
    tied = first.link in ("as", "in", "on", "by", "with") or (first.clause.verb == "be" and weight(subject) >= 2)
    one_phrase = all(len({term.phrase for term in side.weighty}) == 1 for side in (diff.old, diff.new))
    return tied and one_phrase and weight(diff.old.shared) >= 1.5 and bool(subject) and len(terms) <= 6
