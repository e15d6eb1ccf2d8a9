"""Facts that a later one may have overtaken: the same subject, in words too different to call a conflict."""

from datetime import date
from typing import Any

from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.sweep.checks.duplicates import related_pairs
from finchmem.sweep.evidence.suspects import suspect
from finchmem.sweep.finding import Finding
from finchmem.sweep.memory_text import is_history
from finchmem.sweep.written import History
from finchmem.text.plain import shorten
from finchmem.text.words import content_stems

_LATER_BY_DAYS = 14
_OLDEST, _NEWEST = 300, 2000  # how many facts are compared with how many
_SHARED_WORDS, _SHARED_PART = 3, 0.5  # of the shorter summary
_DESCRIBING = ("fact", "decision", "todo")  # a rule or a lesson is not undone by another beside it


def overtaken(store: Store) -> list[Finding]:
    state, kept = store.signature("fact"), store.cache.kept("later")
    if kept.get("state") != state:
        kept = {"state": state, "rows": _rows(store)}
        store.cache.keep("later", kept)
    return [suspect(path, line, reason, 0.3, subject) for path, line, reason, subject in kept["rows"]]


def _rows(store: Store) -> list[list[Any]]:
    history, files = History(store), {file.path: file for file in store.cache.files()}
    active = (fact for fact in store.cache.dated_facts() if fact.status == "active")
    facts = [fact for fact in active if fact.type in _DESCRIBING and not is_history(fact.path)]
    days = {fact.path: fact.written or history.day_of_file(files[fact.path]) for fact in facts}
    if not days or (max(days.values()) - min(days.values())).days < _LATER_BY_DAYS:
        return []
    judged = {frozenset((pair.one, pair.other)) for pair in related_pairs(store)}
    order = [fact.row for fact in sorted(facts, key=lambda fact: days[fact.path])]
    whole = store.cache.by_row({*order[:_OLDEST], *order[-_NEWEST:]})
    rows = []
    for old, new in _same_subject([whole[row] for row in order if row in whole], days):
        if frozenset((old.path, new.path)) not in judged:
            reason = f'{new.name}, of {days[new.path]}, is later and on the same subject: "{_summary(new)}"'
            rows.append([old.path, old.line, reason, f"{old.text} {new.key}"])
    return rows


def _same_subject(facts: list[Memory], days: dict[str, date]) -> list[tuple[Memory, Memory]]:
    from finchmem.compare.neighbours import Shortlist

    shortlist, pairs = Shortlist(), []
    for number, fact in list(enumerate(facts))[-_NEWEST:]:
        shortlist.add(number, _summary(fact))
    for old in facts[:_OLDEST]:
        for new in (facts[number] for number in shortlist.nearest(_summary(old), 3)):
            if new.space == old.space and (days[new.path] - days[old.path]).days >= _LATER_BY_DAYS and _alike(old, new):
                pairs.append((old, new))
                break
    return pairs


def _alike(old: Memory, new: Memory) -> bool:
    own, theirs = content_stems(_summary(old)), content_stems(_summary(new))
    return len(own & theirs) >= max(_SHARED_WORDS, _SHARED_PART * min(len(own), len(theirs)))


def _summary(fact: Memory) -> str:
    return shorten(fact.description or fact.text, 160)
