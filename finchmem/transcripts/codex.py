"""Codex rollouts, legacy and paginated."""

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain
from pathlib import Path

from finchmem.text.plain import lazy_pattern
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.records import (
    Record,
    as_list,
    as_record,
    as_text,
    as_time,
    joined_text,
    parse_record,
    text_parts,
)
from finchmem.transcripts.session import Session, Turn

TREES = ("sessions", "archived_sessions")
_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted", "world_state")
_REVIEW_STARTS = ("entered_review_mode", "EnteredReviewMode")
_REVIEW_ENDS = ("exited_review_mode", "ExitedReviewMode", "turn_aborted")
_NOTE = "user_note:"
_SKILL_CALL = lazy_pattern(r"\[?\$(?:[a-z][\w-]*:)?([a-z][\w-]*)(?:\]\([^()\n]*\))?(?:\s+|\Z)")
_SKILL_BODY = lazy_pattern(r"<skill>\s*<name>(?:[\w-]+:)?([\w-]+)</name>")
_AUTOMATION = lazy_pattern(r"Automation: .*\nAutomation ID: ")  # how the app opens a scheduled prompt
_COPYING_TAKES = timedelta(seconds=2)


def recognises(record: Record) -> bool:
    return record.get("type") in _TYPES and "payload" in record


def is_subagent(meta: Record) -> bool:
    """Whether a `session_meta` payload opens a rollout whose prompts another agent wrote."""
    source = meta.get("source")
    return "subagent" in as_record(source) or "subagent" in (source, meta.get("thread_source"))


def read(records: Iterable[Record]) -> Iterator[Session]:
    session, rollout = Session("codex"), _Rollout()
    headers: list[Record] = []  # a fork's own, then those that it replays
    cwd = ""
    for record in records:
        kind, payload = record.get("type"), record.get("payload")
        if not isinstance(payload, dict):
            continue
        if kind == "event_msg":
            rollout.event(payload, record.get("timestamp"))
        elif kind == "response_item":
            rollout.item(payload, record.get("timestamp"))
            session.visit_for_tool(parse_record(as_text(payload.get("arguments"))), cwd)
        elif kind in ("session_meta", "turn_context"):
            cwd = as_text(payload.get("cwd")) or cwd
            session.visit(cwd)
            if kind == "session_meta" or not headers:
                headers.append(payload)
                session.started = session.started or as_time(record.get("timestamp"))
    meta = headers[0] if headers else {}
    session.id, session.cwd = as_text(meta.get("id")) or None, as_text(meta.get("cwd")) or None
    session.turns = _as_typed(rollout, meta)
    replayed = [header for header in headers if header.get("id") != meta.get("id")]
    if replayed:
        _date_copies_by_header(session, as_time(replayed[-1].get("timestamp")))
    if "history_base" not in meta:  # such a fork points into its parent, and copies nothing
        session.forked_from = as_text(meta.get("forked_from_id") or (replayed and replayed[0].get("id"))) or None
    yield session


def _as_typed(rollout: "_Rollout", meta: Record) -> list[Turn]:
    turns = []
    for turn in rollout.turns:
        if turn.role != "user":
            turns.append(turn)
        elif not is_subagent(meta) and (text := _without_skill(turn.text, rollout.skills)):
            turns.append(replace(turn, text=text, scripted=_is_headless(meta) or bool(_AUTOMATION.match(text))))
    return turns


def _is_headless(meta: Record) -> bool:
    """`codex exec`, or Codex as another program's MCP server."""
    return meta.get("source") in ("exec", "mcp") or meta.get("originator") == "codex_exec"


def _without_skill(text: str, skills: set[str]) -> str:
    """`$name` calls a skill, as `/name` does elsewhere. Before other words it may also be a variable's name."""
    call = _SKILL_CALL.match(text)
    return text[call.end() :] if call and (call[1] in skills or call.end() == len(text)) else text


def _date_copies_by_header(fork: Session, first_started: datetime | None) -> None:
    """A fork stamps the turns that it copies with its own start. The first session's start is nearer the truth."""
    if not (first_started and fork.started and fork.started.tzinfo):
        return
    for place, turn in enumerate(fork.turns):
        if not (turn.time and turn.time.tzinfo) or turn.time - fork.started > _COPYING_TAKES:
            break
        fork.turns[place] = replace(turn, time=first_started)


def parent_file(fork: Path, parent_id: str) -> Path | None:
    """The rollout that a fork was made from, in the same Codex home or beside it."""
    home = next((folder.parent for folder in fork.absolute().parents if folder.name in TREES), None)
    name = f"rollout-*-{glob.escape(os.path.basename(parent_id))}[._]*"
    found = chain(*((home / tree).rglob(name) for tree in TREES)) if home else fork.parent.glob(name)
    return next((path for path in found if path.name != fork.name), None)


def date_copies(fork: Session, parent: Session) -> None:
    """Give the turns that a fork copied the times at which they were said."""
    for place, (copy, original) in enumerate(zip(fork.turns, parent.turns, strict=False)):
        if (copy.role, copy.text) != (original.role, original.text):
            break
        fork.turns[place] = original


class _Rollout:
    """Prompts are written as model input, among injected context, and again as events. Events win where they exist."""

    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self.skills = {"remember"}  # finchmem's own, and those whose body Codex has sent
        self._starts: list[int] = []  # where each of Codex's turns begins, typed or not: a rollback counts them all
        self._has_events = False
        self._reviewing = False
        self._questions: set[str] = set()

    def event(self, payload: Record, stamp: object) -> None:
        if payload.get("type") == "item_completed":
            payload = as_record(payload.get("item"))
        kind = payload.get("type")
        if kind in ("user_message", "UserMessage"):
            self._prompt(payload, as_time(stamp))
        elif kind in ("agent_message", "AgentMessage"):
            self._reply(payload.get("message") or payload.get("content"), stamp)
        elif kind in _REVIEW_STARTS:
            self._trust_events()
            if not self._reviewing:
                self._starts.append(len(self.turns))
            self._reviewing = True
        elif kind in _REVIEW_ENDS:
            self._reviewing = False
        elif kind == "thread_rolled_back":
            self._roll_back(payload.get("num_turns"))

    def item(self, payload: Record, stamp: object) -> None:
        kind, role = payload.get("type"), payload.get("role")
        if role == "assistant":
            self._reply(payload.get("content"), stamp)
        elif role == "user":
            self.skills.update(
                found[1] for found in map(_SKILL_BODY.match, text_parts(payload.get("content"))) if found
            )
            if not self._has_events and (text := typed_text(_unlabelled_or_typed(payload))):
                self._starts.append(len(self.turns))
                self.turns.append(Turn("user", text, as_time(stamp)))
        elif kind == "function_call" and payload.get("name") == "request_user_input":
            self._questions.add(as_text(payload.get("call_id")))
        elif kind == "function_call_output" and as_text(payload.get("call_id")) in self._questions:
            self._answer(payload.get("output"), stamp)

    def _answer(self, output: object, stamp: object) -> None:
        if text := typed_text(_notes(output)):
            self.turns.append(Turn("user", text, as_time(stamp)))

    def _trust_events(self) -> None:
        if not self._has_events:
            # Only the last prompt read as input is about to be repeated, unless a reply has followed it.
            while self.turns and self.turns[-1].role == "user":
                self.turns.pop()
            self._starts = [start for start in self._starts if start < len(self.turns)]
            self._has_events = True

    def _prompt(self, payload: Record, time: datetime | None) -> None:
        self._trust_events()
        if self._reviewing or payload.get("kind") not in (None, "plain"):
            return
        self._starts.append(len(self.turns))
        if text := typed_text(payload.get("message") or payload.get("content")):
            self.turns.append(Turn("user", text, time))

    def _reply(self, content: object, stamp: object) -> None:
        text = visible_prose(content)
        repeated = self.turns and self.turns[-1].text == text and self.turns[-1].role == "assistant"
        if text and not repeated:
            self.turns.append(Turn("assistant", text, as_time(stamp)))

    def _roll_back(self, count: object) -> None:
        if isinstance(count, int) and count > 0 and self._starts:
            first = max(0, len(self._starts) - count)
            del self.turns[self._starts[first] :], self._starts[first:]


def _unlabelled_or_typed(message: Record) -> list[str]:
    """The parts of an input message that can be typed: by Codex's own labels, else by how they start."""
    content = message.get("content")
    labels = as_list(as_record(message.get("internal_chat_message_metadata_passthrough")).get("content_item_kinds"))
    if labels:
        content = [part for part, label in zip(as_list(content), labels, strict=False) if label == "user.text"]
        return text_parts(content)
    return [part for part in text_parts(content) if not part.lstrip().startswith(("<", "Warning:"))]


def _notes(output: object) -> list[str]:
    """What the human added to the choices that `request_user_input` offered."""
    result = as_record(output) or parse_record(joined_text(output))
    answers = (as_record(answer).get("answers") for answer in as_record(result.get("answers")).values())
    return [text.removeprefix(_NOTE) for each in answers for text in text_parts(each) if text.startswith(_NOTE)]
