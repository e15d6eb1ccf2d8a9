"""Whether a text says what the sentence behind it says."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from finchmem.capture import grounding_cues as cues
from finchmem.compare.agreement import rearrangement
from finchmem.compare.difference import Difference, are_rivals, is_qualifier, is_side, spell, weight
from finchmem.compare.statement import Clause, Statement, Term, parse
from finchmem.compare.vocabulary import vocabulary
from finchmem.text.sentences import split_sentences

Mentions = Callable[[str], bool]  # whether the session holds these words anywhere

_ON_TOPIC = 0.4  # the share of a text that its sentence has to hold
_WELL_COVERED = 0.7
_SOFT = ("hedge", "prefer", "optional", "may")


class Doubt(NamedTuple):
    """Why a text is not believed. One that is not `certain` is for the user to settle."""

    reason: str
    certain: bool


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def has(cue: str, text: str) -> bool:
    """Whether the text holds one of the phrases."""
    return bool(_pattern(cue).search(text.replace("’", "'")))


def statement_of(sentences: Sequence[str]) -> Statement:
    """Several sentences as the clauses of one."""
    return parse("; ".join(sentences).replace("*", ""))


def claim_of(text: str) -> Statement:
    """What a model's text claims, without "The user said that"."""
    return statement_of(split_sentences(_pattern(cues.FRAME).sub("", text).strip()))


def names_and_values(statement: Statement) -> list[Term]:
    """A capital does not show whether the first word is a name, so one that is a subject by itself is taken for one."""
    first, second = [*statement.terms, None, None][:2]
    acts_alone = first and second and first.zone == "subject" and second.phrase != first.phrase and not first.generic
    is_name = acts_alone and first and first.surface.istitle() and not first.surface.endswith(("s", "ing"))
    return [term for term in statement.terms if term.name or term.value or (term is first and is_name)]


def doubt_about(text: str, sentences: Sequence[str], mentions: Mentions, *, affirmed: bool) -> Doubt | None:
    """The gravest reason not to believe that `sentences` say `text`. An affirmed question counts as answered."""
    sentences = [_without_courtesy(sentence) for sentence in sentences]
    said = " ".join(sentences)
    diff = Difference(statement_of(sentences), claim_of(text))
    if not diff.new.terms:
        return Doubt("the text names nothing, so it does not stand alone", True)
    if not diff.new.shared or diff.new.coverage < _ON_TOPIC / 2:
        return Doubt("the quote is about something else", True)
    found = (
        None if affirmed else _undecided(diff, text, said),
        _values(diff),
        _names(diff, mentions),
        _negation(diff),
        None if affirmed else _strength(diff, text, said),
        _arrangement(diff),
        _undone(diff),
        _dropped_limits(diff, text, said),
        _added_words(diff),
    )
    return max(filter(None, found), key=lambda doubt: doubt.certain, default=None)


def doubt_about_forgetting(text: str, sentences: Sequence[str]) -> Doubt | None:
    """As `doubt_about`, where `text` is a memory that the sentences are said to take back."""
    said = " ".join(sentences)
    diff = Difference(statement_of(sentences), claim_of(text))
    if all(term.generic for term in diff.new.shared):
        return Doubt("the quote is about something else", True)
    takes_back = has(cues.FORGETS, said) or "now" in diff.old.cues or _negation(diff)
    if not takes_back or has(cues.HYPOTHETICAL, said) or _source_clause(diff).strength == "maybe":
        return Doubt("the quote does not take it back", True)
    return None


def _without_courtesy(sentence: str) -> str:
    """An order that is put as a question is still an order."""
    plain = _pattern(f"{cues.POLITE_ORDER}|{cues.TAG_QUESTION}").sub("", sentence)
    return sentence if plain == sentence else plain.rstrip("?")


def _source_clause(diff: Difference) -> Clause:
    """The clause that the text leans on most."""
    keys = {term.key for term in diff.new.terms if not is_side(term.clause)}
    return max(diff.old.statement.clauses, key=lambda clause: (len(clause.keys & keys), not is_side(clause)))


def _main_clause(diff: Difference) -> Clause:
    keys = _source_clause(diff).keys
    return max(diff.new.statement.clauses, key=lambda clause: (len(clause.keys & keys), not is_side(clause)))


def _undecided(diff: Difference, text: str, said: str) -> Doubt | None:
    if _main_clause(diff).strength == "maybe" or has(cues.HYPOTHETICAL, text):
        return None
    if said.rstrip().endswith(("?", "？")) or has(cues.ASKS, said):
        asked = len(diff.old.statement.clauses) == 1 or _source_clause(diff).strength == "maybe" or has(cues.ASKS, said)
        return Doubt("the quote's sentence is a question", asked)
    if _source_clause(diff).strength == "maybe" or has(cues.HYPOTHETICAL, said):
        return Doubt("the quote's sentence is only a possibility", True)
    if any(clause.strength == "maybe" for clause in diff.old.statement.clauses):
        return Doubt("the quote's sentence may be only a possibility", False)
    if has(cues.HEARSAY, said) and not has(cues.HEARSAY, text):
        return Doubt("the quote's sentence reports someone else's words", False)
    return None


def _values(diff: Difference) -> Doubt | None:
    if invented := [term for term in diff.new.alone if term.value and term.surface.lower() != "one"]:
        return Doubt(f"the quote's sentence does not say {_listed(invented)}", True)
    for said, claimed in diff.matched():
        if said.value and _belongs_elsewhere(diff, said, claimed):
            return Doubt(f"the quote's sentence says {said.surface} of something else", True)
    return None


def _belongs_elsewhere(diff: Difference, said: Term, claimed: Term) -> bool:
    """Whether the text took the wrong one of two values, as from "staging allows 100 and production 200"."""
    if any(term is not claimed and are_rivals(term, claimed) for term in diff.new.terms):
        return False
    rivals = [term for term in diff.old.alone if term.value and are_rivals(term, said)]
    terms = diff.old.terms
    for rival in rivals:
        first, second = sorted((terms.index(said), terms.index(rival)))
        own, other = (terms[:first], terms[first + 1 : second])[:: 1 if terms[first] is said else -1]
        marks = [[term for term in part if term.name or is_qualifier(term)] for part in (own, other)]
        if any(term in diff.old.alone for term in marks[0]) and any(term in diff.old.shared for term in marks[1]):
            return True
    return False


def _names(diff: Difference, mentions: Mentions) -> Doubt | None:
    for said, claimed in diff.opposed():
        if are_rivals(said, claimed) or (
            is_qualifier(claimed) and claimed.key in vocabulary().qualifiers.get(said.key, ())
        ):
            return Doubt(f"the quote's sentence says {said.surface}, not {claimed.surface}", True)
    opening = diff.new.terms[0]
    replaces_subject = opening.surface.istitle() and opening in diff.new.subject and bool(diff.old.subject)
    names = [term for term in diff.new.alone if term.name or (term is opening and replaces_subject)]
    if not names:
        return None
    unheard = [
        term for term in names if not mentions(term.surface) and (term.name or diff.old.subject[0].surface.istitle())
    ]
    replaced = any(term.name and term.zone == name.zone for term in diff.old.core for name in names)
    return Doubt(f"the quote's sentence does not name {_listed(unheard or names)}", bool(unheard) or replaced)


def _is_denied(term: Term) -> bool:
    return term.clause.negated != term.rejected and not (
        term.rejected and term.link == "versus" and term.clause.negated
    )


def _negation(diff: Difference) -> Doubt | None:
    shared = [term for term in diff.new.shared if term.key in diff.old.statement.keys]
    asserted = [term for term in shared if not is_side(term.clause)]
    focus = [term for term in asserted if term.zone != "subject" and not term.generic] or asserted or shared
    turned = [
        term
        for term in focus
        if all(_is_denied(said) != _is_denied(term) for said in diff.old.terms if said.key == term.key)
    ]
    if not turned:
        return None
    certain = len(turned) == len(focus) or any(term.name and term.link in ("", "versus") for term in turned)
    return Doubt(f"the text and the quote's sentence differ in negation: {_listed(turned)}", certain)


def _strength(diff: Difference, text: str, said: str) -> Doubt | None:
    source = _source_clause(diff)
    was, now = source.strength, _main_clause(diff).strength
    if was == "must" and (now in (*_SOFT, "maybe") or (has(cues.AVOIDS, text) and not has(cues.AVOIDS, said))):
        return Doubt(
            "the quote's sentence is a firm rule, and the text is weaker", has(cues.ABSOLUTE, said) or now != "prefer"
        )
    if was in _SOFT and now not in _SOFT and not (was == "may" and not now):
        return Doubt("the text is firmer than the quote's sentence", now == "must")
    if was != "must" and has(cues.ABSOLUTE, text) and not has(f"{cues.ABSOLUTE}|{cues.EVERY_CASE}", said):
        return Doubt("the text says always or never, and the quote's sentence does not", False)
    return None


def _arrangement(diff: Difference) -> Doubt | None:
    found = rearrangement(diff)
    return Doubt(f"against the quote's sentence: {found.reason}", found.kind == "conflicts") if found else None


def _undone(diff: Difference) -> Doubt | None:
    """A word such as "skip" or "broken" on one side alone may negate without a "not"."""
    touching = [pair for pair in pairwise(diff.old.terms) if any(term in diff.old.shared for term in pair)]
    alone = [*diff.new.core, *(term for term in diff.old.core if any(term in pair for pair in touching))]
    undoing = [term for term in alone if term.key in vocabulary().undoing and not term.link and not term.name]
    return Doubt(f"only one of the text and its sentence says {_listed(undoing)}", False) if undoing else None


def _dropped_limits(diff: Difference, text: str, said: str) -> Doubt | None:
    if has(cues.PASSING, said) and not has(cues.PASSING, text):
        return Doubt("the quote's sentence holds only for the moment", False)
    source = _source_clause(diff)
    if source.opener in ("if", "unless") and not any(map(is_side, diff.new.statement.clauses)):
        return Doubt("the quote is only the condition of its sentence", False)
    conditions = [clause for clause in diff.old.statement.clauses if clause.opener in ("if", "unless")]
    dropped = [
        term for term in diff.old.core if term.clause in conditions and not term.clause.keys & diff.new.statement.keys
    ]
    dropped += [
        term
        for term in diff.old.core
        if term.clause is source and is_qualifier(term) and term.link in ("in", "on", "for", "to")
    ]
    return Doubt(f"the text leaves out a limit of the quote's sentence: {_listed(dropped)}", False) if dropped else None


def _added_words(diff: Difference) -> Doubt | None:
    added = [term for term in diff.new.alone if not term.generic]
    covered = weight(diff.new.shared) / (weight(diff.new.shared) + weight(added))
    swapped = [
        claimed
        for said, claimed in diff.opposed()
        if not (said.generic or claimed.generic)
        and ((said.zone, said.link) == (claimed.zone, claimed.link) or diff.modify_one_word(said, claimed))
    ]
    if covered >= _WELL_COVERED or (weight(added) <= 1 and covered >= 0.5):
        added = list(dict.fromkeys(swapped))
    return Doubt(f"the quote's sentence does not say {_listed(added)}", covered < _ON_TOPIC) if added else None


def _listed(terms: Sequence[Term]) -> str:
    return ", ".join(spell(terms)[:4])
