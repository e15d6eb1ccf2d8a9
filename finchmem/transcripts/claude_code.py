"""Claude Code's session logs."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from finchmem.text.plain import one_line
from finchmem.transcripts.branches import Branches
from finchmem.transcripts.injected import feedback_in, own_answers, typed_text, visible_prose, without_command
from finchmem.transcripts.records import Record, as_record, as_text, as_time, joined_text, parse_record, records_in
from finchmem.transcripts.session import Session, Turn

_OTHER_TYPES = ("summary", "file-history-snapshot", "queue-operation")
_HEADLESS = ("sdk-cli", "claude-code-github-action", "mcp")  # entry points; the first is that of `claude -p`
_QUEUE_MEMORY = 32  # queued messages that are still compared with later records


def recognises(record: Record) -> bool:
    kind = record.get("type")
    if kind in ("user", "assistant") and "message" in record:
        return True
    return kind in _OTHER_TYPES or (isinstance(kind, str) and "sessionId" in record and "content" not in record)


def read(records: Iterable[Record]) -> Iterator[Session]:
    session, log, by_sdk = Session("claude-code"), _Log(), False
    for record in records:
        if session.cwd is None:
            session.id = as_text(record.get("sessionId")) or session.id
            session.cwd = as_text(record.get("cwd")) or None
        _note_folders(record, session)
        by_sdk = by_sdk or as_text(record.get("entrypoint")).startswith("sdk-") or record.get("promptSource") == "sdk"
        if not (record.get("isSidechain") or record.get("teamName")):
            log.take(record)
    session.turns = log.tree.live_turns()
    # Desktop apps use the SDK too, with a person at the keys. A run of one prompt is taken for a script's.
    prompts = [turn for turn in session.turns if turn.role == "user"]
    if by_sdk and len(prompts) == 1 and not log.had_terminal:
        session.turns = [replace(turn, scripted=turn.role == "user") for turn in session.turns]
    yield session


def _tool_inputs(record: Record) -> list[Record]:
    content = as_record(record.get("message")).get("content") if record.get("type") == "assistant" else None
    return [as_record(block.get("input")) for block in records_in(content) if block.get("type") == "tool_use"]


def _note_folders(record: Record, session: Session) -> None:
    cwd = as_text(record.get("cwd"))
    session.visit(cwd)
    for arguments in _tool_inputs(record):
        session.visit_for_tool(arguments, cwd)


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
        self._agents_prompts: set[str] = set()  # a wake-up or a scheduled task hands these back in the user's role
        self._is_headless = False
        self.had_terminal = False
        self._last_aside = ""

    def take(self, record: Record) -> None:
        tree, kind, uuid = self.tree, record.get("type"), record.get("uuid")
        if entry := as_text(record.get("entrypoint")):
            self._is_headless = entry in _HEADLESS
            self.had_terminal |= not entry.startswith("sdk-")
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
        for arguments in _tool_inputs(record):
            if prompt := as_text(arguments.get("prompt") or arguments.get("message")).strip():
                self._agents_prompts.add(one_line(without_command(prompt)))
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
        text = self._typed(content) if _is_human(record) else ""
        if not text or (copied and text in self._prompts):
            return False
        self.tree.fork(None if copied else parent)
        self._add_typed(text, record)
        self._prompts.add(text)
        self._last_aside = ""
        return True

    def _typed(self, content: object) -> str:
        text = typed_text(content)
        is_task_notice = text.startswith("{") and text.endswith("}") and "task_id" in parse_record(text)
        return "" if is_task_notice or one_line(without_command(text)) in self._agents_prompts else text

    def _add_typed(self, text: str, record: Record) -> int:
        return self.tree.add(Turn("user", text, as_time(record.get("timestamp")), scripted=self._is_headless))

    def _aside(self, text: str, record: Record) -> None:
        """Words typed in the middle of the agent's turn. One refusal is repeated for each parallel tool call."""
        if text and text != self._last_aside:
            self._last_aside = text
            if self._queue:
                self._supersede(text, ("enqueue", "dequeue", "remove"))
            self._add_typed(text, record)

    def _attachment(self, record: Record) -> None:
        attachment = as_record(record.get("attachment"))
        if attachment.get("type") == "queued_command":
            prompt = attachment.get("prompt")
            self._supersede(joined_text(prompt), ("enqueue", "dequeue", "remove"))
            if attachment.get("commandMode") in (None, "prompt") and _is_human(attachment) and _is_human(record):
                self._aside(without_command(self._typed(prompt)), record)

    def _queue_operation(self, record: Record) -> None:
        operation, raw = record.get("operation"), joined_text(record.get("content"))
        if operation == "enqueue":
            human = _is_human(record) and record.get("commandMode") in (None, "prompt")
            text = without_command(self._typed(record.get("content"))) if human else ""
            place = self._add_typed(text, record) if text else None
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
