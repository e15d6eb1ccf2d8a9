"""The forget mode: keep, compress or delete each memory."""

from collections import Counter
from datetime import datetime

from finchmem.extractor.decay import compress, judge
from finchmem.extractor.fields import Json, Memory

_STORED_SECRET = "stored secret: the text holds a sensitive value -> DELETE, overrides type floor"


def forget(memories: list[Memory], now: datetime) -> Json:
    """A verdict for each memory, in the order given."""
    verdicts = [_verdict(memory, now) for memory in memories]
    actions = Counter(verdict["action"] for verdict in verdicts)
    summary = {
        "total": len(verdicts),
        "keep": actions["KEEP"],
        "compress": actions["COMPRESS"],
        "delete": actions["DELETE"],
        "bytes_reclaimed_estimate": sum(map(_reclaimed, memories, verdicts)),
    }
    return {"memories": verdicts, "summary": summary}


def _verdict(memory: Memory, now: datetime) -> Json:
    verdict = judge(
        type=memory.type,
        salience=memory.salience,
        age_days=_days(memory.created_at or memory.last_used_at, now),
        idle_days=_days(memory.last_used_at or memory.created_at, now),
        uses=memory.use_count,
        ttl_days=memory.ttl_days,
    )
    action = "DELETE" if memory.sensitive else verdict.action
    reasons = [*verdict.reasons, _STORED_SECRET] if memory.sensitive else list(verdict.reasons)
    fields = {"id": memory.id, "type": memory.type, "action": action, "score": verdict.score, "reasons": reasons}
    return fields | ({"compressed_text": compress(memory.text)} if action == "COMPRESS" else {})


def _days(since: datetime | None, now: datetime) -> float:
    return (now - since).total_seconds() / 86400 if since else 0


def _reclaimed(memory: Memory, verdict: Json) -> int:
    return 0 if verdict["action"] == "KEEP" else memory.size - len(verdict.get("compressed_text", "").encode())
