"""Any other text: one user turn, or a conversation where lines start with `user:` or `[assistant]:`."""

import re
from collections.abc import Iterable, Iterator

from finchmem.transcripts import markers, tags
from finchmem.transcripts.messages import turns_of
from finchmem.transcripts.session import Session

_SPEAKERS = {
    "user": ("user", "human", "me", "you", "用户"),
    "assistant": ("assistant", "ai", "agent", "model", "bot", "claude", "chatgpt", "gemini", "codex", "助手"),
    "system": ("system", "developer", "tool", "系统"),
}
_ROLES = {name: role for role, names in _SPEAKERS.items() for name in names}
_NAMES = "|".join(_ROLES)
_LABEL = re.compile(
    rf"(?:#{{1,4}} )?(?:\*\*)?(?:\[({_NAMES})\](?!\()[:：]?|({_NAMES})(?: said)?(?:\*\*)?[:：])(?:\*\*:?)?[ \t]*"
    rf"|#{{1,4}} ({_NAMES})[ \t]*$",
    re.IGNORECASE,
)


def read_text(head: str, lines: Iterable[str]) -> Iterator[Session]:
    sections = _sections(lines) if _is_conversation(head) else [("user", "".join(lines))]
    yield Session("text", [turn for role, text in sections for turn in turns_of({"role": role, "content": text})])


def _role(label: re.Match[str]) -> str:
    return _ROLES.get(label[label.lastindex or 0].casefold(), "system")


def _is_conversation(head: str) -> bool:
    """A note may hold `user: postgres` or `model: small`, so one label counts only where it opens the text."""
    roles = {_role(label) for line in head.split("\n") if (label := _LABEL.match(line))}
    first = _LABEL.match(head.partition("\n")[0])
    opens = first is not None and ("user" in roles or "assistant" in first[0].lower())
    return opens or roles >= {"user", "assistant"}


def _sections(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each label's text. Labels inside a tagged block, such as a capsule, belong to the block."""
    role, closer = "user", ""
    body: list[str] = []
    for line in lines:
        if not closer and (label := _LABEL.match(line)):
            yield role, "".join(body)
            role, body, line = _role(label), [], line[label.end() :]
        body.append(line)
        if not closer and line.startswith("<"):
            tag = tags.tag_pattern(markers.CONTEXT_TAGS).fullmatch(line.rstrip())
            closer = f"</{tag[2]}>" if tag and not tag[1] else ""
        elif closer in line:
            closer = ""
    yield role, "".join(body)
