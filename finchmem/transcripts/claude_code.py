"""Claude Code's session logs."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from finchmem.transcripts.branches import Branches
from finchmem.transcripts.fields import Record, as_record, as_text, as_time, joined_text, records_in
from finchmem.transcripts.injected import feedback_in, own_answers, typed_text, visible_prose, without_command
from finchmem.transcripts.session import Session, Turn

_OTHER_TYPES = ("summary", "file-history-snapshot", "queue-operation")
_QUEUE_MEMORY = 32  # queued messages that are still compared with later records


def recognises(record: Record) -> bool:
    kind = record.get("type")
    if kind in ("user", "assistant") and "message" in record:
        return True
    return kind in _OTHER_TYPES or (isinstance(kind, str) and "sessionId" in record and "content" not in record)


def read(records: Iterable[Record]) -> Iterator[Session]:
    session, log = Session("claude-code"), _Log()
    for record in records:
        if session.cwd is None:
            session.id = as_text(record.get("sessionId")) or session.id
            session.cwd = as_text(record.get("cwd")) or None
        if not (record.get("isSidechain") or record.get("teamName")):
            log.take(record)
    session.turns = log.tree.live_turns()
    yield session


@dataclass(slots=True, eq=False)
class _Queued:
    """A message sent while the agent worked. It counts at once, and gives way if a fuller record of it follows."""

    raw: str
    text: str
    place: int | None
    state: str = "enqueue"


class _Log:
    def __init__(self) -> None:
        self.tree = Branches()
        self._queue: deque[_Queued] = deque(maxlen=_QUEUE_MEMORY)
        self._prompts: set[str] = set()
        self._last_aside = ""

    def take(self, record: Record) -> None:
        tree, kind, uuid = self.tree, record.get("type"), record.get("uuid")
        copied = tree.node_of(uuid) is not None  # a fork writes the earlier records again
        parent = tree.node_of(record.get("parentUuid"))
        node = tree.current if parent is None else parent
        if kind == "assistant":
            self._assistant(record, copied)
        elif kind == "user":
            if self._user(record, parent, copied):
                node = tree.current
        elif kind == "queue-operation":
            self._queue_operation(record)
        elif kind == "attachment" and not copied:
            self._attachment(record)
        if not copied:
            tree.name(uuid, node)

    def _assistant(self, record: Record, copied: bool) -> None:
        message = as_record(record.get("message"))
        if not (copied or record.get("isApiErrorMessage") or message.get("model") == "<synthetic>"):
            self._last_aside = ""
            if text := visible_prose(message.get("content")):
                self.tree.add(Turn("assistant", text, as_time(record.get("timestamp"))))

    def _user(self, record: Record, parent: int | None, copied: bool) -> bool:
        """Take a user record, and say whether it was a prompt, which starts a node of the tree."""
        content = as_record(record.get("message")).get("content")
        if _is_bare_output(content) and not _answers(record):  # most records are
            return False
        if _has_tool_result(content):
            if not copied and _is_human(record):
                for text in (*feedback_in(content), *_answers(record), typed_text(content)):
                    self._aside(text, record)
            return False
        if self._queue and not copied:
            self._supersede(joined_text(content), ("enqueue", "dequeue"))
        text = typed_text(content) if _is_human(record) else ""
        if not text or (copied and text in self._prompts):
            return False
        self.tree.fork(None if copied else parent)
        self.tree.add(Turn("user", text, as_time(record.get("timestamp"))))
        self._prompts.add(text)
        self._last_aside = ""
        return True

    def _aside(self, text: str, record: Record) -> None:
        """Words typed in the middle of the agent's turn. One refusal is repeated for each parallel tool call."""
        if text and text != self._last_aside:
            self._last_aside = text
            if self._queue:
                self._supersede(text, ("enqueue", "dequeue", "remove"))
            self.tree.add(Turn("user", text, as_time(record.get("timestamp"))))

    def _attachment(self, record: Record) -> None:
        attachment = as_record(record.get("attachment"))
        if attachment.get("type") == "queued_command":
            prompt = attachment.get("prompt")
            self._supersede(joined_text(prompt), ("enqueue", "dequeue", "remove"))
            if attachment.get("commandMode") in (None, "prompt") and _is_human(attachment) and _is_human(record):
                self._aside(without_command(typed_text(prompt)), record)

    def _queue_operation(self, record: Record) -> None:
        operation, raw = record.get("operation"), joined_text(record.get("content"))
        if operation == "enqueue":
            human = _is_human(record) and record.get("commandMode") in (None, "prompt")
            text = without_command(typed_text(record.get("content"))) if human else ""
            place = self.tree.add(Turn("user", text, as_time(record.get("timestamp")))) if text else None
            self._queue.append(_Queued(raw, text, place))
            return
        waiting = [entry for entry in self._queue if entry.state == "enqueue"]
        if operation == "popAll":
            for entry in waiting:
                self._drop(entry)
        elif operation in ("dequeue", "remove"):
            for entry in [entry for entry in waiting if entry.raw == raw or not raw][:1]:
                entry.state = operation

    def _supersede(self, raw: str, states: tuple[str, ...]) -> None:
        """Drop the queued copies of a message that now has its own record, which also says who wrote it."""
        for entry in [entry for entry in self._queue if entry.state in states]:
            delivered = entry.state == "dequeue" and (entry.text or entry.raw) in raw
            if delivered or raw in (entry.raw, entry.text):
                self._drop(entry)

    def _drop(self, entry: _Queued) -> None:
        self._queue.remove(entry)
        if entry.place is not None:
            self.tree.withdraw(entry.place)


def _is_human(record: Record) -> bool:
    if record.get("isMeta") or record.get("isCompactSummary") or record.get("planContent"):
        return False
    origin = record.get("origin")
    kind = origin.get("kind") if isinstance(origin, dict) else origin
    return kind in (None, "human") and record.get("promptSource") != "system"


def _is_bare_output(content: object) -> bool:
    block = content[0] if isinstance(content, list) and len(content) == 1 else None
    return isinstance(block, dict) and block.get("type") == "tool_result" and not block.get("is_error")


def _has_tool_result(content: object) -> bool:
    return isinstance(content, list) and any(block.get("type") == "tool_result" for block in records_in(content))


def _answers(record: Record) -> list[str]:
    """What the human wrote into AskUserQuestion, as an answer or as a note beside a choice."""
    result = record.get("toolUseResult")
    if not isinstance(result, dict) or "answers" not in result:
        return []
    notes = [as_record(note).get("notes") for note in as_record(result.get("annotations")).values()]
    typed = own_answers([*as_record(result["answers"]).values(), *notes], result.get("questions"))
    return ["\n".join(dict.fromkeys(typed))]
