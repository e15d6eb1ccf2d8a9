"""Narrowing facts and proposals down: one filter for `list`, `forget`, `review` and the browser."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from finchmem.clock import day_of
from finchmem.errors import UsageError
from finchmem.store.memory import Memory
from finchmem.store.spaces import means_general, named_space
from finchmem.store.store import Store
from finchmem.text.plain import fold
from finchmem.text.words import stem

if TYPE_CHECKING:
    from finchmem.store.proposal import Proposal

_DAYS_IN = {"": 1, "d": 1, "w": 7, "m": 30, "y": 365}


class Filter(NamedTuple):
    """What is given must all hold."""

    search: str | None = None
    type: str | None = None
    space: str | None = None
    general: bool = False
    tag: str | None = None
    source: str | None = None
    origin: str | None = None  # any part of it
    older_than: str | None = None  # such as 90, 6w, 3m, 1y or a date; what has no date is never older

    @property
    def narrows(self) -> bool:
        return any(value and str(value).strip() for value in self)


class _Traits(NamedTuple):
    wording: str
    type: str
    space: str | None
    tags: Iterable[str]
    source: str
    origin: str
    day: date | None


def matching_facts(store: Store, facts: Iterable[Memory], wanted: Filter) -> list[Memory]:
    if not wanted.narrows:
        return list(facts)
    passes = _test_for(store, wanted)
    return [fact for fact in facts if passes(_of_fact(fact))]


def matching_proposals(store: Store, proposals: Iterable[Proposal], wanted: Filter) -> list[Proposal]:
    if not wanted.narrows:
        return list(proposals)
    passes = _test_for(store, wanted)
    return [proposal for proposal in proposals if passes(_of_proposal(proposal))]


def holding(texts: Sequence[str], search: str | None) -> Sequence[int]:
    """The places of the folded texts that pass a search. It runs for each key that is typed into one."""
    places: Sequence[int] = range(len(texts))
    for finds in map(_finder, fold(search or "").split()):
        places = [place for place in places if finds(texts[place])]
    return places


def wording_of(fact: Memory) -> str:
    """What a search looks at."""
    return "\n".join([fact.name, fact.description, fact.body, *fact.tags])


def _of_fact(fact: Memory) -> _Traits:
    source, origin = str(fact.meta.get("source", "")), _origin_in(fact.meta)
    return _Traits(wording_of(fact), fact.type, fact.space, fact.tags, source, origin, fact.written)


def _of_proposal(proposal: Proposal) -> _Traits:
    meta = proposal.meta
    tags = [str(tag) for tag in meta["tags"]] if isinstance(meta.get("tags"), list | tuple) else []
    wording = "\n".join([proposal.name, proposal.text, proposal.old, *tags])
    day = day_of(proposal.said_on or meta.get("created"))
    return _Traits(wording, proposal.type, proposal.space, tags, proposal.source, _origin_in(meta), day)


def _origin_in(meta: Mapping[str, object]) -> str:
    """An imported file is also known by its full path, which is what a shell makes of `~`."""
    file = str(meta.get("imported_from", ""))
    return "\n".join([str(meta.get("origin", "")), file, os.path.expanduser(file)])


def _test_for(store: Store, wanted: Filter) -> Callable[[_Traits], bool]:
    if wanted.space and wanted.general:
        raise UsageError("--space and --general do not go together. Give one of them.")
    general = means_general(store, wanted.space) if wanted.space else wanted.general
    space = "" if general else fold(named_space(store, wanted.space).name or "") if wanted.space else None
    before = cutoff(wanted.older_than, store.today) if wanted.older_than else None
    finders = [_finder(term) for term in fold(wanted.search or "").split()]

    def passes(traits: _Traits) -> bool:
        return (
            wanted.type in (None, traits.type)
            and space in (None, fold(traits.space or ""))
            and (not wanted.tag or fold(wanted.tag) in map(fold, traits.tags))
            and (not wanted.source or fold(wanted.source) == fold(traits.source))
            and fold(wanted.origin or "") in fold(traits.origin)
            and (not before or bool(traits.day and traits.day < before))
            and all(finds(fold(traits.wording)) for finds in finders)
        )

    return passes


def _finder(term: str) -> Callable[[str], bool]:
    """A term finds the words that start with it, and its other forms. So `npm` does not find `pnpm`."""
    if not term[0].isalnum() or term[0] > "\u0dff":  # a flag or a path, or a script without spaces
        return lambda text: term in text
    root = stem(term)
    start = root[:-1] if len(root) > 2 and term.startswith(root[:-1]) else term
    candidates = re.compile(rf"{re.escape(start)}(?<![0-9a-z\u00c0-\u052f]{re.escape(start)})[^\W_]*")
    spaced = f" {term}"

    def finds(text: str) -> bool:
        if start not in text or spaced in text:  # this settles most texts, and is much quicker
            return start in text
        return any(text.startswith(term, word.start()) or stem(word[0]) == root for word in candidates.finditer(text))

    return finds


def cutoff(age: str, today: date) -> date:
    spelled = re.fullmatch(r"(\d{1,5}) ?(|d|days?|w|weeks?|m|months?|y|years?)", age.strip().lower())
    if spelled:
        return today - timedelta(min(int(spelled[1]) * _DAYS_IN[spelled[2][:1]], today.toordinal() - 1))
    if day := day_of(age):
        return day
    raise UsageError(f"--older-than is {age!r}. Write days such as 90, or 6w, 3m, 1y, or a date.", "bad_date")
