"""The consolidate mode: fold near-duplicates together, and list conflicts without settling them."""

from dataclasses import replace
from datetime import UTC, datetime

from finchmem.extractor.fields import Json, Memory, stamp
from finchmem.extractor.matching import Match, Pool, joined

_UNDATED = datetime.min.replace(tzinfo=UTC)


def consolidate(memories: list[Memory]) -> Json:
    """Every memory comes back, by itself or among the `merged_from` of another. The oldest of a group keeps its id."""
    pool = Pool()
    groups: list[list[Memory]] = []
    conflicts = []
    for memory in sorted(memories, key=lambda memory: memory.created_at or _UNDATED):
        matches = pool.matches(memory.text, memory.type)
        if matches and _may_fold(memory, matches[0]):
            pool.replace(matches[0].place, _fold(memory, matches[0]))
            groups[matches[0].place].append(memory)
        else:
            conflicts += [_conflict(memory, match) for match in matches if match.outcome == "conflict"]
            pool.add(memory)
            groups.append([memory])
    summary = {
        "total": len(memories),
        "kept": len(groups),
        "merged": len(memories) - len(groups),
        "conflicts": len(conflicts),
        "sensitive_redacted": sum(memory.sensitive for memory in memories),
    }
    return {"memories": list(map(_describe, pool.memories, groups)), "conflicts": conflicts, "summary": summary}


def _may_fold(memory: Memory, match: Match) -> bool:
    # Two different secrets look the same once they are redacted, and a short life must not spread to a lasting fact.
    alike = memory.type == match.memory.type and memory.ttl_days == match.memory.ttl_days
    sensitive = memory.sensitive or match.memory.sensitive
    return alike and not sensitive and match.outcome in ("duplicate", "refines", "merges")


def _fold(new: Memory, match: Match) -> Memory:
    old = match.memory
    texts = {"duplicate": old.text, "refines": new.text, "merges": joined(old.text, new.text, match.relation)}
    # A time to live counts from `created_at`, so there the later date is the one that loses nothing.
    pick = min if old.ttl_days is None else max
    return replace(
        old,
        text=texts[match.outcome],
        salience=max(old.salience, new.salience),
        created_at=pick(filter(None, (old.created_at, new.created_at)), default=None),
        last_used_at=max(filter(None, (old.last_used_at, new.last_used_at, new.created_at)), default=None),
        use_count=old.use_count + new.use_count,
    )


def _conflict(new: Memory, match: Match) -> Json:
    relation = match.relation
    return {
        "id": new.id,
        "with": match.memory.id,
        "differing_values": list(relation.differing),
        "reason": relation.reason,
    }


def _describe(memory: Memory, group: list[Memory]) -> Json:
    fields = {
        "id": memory.id,
        "text": memory.text,
        "type": memory.type,
        "salience": memory.salience,
        "created_at": memory.created_at and stamp(memory.created_at),
        "last_used_at": memory.last_used_at and stamp(memory.last_used_at),
        "use_count": memory.use_count,
        "ttl_days": memory.ttl_days,
        "sensitive": memory.sensitive or None,
        "merged_from": [{"id": part.id, "text": part.text} for part in group] if len(group) > 1 else None,
    }
    return {key: value for key, value in fields.items() if value is not None}
