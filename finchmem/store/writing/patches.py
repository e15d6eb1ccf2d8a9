"""Reverse patches: the least that turns a file's new bytes back into its old ones."""

from typing import Any

from finchmem.text import markdown
from finchmem.text.links import links_on
from finchmem.text.plain import digest
from finchmem.text.secrets import find_secrets, has_secret

Patch = dict[str, Any]
_LABEL_LINES = 4


def reverse_patch(path: str, old: bytes | None, new: bytes | None, is_page: bool = False) -> Patch:
    """Old lines that hold a secret are not kept. For a page, the link lines that came and went are noted too."""
    patch: Patch = {"path": path, "after": None if new is None else digest(new)}
    was, now = (old or b"").splitlines(keepends=True), (new or b"").splitlines(keepends=True)
    head = _shared_start(was, now)
    tail = _shared_start(was[head:][::-1], now[head:][::-1])
    replaced, inserted = was[head : len(was) - tail], now[head : len(now) - tail]
    if replaced and _holds_secret(was, head, len(was) - tail):
        return patch | {"secret": True}
    if is_page:
        patch["links"] = _link_lines(replaced, inserted, head, is_new=old is None)
    return patch | {"head": head, "tail": tail, "lines": None if old is None else _text(b"".join(replaced))}


def fits(patch: Patch, current: bytes | None) -> bool:
    """Whether the file is as the patch left it, and can be turned back."""
    return not patch.get("secret") and (None if current is None else digest(current)) == patch["after"]


def earlier_bytes(patch: Patch, current: bytes | None) -> bytes | None:
    if patch["lines"] is None:
        return None
    lines = (current or b"").splitlines(keepends=True)
    replaced: bytes = patch["lines"].encode("utf-8", "surrogateescape")
    return b"".join([*lines[: patch["head"]], replaced, *lines[len(lines) - patch["tail"] :]])


def _holds_secret(lines: list[bytes], start: int, end: int) -> bool:
    """Whether these lines hold one. Its label may stand a few lines up, or at the head of a table."""
    first = start
    while first and b"|" in lines[first - 1]:
        first -= 1
    before, text = (
        b"".join(part).replace(b"\0", b"").decode("utf-8", "replace")
        for part in (lines[max(0, first - _LABEL_LINES) : start], lines[start:end])
    )
    return any(secret.end > len(before) for secret in find_secrets(before + text))


def _link_lines(replaced: list[bytes], inserted: list[bytes], head: int, is_new: bool) -> Patch | None:
    """None where anything but link lines, and the headings above them, changed."""
    was, now = ([_text(line).rstrip("\r\n") for line in lines] for lines in (replaced, inserted))
    kept = set(was) & set(now)
    lost = [[head + number, line] for number, line in enumerate(was, 1) if line not in kept]
    gained = [line for line in now if line not in kept and markdown.read(line)[0].kind not in ("blank", "heading")]
    if not all(links_on(str(line)) for _, line in lost) or not (is_new or all(map(links_on, gained))):
        return None
    if has_secret("\n".join(gained)):
        return None
    return {"lost": lost, "gained": list(filter(_lists_a_fact, gained))}


def _lists_a_fact(line: str) -> bool:
    """Any other link with no description leads to a page, on which other facts may be listed by now."""
    return any(line[link.span[1] :] or "facts" in link.address.split("/")[-2:-1] for link in links_on(line)[:1])


def _shared_start(one: list[bytes], other: list[bytes]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")
