"""Codex rollouts, legacy and paginated."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from finchmem.transcripts.fields import Record, as_list, as_record, as_text, as_time, joined_text, text_parts
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.records import parse_record
from finchmem.transcripts.session import Session, Turn

_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted", "world_state")
_REVIEW_STARTS = ("entered_review_mode", "EnteredReviewMode")
_REVIEW_ENDS = ("exited_review_mode", "ExitedReviewMode", "turn_aborted")
_NOTE = "user_note:"


def recognises(record: Record) -> bool:
    return record.get("type") in _TYPES and "payload" in record


def is_subagent(meta: Record) -> bool:
    """Whether a `session_meta` payload opens a rollout whose prompts another agent wrote."""
    source = meta.get("source")
    return "subagent" in as_record(source) or "subagent" in (source, meta.get("thread_source"))


def read(records: Iterable[Record]) -> Iterator[Session]:
    rollout = _Rollout()
    meta: Record = {}
    for record in records:
        kind, payload = record.get("type"), record.get("payload")
        if not isinstance(payload, dict):
            continue
        if kind == "event_msg":
            rollout.event(payload, record.get("timestamp"))
        elif kind == "response_item":
            rollout.item(payload, record.get("timestamp"))
        elif kind in ("session_meta", "turn_context") and not meta:  # a fork replays its parent's header later
            meta = payload
    session = Session("codex", rollout.turns, as_text(meta.get("id")) or None, as_text(meta.get("cwd")) or None)
    if is_subagent(meta):
        session.turns = [turn for turn in session.turns if turn.role != "user"]
    elif meta.get("source") == "exec":
        session.warnings.append("This is a `codex exec` run: a script may have written its prompts.")
    yield session


class _Rollout:
    """Prompts are written as model input, among injected context, and again as events. Events win where they exist."""

    def __init__(self) -> None:
        self.turns: list[Turn] = []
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
