"""The last check before two sentences are joined: no word that the parser passed over may be lost."""

from functools import cache
from typing import NamedTuple

from finchmem.compare import grammar, senses
from finchmem.compare.difference import Difference, Side, is_side
from finchmem.compare.relation import UNRELATED, Relation
from finchmem.compare.statement import Clause, Passed, Statement, Term
from finchmem.compare.vocabulary import entries, families, stem, vocabulary

_TURNING, _ADDING = -2, -1  # a contrast has the index of its table
_MOMENTS = ("date", "time", "weekday")

Sense = tuple[int, str]  # its table and its name


class Mark(NamedTuple):
    """A word that is no term, but has a sense."""

    table: int
    sense: str
    surface: str
    place: int  # how many terms come before it
    clause: Clause


def accounted_for(diff: Difference, found: Relation) -> Relation:
    """The verdict, or a more careful one where it would lose a small word or a tense."""
    if found.kind in ("distinct", "unsure"):
        return found
    if _differ_in_tense(diff):
        return Relation("unsure", "nearly the same statement, in another tense")
    old, new = _marks(diff.old), _marks(diff.new)
    if found.kind == "conflicts":
        partial = any(mark.sense == "some" for mark in new) and not diff.announces_change
        return Relation("unsure", found.reason, found.differing) if partial else found
    old_alone, new_alone = _lacking(old, new), _lacking(new, old)
    replaced, fuller = (new_alone, diff.old) if found.kind == "same" else (old_alone, diff.new)
    lost = [mark for mark in replaced if mark.table < 0 and found.kind != "extends"]
    turning = _turning(old_alone, diff.new) + _turning(new_alone, diff.old)
    contrasts = _contrasts(diff, old_alone, new_alone)
    if any(mark in turning for mark in lost) and len(fuller.weighty) > 1:
        return UNRELATED  # each says something of its own
    words = [mark.surface for mark in lost + turning + contrasts + _moved(diff, old, new)]
    words += _other_links(diff) + (_vague_nouns(diff) if found.kind != "extends" else [])
    if differing := tuple(dict.fromkeys(words)):
        return Relation("unsure", f"nearly the same wording: {', '.join(differing)}", differing)
    return found


def says_something(statement: Statement) -> bool:
    """Whether a sentence has a term, or else a word that may turn the one before it: "It is down"."""
    found = (_sense(passed, statement) for passed in statement.passed)
    return bool(statement.terms) or any(sense and sense[0] == _TURNING for sense in found)


@cache
def _senses() -> dict[str, Sense]:
    tables = enumerate((senses.TURNING, senses.ADDING, *senses.CONTRASTS), _TURNING)
    return {stem(word): (i, sense[0]) for i, table in tables for word, sense in entries(table, None)}


@cache
def _like_links() -> dict[str, frozenset[str]]:
    return families(senses.LIKE_LINKS)


def _marks(side: Side) -> list[Mark]:
    marks = [
        Mark(*sense, passed.token.surface, passed.place, passed.clause)
        for passed in side.statement.passed
        if (sense := _sense(passed, side.statement))
    ]
    for place, term in enumerate(side.terms):
        marks += [Mark(*sense, term.surface, place, term.clause) for sense in _hidden_senses(term)]
    openers = (clause for clause in side.statement.clauses if is_side(clause))
    return marks + [Mark(*_senses()[stem(clause.opener)], clause.opener, 0, clause) for clause in openers]


def _sense(passed: Passed, statement: Statement) -> Sense | None:
    word, surface = passed.token.word, passed.token.surface.lower()
    if word == "change":  # with no destination, the kind of change is all the news
        led = any(term.clause is passed.clause and term.link for term in statement.terms)
        return None if led else (_TURNING, stem(surface))
    if word == "not":  # in a clause with terms it is that clause's polarity
        return None if passed.clause.keys else (_TURNING, word)
    sense = _senses().get(stem(surface) if word in ("also", "already") else stem(word))
    return sense if sense and _tells(passed, statement) else None


def _hidden_senses(term: Term) -> list[Sense]:
    """What a value or a vague term says beyond its key: "every morning", "at least"."""
    if term.value:
        found = (_senses().get(stem(word)) for word in term.surface.lower().split())
        return [sense for sense in found if sense and sense[0] >= 0]
    sense = _senses().get(term.key) if term.generic else None
    return [sense] if sense and (sense[0] != _TURNING or term.key not in vocabulary().light_verbs) else []


def _tells(passed: Passed, statement: Statement) -> bool:
    """Whether the word has its listed sense here: "old" has none in "30 days old", nor "under" in "under src/"."""
    word, before, after = passed.token.word, passed.before, passed.after
    if word in ("old", "long"):
        return not before.value
    if word in ("on", "in"):
        return passed.token.surface.isascii() and (after.word in ("", ",", "and", "now") or _is_link(after.word))
    if word == "by":
        return after.value is not None and after.value.dimension in _MOMENTS
    if word == "before":
        return after.value is not None
    if word in ("over", "under"):
        return after.value is not None or not after.word or _is_link(after.word) or before.word == "be"
    if word in ("earlier", "later"):
        return len({term.later for term in statement.terms if term.clause is passed.clause} - {None}) < 2
    if stem(word) in vocabulary().light_verbs:
        return before.word not in grammar.DETERMINERS
    if word == "from":
        return passed.clause.verb != "change"
    return True


def _is_link(word: str) -> bool:
    return word in grammar.PREPOSITIONS or word in ("before", "after")


def _lacking(marks: list[Mark], others: list[Mark]) -> list[Mark]:
    held = {mark.sense for mark in others}
    return [mark for mark in marks if mark.sense not in held]


def _turning(marks: list[Mark], other: Side) -> list[Mark]:
    """Those that change the shared claim. One in a further clause is only more detail."""
    return [mark for mark in marks if mark.table == _TURNING and _is_shared(mark.clause, other)]


def _is_shared(clause: Clause, other: Side) -> bool:
    return 2 * len(clause.keys & other.statement.keys) >= min(len(clause.keys), len(other.statement.keys) + 1)


def _contrasts(diff: Difference, old: list[Mark], new: list[Mark]) -> list[Mark]:
    old = [mark for mark in old if mark.table >= 0 and _is_shared(mark.clause, diff.new)]
    new = [mark for mark in new if mark.table >= 0 and _is_shared(mark.clause, diff.old)]
    return [mark for was in old for now in new if was.table == now.table for mark in (was, now)]


def _moved(diff: Difference, old: list[Mark], new: list[Mark]) -> list[Mark]:
    """Marks that trade places among the same terms: "A is up and B is down", "only A may B"."""
    if [term.key for term in diff.old.terms] != [term.key for term in diff.new.terms]:
        return []
    was, now = ([mark.sense for mark in marks] for marks in (old, new))
    if was != now:
        return new if sorted(was) == sorted(now) else []
    return [b for a, b in zip(old, new, strict=True) if a.sense == "only" and (a.place == 0) != (b.place == 0)]


def _other_links(diff: Difference) -> list[str]:
    """Prepositions that tie one term to one verb in two ways: "written by Ana", "written for Ana"."""
    return [
        f"{term.link} {term.surface}"
        for old, new in diff.matched()
        if old.link != new.link
        and old.clause.verb == new.clause.verb
        and all(_is_link(term.link) and term.surface.isascii() for term in (old, new))
        and new.link not in _like_links().get(old.link, ())
        for term in (old, new)
    ]


def _vague_nouns(diff: Difference) -> list[str]:
    """Generic nouns that are all there is to tell two things apart: "delete the branch", "delete the repo"."""
    old, new = ([term for term in side.core if _is_vague_noun(term)] for side in (diff.old, diff.new))
    if old and new and (old[0].zone, old[0].link) == (new[0].zone, new[0].link):
        return [old[0].surface, new[0].surface]
    if any(term.value for term in diff.new.terms):  # the noun only names what is measured
        return []
    heads = ((term, side.neighbours(term)) for side, terms in ((diff.old, old), (diff.new, new)) for term in terms)
    return [
        term.surface
        for term, (before, after) in heads
        if before and not (before.name or before.generic or after or term.link) and term.zone == "object"
    ]


def _is_vague_noun(term: Term) -> bool:
    return term.generic and term.key in vocabulary().generic and term.key != "limit" and term.surface.isascii()


def _differ_in_tense(diff: Difference) -> bool:
    for old, new in diff.matched_clauses():
        tenses = {_tense(diff.old, old), _tense(diff.new, new)}
        dated = any(term.value and term.value.dimension in _MOMENTS for term in diff.new.terms)
        if len(tenses) == 2 and "" not in tenses and not is_side(old) and ("past" in tenses or not dated):
            return not diff.announces_change
    return False


def _tense(side: Side, clause: Clause) -> str:
    """Past, present, future or pending; none where it may be any, as in "we chose" and "we have used"."""
    words = {passed.token.surface.lower() for passed in side.statement.passed if passed.clause is clause}
    if clause.verb in vocabulary().deciding or (clause.past and words & {"has", "have", "'ve"}):
        return ""
    if words & {"will", "'ll", "won't"}:
        return "" if clause.negated else "future"
    if "being" in words or ("would" in words and not clause.strengths):
        return "pending"
    if words & {"was", "were", "had", "did"}:
        return "past"
    if clause.past:
        return "" if clause.verb in ("set", "put") or "run" in words or clause.strengths else "past"
    return "present"
