"""The extract mode: a verdict on every sentence of a conversation."""

from collections import Counter
from dataclasses import asdict, replace
from datetime import datetime

from finchmem.capture.kinds import classify
from finchmem.capture.salience import WORTH_KEEPING, score
from finchmem.extractor.fields import Json, Memory, Message, memory_id, stamp
from finchmem.extractor.matching import DUPLICATE_FROM, REFINES_FROM, RELATED_FROM, Match, Pool, joined
from finchmem.extractor.screen import is_asked_to_remember, why_ephemeral
from finchmem.text.secrets import REDACTED
from finchmem.text.sentences import split_sentences

_SENSITIVE = "sensitive: holds a secret or private text, which is never stored"


def extract(messages: list[Message], roles: list[str], existing: list[Memory], now: datetime) -> Json:
    """Each sentence is compared with `existing` as the verdicts before it would leave them."""
    pool = Pool()
    for memory in existing:
        pool.add(memory)
    candidates = []
    for index, message in enumerate(messages):
        for sentence in _sentences(message.text):
            candidate = {
                "id": memory_id(sentence),
                "text": sentence,
                "type": "fact",
                "salience": 0.0,
                "salience_breakdown": {},
                "evidence": {"message_index": index, "role": message.role, "quote": sentence},
                "operation": "SKIP",
            }
            candidates.append(candidate | _judge(sentence, message.role, roles, pool, now))
    return {"candidates": candidates, "summary": _summary(candidates)}


def _sentences(text: str) -> list[str]:
    found = split_sentences(text)
    # The further lines of a redacted block are not further statements.
    return [s for i, s in enumerate(found) if not (s == REDACTED and i and found[i - 1].endswith(REDACTED))]


def _judge(sentence: str, role: str, roles: list[str], pool: Pool, now: datetime) -> Json:
    if role not in roles:
        return {"reason": f"not a memory source: '{role}' turn (memory_roles = {', '.join(roles)})"}
    if REDACTED in sentence:
        return {"reason": _SENSITIVE}
    kind = classify(sentence)
    if fleeting := why_ephemeral(sentence, kind):
        return {"reason": f"ephemeral: {fleeting}"}
    asked = is_asked_to_remember(sentence)
    parts = asdict(score(sentence, kind, asked))
    value = parts.pop("value")
    scored = {
        "type": kind,
        "salience": value,
        "salience_breakdown": parts | ({"explicit_request": True} if asked else {}),
    }
    if value < WORTH_KEEPING:
        return scored | {"reason": f"low value: salience {value:.3f} < {WORTH_KEEPING}"}
    operation, reason, links = _place(Memory(memory_id(sentence), sentence, kind, value), pool)
    reason += "; explicitly asked to remember" if asked else ""
    return scored | {"operation": operation, "reason": reason, "created_at": stamp(now)} | links


def _place(new: Memory, pool: Pool) -> tuple[str, str, Json]:
    """The operation, its reason and the fields that name its target. The pool takes the change."""
    matches = pool.matches(new.text, new.type)
    if not matches or matches[0].outcome in ("unsure", "apart"):
        pool.add(new)
        unsure = {"review_with": matches[0].memory.id} if matches and matches[0].outcome == "unsure" else {}
        return "ADD", f"new durable {new.type} ({_why_new(new, matches)})", unsure
    match = matches[0]
    target = match.memory.id
    links: Json = {"target_id": target}
    if match.outcome == "duplicate":
        return "SKIP", f"duplicate of {target} ({_why_duplicate(match)})", links
    text = joined(match.memory.text, new.text, match.relation) if match.outcome == "merges" else new.text
    pool.replace(match.place, replace(match.memory, text=text))
    if match.outcome == "conflict":
        conflict = {"with": target, "differing_values": list(match.relation.differing)}
        return "UPDATE", f"conflicts with {target}: {_why_conflict(match)}", links | {"conflict": conflict}
    if match.outcome == "refines":
        return "UPDATE", f"refines {target} ({_band(match, REFINES_FROM, DUPLICATE_FROM)})", links
    return "MERGE", f"related to {target} ({_band(match, RELATED_FROM, REFINES_FROM)})", links | {"merged_text": text}


def _why_new(new: Memory, matches: list[Match]) -> str:
    if matches and matches[0].outcome == "unsure":
        return f"may or may not replace {matches[0].memory.id}, so both are kept: {matches[0].relation.reason}"
    best = max(matches, key=lambda match: match.similarity, default=None)
    if best is None or best.similarity < RELATED_FROM:
        return f"best existing similarity {best.similarity if best else 0:.2f} < {RELATED_FROM}"
    apart = best.relation.reason if best.relation.kind == "distinct" else f"a {best.memory.type}, not a {new.type}"
    return f"similarity {best.similarity:.2f} to {best.memory.id}, kept apart: {apart}"


def _why_duplicate(match: Match) -> str:
    if match.similarity >= DUPLICATE_FROM:
        return f"similarity {match.similarity:.2f} >= {DUPLICATE_FROM}"
    return f"similarity {match.similarity:.2f}, but it says nothing new"


def _why_conflict(match: Match) -> str:
    values = ", ".join(match.relation.differing)
    cause = f"same statement, different value(s) {values}" if values else match.relation.reason
    return f"{cause} -- newer statement supersedes, review the change"


def _band(match: Match, low: float, high: float) -> str:
    band = f" in [{low}, {high})" if match.similarity < high else ", but it adds something"
    return f"similarity {match.similarity:.2f}{band}, same type"


def _summary(candidates: list[Json]) -> Json:
    operations = Counter(candidate["operation"] for candidate in candidates)
    return {
        "candidates": len(candidates),
        "added": operations["ADD"],
        "updated": operations["UPDATE"],
        "merged": operations["MERGE"],
        "skipped": operations["SKIP"],
        "conflicts": sum("conflict" in candidate for candidate in candidates),
        "sensitive_blocked": sum(candidate["reason"] == _SENSITIVE for candidate in candidates),
    }
