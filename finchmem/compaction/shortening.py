"""Shortening a conversation to a token budget: the recent messages whole, the older ones as a summary."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from finchmem.capture.rules.privacy import without_private
from finchmem.compaction.summary import summarise_extractively
from finchmem.text.secrets import redact
from finchmem.text.words import estimate_tokens
from finchmem.transcripts import markers, tags
from finchmem.transcripts.injected import well_formed
from finchmem.transcripts.messages import turns_of
from finchmem.transcripts.records import Record, as_text, joined_text, records_in
from finchmem.transcripts.session import Turn

Summariser = Callable[[list[Turn], int], str | None]

MESSAGE_TOKENS = 4  # what a message costs beyond its content
MEDIA_TOKENS = 1000  # for an image, a sound or a binary file, whose encoded length says little
SUMMARY_SHARE = 0.4  # of the budget that the system messages leave
MAX_SUMMARY_SHARE_TOKENS = 4000

_INTRODUCTION = "Earlier in this conversation:"
_ACKNOWLEDGEMENT = {"role": "assistant", "content": "Noted."}  # keeps the roles alternating
_MEDIA_TYPES = ("image", "image_url", "input_image", "input_audio", "file", "input_file", "base64")
_STRUCTURE_KEYS = ("role", "type", "id", "tool_call_id", "tool_use_id", "call_id", "signature", "cache_control")
_OWN_TAG = re.compile(f"<(?=/?{markers.SUMMARY_TAG})")


@dataclass(frozen=True, slots=True)
class Compacted:
    messages: list[Record]
    tokens_before: int
    tokens_after: int
    folded: int = 0  # how many messages the summary replaces
    warnings: list[str] = field(default_factory=list)


def compact(messages: list[Record], budget: int, summarise: Summariser | None = None) -> Compacted:
    """Fit OpenAI or Anthropic messages into `budget` tokens, or come as close as whole messages allow.

    `summarise` gets the older turns, redacted, and the tokens that it may use. Where it gives nothing or
    too much, the summary is extractive.
    """
    costs = [message_tokens(message) for message in messages]
    before = sum(costs)
    if before <= budget:
        return Compacted(list(messages), before, before)
    cut = _choose_cut(messages, costs, budget)
    system = [message for message in messages[:cut] if _is_system(message)]
    older = [message for message in messages[:cut] if not _is_system(message)]
    recent = messages[cut:]
    kept = sum(map(message_tokens, system)) + sum(costs[cut:])
    warnings: list[str] = []
    bridge = _bridge(older, recent[0], budget - kept, summarise, warnings) if older else []
    after = kept + sum(map(message_tokens, bridge))
    if after >= before:
        return Compacted(list(messages), before, before, 0, [_over_budget(before, budget)])
    if after > budget:
        warnings.append(_over_budget(after, budget))
    return Compacted([*system, *bridge, *recent], before, after, len(older), warnings)


def message_tokens(message: Record) -> int:
    """An estimate of what a model reads in one message: its text, tool calls, results and media."""
    total = MESSAGE_TOKENS
    unread: list[object] = [message]
    while unread:
        value = unread.pop()
        if isinstance(value, dict) and value.get("type") in _MEDIA_TYPES and not value.keys() & {"content", "path"}:
            total += MEDIA_TOKENS
        elif isinstance(value, dict):
            unread += [item for key, item in value.items() if key not in _STRUCTURE_KEYS]
        elif isinstance(value, list):
            unread += value
        elif value is not None:
            total += estimate_tokens(str(value))
    return total


def _over_budget(tokens: int, budget: int) -> str:
    return (
        f"Still about {tokens} tokens, over the budget of {budget}: "
        "the system messages and the latest exchange are kept whole."
    )


def _is_system(message: Record) -> bool:
    return message.get("role") in ("system", "developer")


def _choose_cut(messages: list[Record], costs: list[int], budget: int) -> int:
    """Where the recent part starts: at a user's message if one fits, else between two steps of the last turn."""
    foldable = [0 if _is_system(message) else cost for message, cost in zip(messages, costs, strict=True)]
    room = budget - (sum(costs) - sum(foldable))
    tail = list(accumulate(reversed(foldable)))[::-1]
    cuts = _safe_cuts(messages)
    prompts = [cut for cut in cuts if messages[cut].get("role") == "user"]
    frame = message_tokens(_summary_message("")) + message_tokens(_ACKNOWLEDGEMENT)
    ample = room - frame - min(int(room * SUMMARY_SHARE), MAX_SUMMARY_SHARE_TOKENS)
    for choices, limit in ((prompts, ample), (prompts[-1:], room - 2 * frame), (cuts, ample), (prompts[-1:], room)):
        if (fitting := next((cut for cut in choices if tail[cut] <= limit), None)) is not None:
            return fitting
    if not cuts:
        return 0
    # Where nothing fits, the request that is being answered matters more than a few tokens.
    is_hopeless = tail[cuts[-1]] + frame > room
    return prompts[-1] if is_hopeless and prompts and tail[prompts[-1]] <= 2 * tail[cuts[-1]] else cuts[-1]


def _safe_cuts(messages: list[Record]) -> list[int]:
    """The positions before which a cut parts no tool call from its result."""
    latest_call: dict[str, int] = {}
    needs = []  # for each message, the earliest one that must stay if it does
    for position, message in enumerate(messages):
        calls, results = _tool_ids(message)
        earliest = min((latest_call.get(name, position - 1) for name in results), default=position)
        # In OpenAI's Responses API a call is an item of its own, tied to the reasoning or message before it.
        needs.append(earliest if "role" in message else min(earliest, position - 1))
        latest_call |= dict.fromkeys(calls, position)
    reach = list(accumulate(reversed(needs), min))[::-1]
    return [
        position
        for position, message in enumerate(messages)
        if reach[position] >= position
        and not _is_system(message)
        and not (position and messages[position - 1].get("type") == "reasoning")
    ]


def _tool_ids(message: Record) -> tuple[list[str], list[str]]:
    """The ids of the calls that a message makes, and of those that it answers."""
    blocks = records_in(message.get("content"))
    calls = [call.get("id") for call in records_in(message.get("tool_calls"))]
    calls += [block.get("id") for block in blocks if as_text(block.get("type")).endswith("tool_use")]
    results = [block.get("tool_use_id") for block in blocks if block.get("type") == "tool_result"]
    if message.get("role") in ("tool", "function"):
        results.append(message.get("tool_call_id"))
    elif "call_id" in message:
        (results if as_text(message.get("type")).endswith("_output") else calls).append(message["call_id"])
    return [name for name in map(as_text, calls) if name], list(map(as_text, results))


def _bridge(
    older: list[Record], following: Record, room: int, summarise: Summariser | None, warnings: list[str]
) -> list[Record]:
    """The messages that stand in for the older ones."""
    joint = [dict(_ACKNOWLEDGEMENT)] if following.get("role") == "user" else []
    allowance = room - sum(map(message_tokens, [_summary_message(""), *joint]))
    if joint and allowance <= 0 <= room:
        warnings.append("The budget leaves no room for a summary, so the older messages were dropped.")
        return []
    if allowance < 0:
        # The budget is lost already, and that is no reason to lose the thread too.
        allowance = min(sum(map(message_tokens, older)) // 10, MAX_SUMMARY_SHARE_TOKENS // 10)
    return [_summary_message(_summary(older, allowance, summarise, warnings)), *joint]


def _summary(older: list[Record], allowance: int, summarise: Summariser | None, warnings: list[str]) -> str:
    earlier = "\n".join(filter(None, map(_summary_in, older)))
    turns = [Turn(turn.role, _safe(turn.text), turn.time) for message in older for turn in turns_of(message)]
    turns = [turn for turn in turns if turn.text]
    if summarise:
        written = _safe(summarise([Turn("assistant", earlier), *turns] if earlier else turns, allowance) or "")
        if written and estimate_tokens(written) <= allowance:
            return written
        fault = "was too long" if written else "is missing"
        warnings.append(f"The model's summary {fault}, so this one is extractive.")
    summary = _safe(summarise_extractively(earlier, turns, allowance))
    while estimate_tokens(summary) > allowance:  # redaction can lengthen a line
        summary = summary.rpartition("\n")[0]
    if not summary:
        warnings.append("The summary is empty: no sentence of the older messages fits the budget.")
    return summary


def _safe(text: str) -> str:
    """Without secrets and private spans, and unable to close the summary's own tag."""
    return _OWN_TAG.sub("‹", redact(without_private(well_formed(text)))).strip()


def _summary_message(summary: str) -> Record:
    # Both APIs let a conversation open with a user message. The tag keeps every reader from taking it as typed.
    tag = markers.SUMMARY_TAG
    return {"role": "user", "content": f"<{tag}>\n{_INTRODUCTION}\n{summary}\n</{tag}>"}


def _summary_in(message: Record) -> str:
    text = joined_text(message.get("content")) if message.get("role") == "user" else ""
    if not text.startswith(f"<{markers.SUMMARY_TAG}>"):
        return ""
    return _safe(tags.inside(text, markers.SUMMARY_TAG).removeprefix(_INTRODUCTION))
