"""The data export of claude.ai."""

from collections.abc import Iterable, Iterator

from finchmem.transcripts.branches import path_to
from finchmem.transcripts.fields import Record, as_text, as_time, records_in, text_parts
from finchmem.transcripts.injected import typed_text, visible_prose
from finchmem.transcripts.session import Session, Turn


def recognises(record: Record) -> bool:
    return "chat_messages" in record


def read(records: Iterable[Record]) -> Iterator[Session]:
    for conversation in filter(recognises, records):
        turns = [turn for message in _live_messages(conversation) if (turn := _turn(message))]
        yield Session("claude-ai", turns, as_text(conversation.get("uuid")) or None)


def _live_messages(conversation: Record) -> list[Record]:
    """The branch that the conversation ends on, where its messages say how they are linked."""
    messages = records_in(conversation["chat_messages"])
    by_id = {as_text(message.get("uuid")): message for message in messages}
    parents = [as_text(message.get("parent_message_uuid")) for message in messages]
    if "" in by_id or not all(parents[1:]) or not any(parent in by_id for parent in parents):
        return messages
    leaf = as_text(conversation.get("current_leaf_message_uuid"))
    return path_to(leaf if leaf in by_id else next(reversed(by_id)), by_id, "parent_message_uuid")


def _turn(message: Record) -> Turn | None:
    # `text` repeats the blocks, but with the assistant's thinking run into it.
    blocks, time = message.get("content"), as_time(message.get("created_at"))
    parts = [part for part in text_parts(blocks) if part.strip()]
    if message.get("sender") == "human" and (text := typed_text(parts or message.get("text"))):
        return Turn("user", text, time)
    only_text = all(block.get("type") == "text" for block in records_in(blocks))
    if message.get("sender") == "assistant" and (text := visible_prose(parts or (only_text and message.get("text")))):
        return Turn("assistant", text, time)
    return None
