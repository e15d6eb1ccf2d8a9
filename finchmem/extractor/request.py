"""One JSON request in, one JSON object out."""

import json
from datetime import UTC, datetime
from typing import Any

from finchmem.errors import FinchmemError, InputError, UsageError
from finchmem.extractor.consolidating import consolidate
from finchmem.extractor.extracting import extract
from finchmem.extractor.fields import Json, Memory, read_memories, read_messages, read_roles, read_time, stamp
from finchmem.extractor.forgetting import forget
from finchmem.text.encoding import decode

SKILL = "memory-extractor"
PROTOCOL_VERSION = "0.3.0"
MAX_REQUEST_BYTES = 8 * 2**20
FALLBACK_NOW = datetime(2026, 1, 1, tzinfo=UTC)  # never the clock: the same request gives the same bytes

MODES = ("extract", "consolidate", "forget")


def respond(raw: bytes, now: datetime | None = None) -> tuple[str, int]:
    """The text for stdout, without a final line break, and the exit status. The request's own `now` beats `now`."""
    mode = None
    try:
        request = _parse(raw)
        mode = _mode(request)
        outcome: Json = {"data": _run(mode, request, now)}
        status = 0
    except FinchmemError as error:
        outcome = {"error": {"code": error.code, "message": error.message}}
        status = error.exit_status
    reply = {"ok": status == 0, "skill": SKILL, "version": PROTOCOL_VERSION, "mode": mode, **outcome}
    return json.dumps(reply, ensure_ascii=False, indent=2), status


def _parse(raw: bytes) -> Json:
    if len(raw) > MAX_REQUEST_BYTES:
        raise InputError(f"The request is over {MAX_REQUEST_BYTES >> 20} MiB. Send it in parts.", "input_too_large")
    try:
        request: Any = json.loads(decode(raw)[0])
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"The request is not JSON{where}. Send one object on stdin.", "invalid_json") from None
    if not isinstance(request, dict):
        raise UsageError('The request is not an object. Send one, such as {"mode": "extract", ...}.', "invalid_input")
    return request


def _mode(request: Json) -> str:
    mode = request.get("mode", "extract")
    if mode not in MODES:
        raise UsageError("The mode is not known. Use extract, consolidate or forget.", "unknown_mode")
    return str(mode)


def _run(mode: str, request: Json, option: datetime | None) -> Json:
    extracting = mode == "extract"
    memories = read_memories(request, "existing_memories" if extracting else "memories", required=not extracting)
    now, source = _reference_time(request, option, memories)
    clock = {"now": stamp(now), "now_source": source}
    if extracting:
        data = extract(read_messages(request), read_roles(request), memories, now)
        return data | clock | {"existing_count": len(memories)}
    return (forget(memories, now) if mode == "forget" else consolidate(memories)) | clock


def _reference_time(request: Json, option: datetime | None, memories: list[Memory]) -> tuple[datetime, str]:
    if given := read_time(request.get("now"), "now"):
        return given, "input"
    if option and (chosen := read_time(option.isoformat(), "--now")):
        return chosen, "option"
    times = [time for memory in memories for time in (memory.created_at, memory.last_used_at) if time]
    return (max(times), "memories") if times else (FALLBACK_NOW, "fallback")
