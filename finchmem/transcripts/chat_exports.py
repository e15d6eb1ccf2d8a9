"""The data exports of ChatGPT and claude.ai."""

from collections.abc import Iterable, Iterator

from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.records import Record, as_list, as_record, as_text, as_time, records_in, text_parts
from finchmem.transcripts.session import Session, Turn


def recognises(record: Record) -> bool:
    from_chatgpt = isinstance(record.get("mapping"), dict) and ("current_node" in record or "title" in record)
    return from_chatgpt or "chat_messages" in record


def read(records: Iterable[Record]) -> Iterator[Session]:
    for conversation in records:
        if as_record(conversation.get("mapping")):
            yield _chatgpt_session(conversation)
        elif "chat_messages" in conversation:
            yield _claude_ai_session(conversation)


def _chatgpt_session(conversation: Record) -> Session:
    nodes, leaf = conversation["mapping"], as_text(conversation.get("current_node"))
    path = _path_to(leaf if leaf in nodes else _newest(nodes), nodes, "parent")
    turns = [turn for node in path if (turn := _chatgpt_turn(as_record(node.get("message"))))]
    name = as_text(conversation.get("conversation_id")) or as_text(conversation.get("id"))
    return Session("chatgpt", turns, name or None, started=as_time(conversation.get("create_time")))


def _newest(nodes: Record) -> str:
    """The leaf to follow where an export names none."""

    def age(key: str) -> tuple[bool, float]:
        node = as_record(nodes[key])
        created = as_record(node.get("message")).get("create_time")
        return not node.get("children"), created if isinstance(created, int | float) else 0

    return max(reversed(nodes), key=age)


def _chatgpt_turn(message: Record) -> Turn | None:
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


def _claude_ai_session(conversation: Record) -> Session:
    turns = [turn for message in _live_messages(conversation) if (turn := _claude_ai_turn(message))]
    name = as_text(conversation.get("uuid"))
    return Session("claude-ai", turns, name or None, started=as_time(conversation.get("created_at")))


def _live_messages(conversation: Record) -> list[Record]:
    """The branch that the conversation ends on, where its messages say how they are linked."""
    messages = records_in(conversation["chat_messages"])
    by_id = {as_text(message.get("uuid")): message for message in messages}
    parents = [as_text(message.get("parent_message_uuid")) for message in messages]
    if "" in by_id or not all(parents[1:]) or not any(parent in by_id for parent in parents):
        return messages
    leaf = as_text(conversation.get("current_leaf_message_uuid"))
    return _path_to(leaf if leaf in by_id else next(reversed(by_id)), by_id, "parent_message_uuid")


def _claude_ai_turn(message: Record) -> Turn | None:
    # `text` repeats the blocks, but with the assistant's thinking run into it.
    blocks, time = message.get("content"), as_time(message.get("created_at"))
    parts = [part for part in text_parts(blocks) if part.strip()]
    if message.get("sender") == "human" and (text := typed_text(parts or message.get("text"))):
        return Turn("user", text, time)
    only_text = all(block.get("type") == "text" for block in records_in(blocks))
    if message.get("sender") == "assistant" and (text := visible_prose(parts or (only_text and message.get("text")))):
        return Turn("assistant", text, time)
    return None


def _path_to(leaf: str, nodes: Record, parent_key: str) -> list[Record]:
    """The nodes from the root down to `leaf`, in a tree that is given whole."""
    path: dict[str, Record] = {}
    key: object = leaf
    while isinstance(key, str) and key in nodes and key not in path:
        path[key] = as_record(nodes[key])
        key = path[key].get(parent_key)
    return list(path.values())[::-1]
