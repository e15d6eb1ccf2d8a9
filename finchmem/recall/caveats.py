"""What speaks against a memory besides its own status: a correction that waits, a stamp on one line, a passed date."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from finchmem.store.memory import Memory
from finchmem.store.state import INBOX
from finchmem.store.store import Store
from finchmem.text.plain import lines_of

_REPLACING = ("revise", "supersede", "retire", "fold")  # the actions by which a stored wording stops being served


class Ended(NamedTuple):
    """A review that found a line expired or superseded."""

    day: str
    verdict: str
    certain: bool  # False where the line may have moved since


def caveats(store: Store, memories: Sequence[Memory]) -> list[str | None]:
    """For each memory, the weightiest reason not to take it on trust."""
    if not memories:
        return []
    found = zip(
        _corrections(store, memories), ended_lines(store, memories), _passed_dates(store, memories), strict=True
    )
    rivalled = _rivalled(store, memories)
    return [
        rivalled.get(memory.path)
        or waiting
        or (f"the review of {ended.day} found a line here {ended.verdict}" if ended else passed)
        for memory, (waiting, ended, passed) in zip(memories, found, strict=True)
    ]


def _rivalled(store: Store, memories: Sequence[Memory]) -> dict[str, str]:
    """Neither side is withheld: a file in a stranger's repository must not be able to silence the user's rule."""
    if not store.layout.checkout:
        return {}
    from finchmem.remember.team import rivals

    whose = {True: "the team's fact", False: "the personal fact"}
    return {
        path: f"it contradicts {whose[other.of_team]} {other.name}; `finchmem review` asks the user"
        for path, (other, *_) in rivals(store, memories).items()
    }


def _corrections(store: Store, memories: Sequence[Memory]) -> list[str | None]:
    """Nobody has approved the new wording, so it is not given. The inbox is read as JSON: a prompt is waiting."""
    listed = INBOX.read(store).get("proposals")
    by_path: dict[str, list[dict[str, Any]]] = {}
    for proposal in listed if isinstance(listed, list) else ():
        if isinstance(proposal, dict) and _corrects(proposal):
            by_path.setdefault(str(proposal.get("path")), []).append(proposal)

    def of(memory: Memory) -> str | None:
        for proposal in by_path.get(memory.path, ()):
            if memory.kind == "fact" and str(proposal.get("old", "")) in f"{memory.description}\n{memory.body}":
                what = "its removal" if proposal["op"] == "DELETE" else "a conflicting correction"
                return f"{what} waits as proposal {proposal.get('n')}"
        return None

    return list(map(of, memories))


def _corrects(proposal: dict[str, Any]) -> bool:
    """An added detail, a tidier wording or a question about disuse leaves the stored fact true."""
    if proposal.get("op") not in ("UPDATE", "DELETE", "ASK"):
        return False
    by_evidence = proposal.get("maker") == "sweep" and proposal["op"] == "UPDATE" and proposal.get("action") == "revise"
    is_removal = proposal["op"] == "DELETE" and proposal.get("action") == "retire"
    return by_evidence or is_removal or bool(proposal.get("conflict") and _replaces(proposal))


def _replaces(proposal: dict[str, Any]) -> bool:
    return proposal.get("action") in _REPLACING or "replace" in (proposal.get("choices") or ())


def ended_lines(store: Store, memories: Sequence[Memory]) -> list[Ended | None]:
    """For each memory, the review that ended one of its lines."""
    paths = {memory.path for memory in memories if memory.kind == "note" or memory.meta.get("_records")}
    ended = {path: _ended_in(store, path) for path in sorted(paths)}
    return [next(filter(None, map(ended.get(memory.path, {}).get, _lines(memory))), None) for memory in memories]


def _ended_in(store: Store, path: str) -> dict[int, Ended]:
    from finchmem.sweep.file_commitments import ENDING, commitments_by_file, line_key

    found = commitments_by_file(store, store.cache.files_at([path])).get(path)
    reviews = sorted(found.reviews, key=lambda review: review.day) if found else []
    latest = {review.settles[0]: review for review in reviews if review.settles}
    over = {key: review for key, review in latest.items() if review.detail in ENDING}
    if not found or not over:
        return {}
    lines = list(enumerate(lines_of(store.read(path)), 1))
    keys = [(number, line_key(str(number)), False) for number, _ in lines]  # older stamps name a line by its number
    keys += [(number, line_key(line), True) for number, line in lines]
    keys += [(commitment.line, commitment.key, True) for commitment in found.commitments]
    return {number: Ended(over[key].day, over[key].detail, sure) for number, key, sure in keys if key in over}


def _lines(memory: Memory) -> range:
    return range(memory.line, memory.line + memory.body.count("\n") + 1)


def _passed_dates(store: Store, memories: Sequence[Memory]) -> list[str | None]:
    """The earliest of each memory's open commitments that has passed."""
    from finchmem.sweep.checks.overdue import overdue_dates, unsettled_commitments

    of_facts = overdue_dates(store, memories)
    pages = {memory.path for memory in memories if memory.kind == "note"}
    on_page = {path: unsettled_commitments(store, path) for path in sorted(pages)}

    def of_note(note: Memory) -> str | None:
        days = (commitment.due for commitment in on_page[note.path] if commitment.line in _lines(note))
        return min((day for day in days if day and day < str(store.today)), default=None)

    days = (of_facts.get(memory.path) if memory.kind == "fact" else of_note(memory) for memory in memories)
    return [f"its date, {day}, has passed" if day else None for day in days]
