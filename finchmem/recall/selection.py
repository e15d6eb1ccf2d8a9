"""From ranked matches, and the facts linked with them, to the few that a capsule holds."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from finchmem.recall.capsule import Capsule, Rejection, Room
from finchmem.recall.repeats import SaidSoFar
from finchmem.recall.scoring import Scored
from finchmem.recall.serving import Offer, hits_for, vet, wording
from finchmem.store.cache.queries import Cache, Spaces
from finchmem.store.formats.facts import stem_of
from finchmem.store.memory import Memory
from finchmem.store.store import Store
from finchmem.text.links import wiki_names
from finchmem.text.plain import fold

_LINK_SHARE = 0.5  # of a hit's score, for the facts linked with it
_LINKED_HITS = 3
_WIDEST, _NARROWEST = 900, 160  # characters of one memory

_MAX_LINKS = 10
_MAX_LINKING = 200


def select(
    store: Store,
    matches: Sequence[Scored],
    spaces: Spaces,
    limit: int,
    exclude: Callable[[Memory], bool] | None,
    checkout: Path | None,
) -> tuple[list[Offer], list[Rejection]]:
    """The best that can be trusted, with the facts linked to them, and the rejected ones that ranked among them."""

    def best(ranked: Sequence[Scored]) -> tuple[list[Offer], list[Rejection]]:
        said, chosen, rejected = SaidSoFar(), list[Offer](), list[Rejection]()
        start = 0
        while start < len(ranked) and len(chosen) < limit:
            batch = ranked[start : start + limit - len(chosen)]
            start += len(batch)
            offers = []
            for match in batch:
                if exclude and exclude(match.memory):
                    said.add(wording(match.memory))  # the agent has it, so a copy of it is no news
                else:
                    offers.append(Offer(match.memory, match.explanation))
            sound, refused = vet(store, offers, checkout)
            chosen += [offer for offer in sound if said.add(wording(offer.memory))]
            rejected += refused
        return chosen, rejected

    chosen, rejected = best(matches)
    linked = _with_links(store, matches, [offer.memory for offer in chosen[:_LINKED_HITS]], spaces)
    return best(linked) if linked else (chosen, rejected)


def _with_links(store: Store, matches: Sequence[Scored], hits: list[Memory], spaces: Spaces) -> list[Scored] | None:
    """The matches ranked anew with the neighbours of these hits; None if that changes nothing."""
    ranked = {(match.memory.path, match.memory.line): match for match in matches}
    changed = False
    for hit, fact in neighbours(store.cache, hits, spaces):
        share = _LINK_SHARE * ranked[hit.path, hit.line].score
        known = ranked.get((fact.path, fact.line))
        if not known or known.score < share:
            ranked[fact.path, fact.line] = Scored(fact, share, 0, f"score {share:.1f}: linked with {hit.name}")
            changed = True
    return sorted(ranked.values(), key=lambda match: -match.score) if changed else None


def pack(
    store: Store, offers: Sequence[Offer], rejected: list[Rejection], terms: Sequence[str], budget: int
) -> tuple[Capsule, list[Memory]]:
    """A capsule of at most `budget` tokens, and the memories that it serves."""
    hits = hits_for(store, offers, max(_NARROWEST, min(_WIDEST, budget)), terms)
    room = Room(budget)
    room.reserve(Capsule([], []))
    fits = [room.take(hit) for hit in hits]
    used = [hit for hit, fit in zip(hits, fits, strict=True) if fit]
    over = [Rejection(hit.name, "over budget") for hit, fit in zip(hits, fits, strict=True) if not fit]
    served = [offer.memory for offer, fit in zip(offers, fits, strict=True) if fit]
    return room.with_rejections(Capsule(used, rejected + over)), served


def neighbours(cache: Cache, memories: Sequence[Memory], spaces: Spaces) -> Iterator[tuple[Memory, Memory]]:
    """Pairs of a memory and a fact that is linked with it."""
    linking = _linking(cache, {name for memory in memories for name in _names(memory)}, spaces)
    for memory in memories:
        names = _names(memory)
        inward = [fact for fact, links in linking if names & links][:_MAX_LINKS]
        yield from ((memory, fact) for fact in _linked(cache, memory, spaces) + inward if fact.path != memory.path)


def _names(memory: Memory) -> set[str]:
    return {fold(memory.name), fold(stem_of(memory.path))} if memory.kind == "fact" else set()


def _linked(cache: Cache, memory: Memory, spaces: Spaces) -> list[Memory]:
    return [fact for name in wiki_names(memory.body)[:_MAX_LINKS] for fact in cache.facts_linked_as(name, spaces)]


def _linking(cache: Cache, names: set[str], spaces: Spaces) -> list[tuple[Memory, set[str]]]:
    """The facts that may link to one of these names, with their links. The search index omits most links."""
    if not names:
        return []
    facts = cache.facts_that_may_link(names, spaces, _MAX_LINKING)
    return [(fact, set(map(fold, wiki_names(fact.body)))) for fact in facts]
