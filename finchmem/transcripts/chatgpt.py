"""ChatGPT's data export."""

from collections.abc import Iterable, Iterator

from finchmem.transcripts.branches import path_to
from finchmem.transcripts.fields import Record, as_list, as_record, as_text, as_time
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.session import Session, Turn


def recognises(record: Record) -> bool:
    return isinstance(record.get("mapping"), dict) and ("current_node" in record or "title" in record)


def read(records: Iterable[Record]) -> Iterator[Session]:
    for conversation in records:
        if nodes := as_record(conversation.get("mapping")):
            leaf = as_text(conversation.get("current_node"))
            path = path_to(leaf if leaf in nodes else _newest(nodes), nodes, "parent")
            turns = [turn for node in path if (turn := _turn(as_record(node.get("message"))))]
            name = as_text(conversation.get("conversation_id")) or as_text(conversation.get("id"))
            yield Session("chatgpt", turns, name or None)


def _newest(nodes: Record) -> str:
    """The leaf to follow where an export names none."""

    def age(key: str) -> tuple[bool, float]:
        node = as_record(nodes[key])
        created = as_record(node.get("message")).get("create_time")
        return not node.get("children"), created if isinstance(created, int | float) else 0

    return max(reversed(nodes), key=age)


def _turn(message: Record) -> Turn | None:
    content, metadata = as_record(message.get("content")), as_record(message.get("metadata"))
    if content.get("content_type") not in ("text", "multimodal_text") or message.get("recipient") not in (None, "all"):
        return None
    if metadata.get("is_visually_hidden_from_conversation") or metadata.get("is_user_system_message"):
        return None
    parts = [part for part in as_list(content.get("parts")) if isinstance(part, str) or _is_dictation(part)]
    role, time = as_record(message.get("author")).get("role"), as_time(message.get("create_time"))
    if role == "user" and (text := typed_text(parts)):
        return Turn("user", text, time)
    if role == "assistant" and message.get("channel") != "analysis" and (text := visible_prose(parts)):
        return Turn("assistant", text, time)
    return None


def _is_dictation(part: object) -> bool:
    return as_record(part).get("content_type") == "audio_transcription"
