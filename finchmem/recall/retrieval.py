"""From a query to a capsule: rank every memory that may answer it, then select."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from finchmem.errors import FinchmemError, UsageError
from finchmem.recall.capsule import Capsule
from finchmem.recall.matching import Census, overlaps, shortlist, take_census
from finchmem.recall.query import (
    identifiers_in,
    paths_of,
    phrases_of,
    terms_of,
    typed_part,
    widened,
    with_inflections,
    with_other_words,
)
from finchmem.recall.scoring import CLEAR, NEARLY_CLEAR, Scored, clear_ones, marked_down, score, with_path
from finchmem.store.memory import Memory
from finchmem.store.state import IRRELEVANT
from finchmem.store.store import Store

DEFAULT_BUDGET = 1200

if TYPE_CHECKING:
    from finchmem.recall.semantic import Meanings

# How many memories are looked at closely, and how many matches SQLite scores to find them.
_STRICT_POOL, _STRICT_EFFORT = 25, 1000
_POOL, _EFFORT = 80, 10_000
_NEAREST = 20


def recall(
    store: Store,
    query: str,
    *,
    spaces: Sequence[str | None] | None,
    limit: int = 5,
    strict: bool = False,
    budget: int = DEFAULT_BUDGET,
    exclude: Callable[[Memory], bool] | None = None,
    checkout: Path | None = None,
    download: bool = True,
) -> Capsule:
    """The best memories for a query, from these spaces and general memory; `spaces=None` means every space.

    `budget` is in tokens. `checkout` is the repository of the spaces, which may contradict a fact.
    `download=False` keeps the `semantic` extra from the network and from long work.
    """
    if limit < 1 or budget < 1:
        raise UsageError("The limit and the budget must be at least 1. Raise them.")
    if not store.layout.exists:
        return Capsule([], [])
    matches, terms, warnings = rank(store, query, spaces, limit, strict, download, checkout)
    near = []
    if strict:
        near = [match.memory for match in matches if NEARLY_CLEAR <= match.relevance < CLEAR][:limit]
        matches = clear_ones(matches)
    capsule, served = Capsule([], []), list[Memory]()
    if matches:  # most prompts have none, and then load nothing more
        from finchmem.recall.selection import pack, select

        offers, rejected = select(store, matches, spaces, limit, exclude, checkout)
        capsule, served = pack(store, offers, rejected, terms, budget)
    weak = [memory for memory in near if not (exclude and exclude(memory))]
    if served or weak:
        from finchmem.store.bookkeeping import note_use

        note_use(store, served, weak)
    return capsule._replace(warnings=warnings)


class Ranking(NamedTuple):
    matches: list[Scored]
    terms: list[str]
    warnings: list[str]


def rank(
    store: Store,
    query: str,
    spaces: Sequence[str | None] | None,
    limit: int,
    strict: bool,
    download: bool,
    checkout: Path | None = None,
) -> Ranking:
    query = typed_part(query)
    terms = with_inflections(store.cache, query, terms_of(query))
    terms = with_other_words([term for term in terms if term.weight]) if strict else widened(store.cache, terms)
    if not terms:
        return Ranking([], [], [])
    census = take_census(store.cache, terms)
    pool, effort = (_STRICT_POOL, _STRICT_EFFORT) if strict else (_POOL, _EFFORT)
    memories = shortlist(store.cache, census, spaces, pool + 2 * limit, effort, strict)
    meanings, warnings = _meanings(store, query, census, spaces, download) if store.config.semantic else (None, [])
    if meanings:
        memories += meanings.nearest(store, _NEAREST + limit)
    about_paths = _about_paths(store, paths_of(query), spaces, checkout)
    memories += [memory for memory, _ in about_paths.values()]
    current = {(memory.path, memory.line): memory for memory in memories if not _has_left(store, memory)}
    matches = []
    for overlap in overlaps(list(current.values()), census, phrases_of(query, terms), identifiers_in(query)):
        closeness = meanings.of(overlap.memory) if meanings else None
        role = store.layout.role(overlap.memory.path)
        match = score(overlap, census, closeness, role, prefer_space=spaces is not None)
        named = about_paths.get((overlap.memory.path, overlap.memory.line))
        matches.append(with_path(match, named[1]) if named else match)
    if matches and os.path.exists(IRRELEVANT.path(store)):
        from finchmem.recall.feedback import Feedback

        feedback = Feedback(store)
        matches = [marked_down(match, feedback.factor(match.memory)) for match in matches]
    matches.sort(key=lambda match: -match.score)
    return Ranking(matches, [term.word for term in terms if term.share == 1], warnings)


def _about_paths(
    store: Store, paths: list[str], spaces: Sequence[str | None] | None, checkout: Path | None
) -> dict[tuple[str, int], tuple[Memory, str]]:
    """By place, each memory that an edit of these paths would bring, with its pattern. `*.py` alone says too little."""
    if not paths:
        return {}
    from finchmem.recall.actions import Action, matching_action

    space = next(filter(None, spaces or ()), None)
    found = matching_action(store, Action(files=paths), checkout or store.root, lambda: space)
    exact = (match for match in found if not match.cue.shown.lstrip("*/").startswith(".") or "*" not in match.cue.shown)
    return {(memory.path, memory.line): (memory, cue.shown) for memory, cue in exact}


def _has_left(store: Store, memory: Memory) -> bool:
    if not memory.meta.get("_logged"):  # spares most prompts the import of the page parsers
        return False
    from finchmem.store.formats.notes import is_expired_entry

    return is_expired_entry(memory, store.today, store.policy.log_days)


def _meanings(
    store: Store, query: str, census: Census, spaces: Sequence[str | None] | None, download: bool
) -> tuple["Meanings | None", list[str]]:
    try:
        from finchmem.recall.semantic import compare

        return compare(store, query, census, spaces, download), []
    except ImportError:
        cause = "The semantic extra is missing. Install `finchmem[semantic]`."
    except FinchmemError as error:
        cause = error.message
    return None, [f"Ranked by words alone. {cause}"]
