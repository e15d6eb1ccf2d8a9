"""Whether a memory may be served, and what is said about it when it is."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from finchmem.clock import day_of
from finchmem.recall.capsule import Hit, Rejection
from finchmem.recall.caveats import caveats, ended_lines
from finchmem.recall.excerpts import as_prose, excerpt
from finchmem.store.bookkeeping import PURGES, every_file, purge_key
from finchmem.store.formats.facts import records_in
from finchmem.store.memory import LESSON_LABELS, Memory
from finchmem.store.store import Store
from finchmem.text.plain import fold, one_line, one_or_many, shorten
from finchmem.text.words import words

_REWORDED = "reworded"  # stored as the user's, but its text is not its quote
_SOURCES = {
    _REWORDED: "reworded",
    "user": "the user said so",
    "user-inferred": "a model's wording",
    "user-affirmed": "the assistant's, agreed to",
    "assistant": "only the assistant said so",
}
_QUOTED = (_REWORDED, "user-inferred", "user-affirmed")  # another's wording keeps its quote beside it
_EXPIRED = "expired: the review of {} found it {}"
_ADDED_DATE = r" \(\d{4}-\d\d-\d\d\)"
_PART_CHARACTERS = 200
_QUOTE_CHARACTERS = 110
_SENTENCE_ENDS = tuple(".!?:…。！？：")


class Offer(NamedTuple):
    """A memory on its way into a capsule."""

    memory: Memory
    explanation: str


def vet(store: Store, offers: Sequence[Offer], checkout: Path | None) -> tuple[list[Offer], list[Rejection]]:
    """The offers that can be trusted, in their order, and the reason against each of the others."""
    reasons = {memory.path: reason for memory, _ in offers if (reason := objection(memory, store.today))}
    reasons |= _forgotten(store, [memory for memory, _ in offers if memory.path not in reasons])
    reasons |= _contradicted(store, [memory for memory, _ in offers if memory.path not in reasons], checkout)
    sound, rejected = [], []
    for offer, ended in zip(offers, ended_lines(store, [memory for memory, _ in offers]), strict=True):
        # A longer memory is served with a mark: its other lines may hold.
        is_over = ended and ended.certain and "\n" not in offer.memory.body
        stamped = _EXPIRED.format(ended.day, ended.verdict) if ended and is_over else None
        if reason := reasons.get(offer.memory.path) or stamped:
            rejected.append(Rejection(offer.memory.name, reason))
        else:
            sound.append(offer)
    return sound, rejected


def hits_for(store: Store, offers: Sequence[Offer], width: int, terms: Sequence[str] = ()) -> list[Hit]:
    """Each offer as a hit whose statement has at most `width` characters."""
    checks = caveats(store, [memory for memory, _ in offers])
    days = _days_of_undated(store, [memory for memory, _ in offers])
    return [
        Hit(
            name=memory.name,
            path=memory.path,
            text=_text(memory, width, terms),
            space=memory.space,
            evidence=_evidence(memory),
            age=_age(memory, store.today, days.get(memory.path)),
            needs_check=check,
            explanation=explanation,
            store="team" if memory.of_team or store.layout.team else "personal",
        )
        for (memory, explanation), check in zip(offers, checks, strict=True)
    ]


def _forgotten(store: Store, memories: Sequence[Memory]) -> dict[str, str]:
    """`git pull --rebase` can add a forgotten fact's file again. An id is never used twice, so it can be told."""
    own = [memory for memory in memories if "id" in memory.meta and not memory.of_team]
    retired = store.cache.retired_with_ids([str(fact.meta["id"]) for fact in own]) if own else []
    tombstones = "".join(text for _, text in every_file(store, PURGES)) if own else ""
    purged = [fact.path for fact in own if tombstones and purge_key(fact.meta["id"]) in tombstones]
    return dict.fromkeys(purged, "it was purged, and git has put its file back; to keep it, delete its `id` line") | {
        fact.path: f"it was forgotten, and git has put its file back; to keep it, delete {copy.path}"
        for copy in retired
        for fact in own
        if (fact.meta["id"], fact.text) == (copy.meta["id"], copy.text) and not copy.of_team
    }


def _contradicted(store: Store, memories: Sequence[Memory], checkout: Path | None) -> dict[str, str]:
    """A repository speaks only for its own space or its own flat store: a general fact may cite any other's file."""
    facts = [memory for memory in memories if memory.kind == "fact"]
    of_spaces = [fact for fact in facts if fact.space and checkout]
    of_store = [fact for fact in facts if not fact.space and not fact.of_team and store.layout.flat]
    of_team = [fact for fact in facts if fact.of_team]
    if not of_spaces and not of_store and not of_team:
        return {}
    from finchmem.store.spaces import current_space
    from finchmem.sweep.evidence.quick import contradictions
    from finchmem.sweep.places import checkout_of

    found: dict[str, str] = {}
    if of_spaces and checkout:
        here = fold(current_space(store, checkout).name or "")
        found |= contradictions(store, [fact for fact in of_spaces if fold(fact.space or "") == here], checkout)
    if of_team and store.layout.checkout:
        found |= contradictions(store, of_team, store.layout.checkout)
    if of_store and (project := checkout_of(store, checkout)):
        found |= contradictions(store, of_store, project)
    return {path: f"contradicted by the repository: {evidence}" for path, evidence in found.items()}


def objection(memory: Memory, today: date) -> str | None:
    """What its own file says against serving it."""
    if memory.status == "disputed":
        return "disputed"
    reviews = [record for record in records_in(memory, "Reviewed") if not record.settles]
    latest = max(reversed(reviews), key=lambda record: record.day, default=None)
    verdict = latest.detail.partition(",")[0] if latest else ""
    if latest and verdict in ("expired", "superseded"):
        return _EXPIRED.format(latest.day, verdict)
    days, age = memory.number("ttl_days"), _age(memory, today)
    if days and age is not None and age > days:
        return f"expired: it is {age} days old and was to last {days:g}"
    return None


def _days_of_undated(store: Store, memories: Sequence[Memory]) -> dict[str, date]:
    """Another tool's fact seldom says when it was written. Its file does; a page's says nothing of any one note."""
    undated = {memory.path for memory in memories if memory.kind == "fact" and not memory.written}
    if not undated:
        return {}
    from finchmem.sweep.written import last_written

    return last_written(store, undated)


def _age(memory: Memory, today: date, day_of_file: date | None = None) -> int | None:
    days = [memory.written or day_of_file, day_of(memory.meta.get("last_verified"))]
    days += [day_of(record.day) for record in records_in(memory, "Reviewed") if record.detail.startswith("still-true")]
    latest = max(filter(None, days), default=None)
    return max(0, (today - latest).days) if latest else None


def _evidence(memory: Memory) -> str:
    if memory.kind == "note":
        return "a note"
    source = str(memory.meta.get("source", ""))
    if source == "team":  # set by the reader. Nothing that a stranger wrote stands here, where finchmem speaks
        return "the team's"
    quote = str(memory.meta.get("quote", ""))
    if source == "user" and quote and not _is_quoted(memory.text, quote):
        source = _REWORDED
    quote = shorten(quote, _QUOTE_CHARACTERS) if source in _QUOTED else ""
    whose = _SOURCES.get(source, source and f"from {source}")
    parts = [whose, quote and f'from "{quote}"', str(memory.meta.get("evidence", ""))]
    return ", ".join(filter(None, parts)) or "no source"


def _is_quoted(text: str, quote: str) -> bool:
    """Whether each sentence stands in the quote word for word, apart from the dates that finchmem writes out."""
    said, own = (re.sub(_ADDED_DATE, "", part) for part in (quote, text))
    heard = f" {' '.join(words(said))} "
    if said.endswith("…") and " ".join(words(own)).startswith(heard.strip().rpartition(" ")[0]):
        return True  # a long quote is cut short
    return all(f" {' '.join(part)} " in heard for part in map(words, re.split(r"[.!?;] |[。\n]", own)) if part)


def wording(memory: Memory) -> str:
    """What a memory says, for telling repeats apart. A note's heading may be all that sets it apart."""
    return _with_summary(memory, as_prose(memory.text))


def _text(memory: Memory, width: int, terms: Sequence[str]) -> str:
    text = _with_summary(memory, excerpt(as_prose(memory.body), terms, width))
    for field, label in LESSON_LABELS.items():
        if value := memory.meta.get(field):
            text += f"\n{label}: {excerpt(str(value), (), _PART_CHARACTERS)}"
    paths = memory.meta.get("paths") or []
    globs = [str(glob) for glob in one_or_many(paths)]
    if not all(glob.rstrip("/*") in text for glob in globs):  # or a rule for some files would read as one for all
        text += f"\nFor files: {shorten(', '.join(globs), _PART_CHARACTERS)}"
    return text


def _with_summary(memory: Memory, text: str) -> str:
    """In a hand-written fact the description is often the claim, and the body only its detail."""
    summary = shorten(as_prose(memory.description), _PART_CHARACTERS)
    if fold(summary.rstrip("….。")) in fold(one_line(text)):
        return text
    if memory.kind == "fact":
        return f"{summary} {text}" if summary.endswith(_SENTENCE_ENDS) else f"{summary}. {text}"
    if summary.startswith(memory.path) and "/" not in memory.path:  # a title such as "USER.md - About you"
        return text
    return f"{summary.rstrip('.。:')}: {text}"
