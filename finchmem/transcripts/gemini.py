"""Gemini CLI chats: the legacy document, and the log that replays into one."""

from collections.abc import Iterable, Iterator

from finchmem.text.plain import lazy_pattern
from finchmem.transcripts import markers
from finchmem.transcripts.injected import own_answers, typed_text, visible_prose, without_command
from finchmem.transcripts.records import (
    Record,
    as_record,
    as_text,
    as_time,
    joined_text,
    parse_record,
    records_in,
    text_parts,
)
from finchmem.transcripts.session import Session, Turn

_AUTOMATIC_PROMPT = lazy_pattern(r"Please continue\.|Use the skill [\w:.-]+")
_SUMMARY_REPLY = "Got it. Thanks for the additional context!"
_PLAN_FEEDBACK = "Plan rejected. User feedback: "
_PLAN_TRAILERS = ("\nThe plan is stored at:", "\nRevise the plan based on the feedback.")


def recognises(record: Record) -> bool:
    if "sessionId" in record and "type" not in record and ("projectHash" in record or "startTime" in record):
        return True
    is_message = record.get("type") in ("user", "gemini") and "content" in record and "role" not in record
    return is_message or "$set" in record


def read(records: Iterable[Record]) -> Iterator[Session]:
    session = Session("gemini")
    chat = _Chat(session)
    header: Record = {}
    for record in records:
        if "type" in record:
            chat.put(record)
        elif isinstance(patch := record.get("$set"), dict):
            if "messages" in patch:
                for message in records_in(patch.pop("messages")):
                    chat.restore(message)
            header |= patch
        elif "$patch" in record:
            chat.drop_copies(text_parts(as_record(record["$patch"]).get("removeIds")))
        elif "$rewindTo" in record:
            chat.rewind(as_text(record["$rewindTo"]))
        else:
            for message in records_in(record.pop("messages", None)):
                chat.put(message)
            header |= record
    roles = ("assistant",) if header.get("kind") == "subagent" else ("user", "assistant")
    session.turns = [turn for turns in chat.turns for turn in turns if turn.role in roles]
    session.id, session.started = as_text(header.get("sessionId")) or None, as_time(header.get("startTime"))
    for folder in text_parts(header.get("directories")):
        session.visit(folder)
    yield session


class _Chat:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.turns: list[tuple[Turn, ...]] = []  # of each message
        self._places: dict[int, int] = {}  # by the hash of a message's id
        self._ids: list[int] = []
        self._sent: dict[int, int] = {}  # a message's id, by what the model was sent
        self._contents: dict[int, int] = {}  # the reverse
        self._aliases: dict[int, int] = {}
        self._answered: dict[str, int] = {}  # a message's id, by the tool call whose answer it was first to hold
        self._questions: dict[str, object] = {}
        self._last_prompt = ""

    def put(self, message: Record) -> None:
        """Add a message, or replace the one that has its id."""
        kind, content = message.get("type"), message.get("content")
        key = hash(as_text(message.get("id"))) or len(self._ids) + 1
        place = self._places.get(key)
        role, text, sent = "assistant", "", ""
        if kind == "user":
            sent = _typed(content)
            role, text = "user", self._prompt(message, sent, is_new=place is None)
        elif kind == "gemini":
            text = sent = visible_prose(content).removeprefix(_SUMMARY_REPLY)
        turns: tuple[Turn, ...] = (Turn(role, text, as_time(message.get("timestamp"))),) if text else ()
        if "toolCalls" in message or _has_tool_response(content):
            time = as_time(message.get("timestamp"))
            turns += tuple(Turn("user", answer, time) for answer in self._answers(message, key))
        self._sent[hash((role, sent))] = key
        self._contents[key] = hash((role, sent)) if sent else 0
        if place is None:
            self._places[key] = len(self.turns)
            self._ids.append(key)
            self.turns.append(turns)
        else:
            self.turns[place] = turns

    def restore(self, message: Record) -> None:
        """Take a message from a rewritten history, where old turns come back under new ids and not as typed."""
        key, content = hash(as_text(message.get("id"))), message.get("content")
        if key in self._places:
            return
        sent = ("user", _typed(content)) if message.get("type") == "user" else ("assistant", visible_prose(content))
        if sent[1] and hash(sent) in self._sent:
            self._aliases[key] = self._sent[hash(sent)]
            return
        # A custom command's expansion ends with the command as typed.
        command = sent[1].rpartition("\n\n")[2]
        self.put({"displayContent": command, **message} if command != without_command(command) else message)

    def drop_copies(self, removed_ids: list[str]) -> None:
        """A compression appends the turns that it keeps under new ids, then removes all the old ones.

        The old ones stay here, since only they say what was typed, and when.
        """
        removed = [key for key in map(hash, removed_ids) if key in self._places]
        originals = {self._contents[key]: self._aliases.get(key, key) for key in removed if self._contents[key]}
        for place in range(max(map(self._places.__getitem__, removed), default=len(self._ids)) + 1, len(self._ids)):
            if original := originals.get(self._contents[self._ids[place]]):
                self._aliases[self._ids[place]] = original
                self.turns[place] = ()

    def rewind(self, message_id: str) -> None:
        key = hash(message_id)
        place = self._places.get(self._aliases.get(key, key))
        if place is not None:
            for dropped in self._ids[place:]:
                del self._places[dropped]
            del self._ids[place:], self.turns[place:]
            self._last_prompt = ""

    def _prompt(self, message: Record, sent: str, is_new: bool) -> str:
        shown = message.get("displayContent")
        if not shown:
            self._last_prompt = sent or self._last_prompt
            return sent
        text = without_command(_typed(shown))
        is_retry = is_new and text == self._last_prompt and text not in sent
        self._last_prompt = text
        hints = [part for part in text_parts(message.get("content")) if part.startswith(markers.STEERING_OPENINGS)]
        return "\n".join(("" if is_retry else text, *map(typed_text, hints))).strip()

    def _answers(self, message: Record, key: int) -> Iterator[str]:
        """Typed replies to the question and plan tools. Each result is logged with its call, and again as input."""
        parts = records_in(message.get("content"))
        for call in records_in(message.get("toolCalls")):
            parts += records_in(call.get("result"))
            self._session.visit_for_tool(as_record(call.get("args")), None)
            if call.get("name") == "ask_user":
                self._questions[as_text(call.get("id"))] = as_record(call.get("args")).get("questions")
        for part in parts:
            if response := as_record(part.get("functionResponse")):
                call_id = as_text(response.get("id"))
                text = _typed_in_response(response, self._questions.get(call_id))
                if text and self._answered.setdefault(f"{call_id} {text}", key) == key:
                    yield text


def _has_tool_response(content: object) -> bool:
    return isinstance(content, list) and any(isinstance(part, dict) and "functionResponse" in part for part in content)


def _typed(content: object) -> str:
    parts = text_parts(content)
    whole = "\n".join(parts)
    if markers.FILES_OPENING in whole:
        # The referenced files span several parts.
        first = next(n for n, part in enumerate(parts) if markers.FILES_OPENING in part)
        parts = [*parts[:first], "\n".join(parts[first:])]
    elif "</state_snapshot>" in whole:
        # The model may think aloud around its snapshot.
        parts = [part for part in parts if "</state_snapshot>" not in part]
    text = typed_text(parts)
    return "" if _AUTOMATIC_PROMPT.fullmatch(text) else text


def _typed_in_response(response: Record, questions: object) -> str:
    name, result = as_text(response.get("name")), as_record(response.get("response"))
    if name == "ask_user":
        answers = result.get("answers") or parse_record(joined_text(result.get("output"))).get("answers")
        return "\n".join(own_answers(answers.values() if isinstance(answers, dict) else [answers], questions))
    if "plan" in name and (output := joined_text(result.get("output"))).startswith(_PLAN_FEEDBACK):
        for trailer in _PLAN_TRAILERS:
            output = output.partition(trailer)[0]
        return typed_text(output.removeprefix(_PLAN_FEEDBACK))
    return ""
