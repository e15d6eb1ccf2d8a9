"""Tell the lines that a person wrote from the logs, code and documents pasted between them."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from finchmem.capture.rules.patterns import pattern, phrase
from finchmem.capture.rules.vocabulary import grammar, pasted
from finchmem.text.secrets import redact

LONGEST_TYPED = 2500  # characters of prose in one turn; more is a pasted document
LONGEST_FRAME = 600  # the typed paragraph before or after a document
_EDGE = 6000  # how much of each end of a huge turn is read at all
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n")

CODE = "pasted code or output"
DOCUMENT = "a pasted document"
QUOTED = "someone else's words, or text for a file"


@dataclass(slots=True)
class Screened:
    """A turn, redacted: its typed lines, and the first line and the kind of what was pasted."""

    lines: list[str] = field(default_factory=list)
    paste: tuple[str, str] | None = None

    def drop(self, line: str, reason: str) -> None:
        if self.paste is None and line.strip("`~ \t"):
            self.paste = (line.strip(), reason)


def screen(text: str) -> Screened:
    """Split a turn into typed lines and pasted matter."""
    text = text.strip()
    if len(text) > 2 * _EDGE:
        return _frame_only(redact(text[:_EDGE]), redact(text[-_EDGE:]))
    text = redact(text)
    screened = _by_line(text)
    marks = sum(bool(pattern(pasted.DOCUMENT_MARK).match(line)) for line in screened.lines)
    if marks >= 2 or sum(map(len, screened.lines)) > LONGEST_TYPED or pattern(pasted.PROMPT).match(text.lower()):
        return _frame_only(text, text)
    return screened


def any_typed(text: str, offsets: list[int]) -> bool:
    """Whether any of the ascending `offsets` lies outside fenced code and lines of output."""
    if not offsets:
        return False
    start, fenced = 0, False
    for line in text.split("\n"):
        first = bisect_left(offsets, start)
        if first < len(offsets) and offsets[first] < start + len(line) and not fenced:
            # What follows a mark may be anything: "off the record, it ends in }" is typed.
            lead = line[: offsets[first] - start]
            if "private" in lead.lower() or not _is_machine_text(f"{lead}x"):
                return True
        fenced ^= bool(pattern(pasted.FENCE).match(line))
        start += len(line) + 1
    # A fence that is never closed may have swallowed the speaker's own words.
    return fenced


def _frame_only(head: str, tail: str) -> Screened:
    """Of a long paste keep only what a person may have typed around it: a short first and last paragraph."""
    first = _PARAGRAPH_BREAK.split(head)[0]
    last = _PARAGRAPH_BREAK.split(tail)[-1]
    if len(first) > LONGEST_FRAME:
        first = first.split("\n", 1)[0]
    if len(last) > LONGEST_FRAME:
        last = last.rsplit("\n", 1)[-1]
    screened = Screened()
    opens_typed = _is_frame(first) and not pattern(pasted.PROMPT).match(first.lower())
    if opens_typed:
        screened.lines += _by_line(first).lines
    if last != first and _is_frame(last) and pattern(pasted.PERSONAL).search(last.lower()):
        screened.lines += _by_line(last).lines
    body = head[len(first) :] if opens_typed else head
    screened.drop(body.strip().split("\n", 1)[0], DOCUMENT)
    return screened


def _is_frame(paragraph: str) -> bool:
    marked = any(pattern(pasted.DOCUMENT_MARK).match(line) for line in paragraph.split("\n"))
    return len(paragraph) <= LONGEST_FRAME and not marked and not pattern(pasted.LIST_ITEM).match(paragraph)


def _by_line(text: str) -> Screened:
    screened = Screened()
    closer = ""  # what ends the fence or element that is open
    introduced = False  # an earlier line announced that the rest is not the speaker's
    for line in text.split("\n"):
        stripped = line.strip()
        if not stripped:
            continue
        if closer:
            screened.drop(line, CODE)
            closer = "" if closer in line else closer
        elif opener := pattern(pasted.BLOCK_OPENER).match(stripped):
            closer = opener["fence"] or f"</{opener['tag']}>"
            closer = "" if closer in stripped[opener.end() :] else closer
        elif pattern(pasted.CORRESPONDENCE).match(stripped[:80].lower()):
            screened.drop(line, QUOTED)
            introduced = True
        elif introduced or stripped.startswith(">"):
            screened.drop(line, QUOTED)
        elif _is_machine_text(line):
            screened.drop(line, CODE)
        else:
            screened.lines.append(stripped)
            introduced = _introduces_paste(stripped.lower())
    return screened


def _introduces_paste(line: str) -> bool:
    last = line[-120:]
    if line.endswith((":", "：")):
        introduces = pattern(pasted.INTRODUCER).search(last)
    else:
        introduces = pattern(pasted.HANDOVER).match(line) and phrase(grammar.DICTATION).fullmatch(line)
    return bool(introduces) and not pattern(pasted.OWN_RULES).search(last)


def _is_machine_text(line: str) -> bool:
    if pattern(pasted.MACHINE_LINE).match(line[:300].rstrip()):
        return True
    symbols = sum(map(line.count, "{}[]()<>=|\\;$"))
    return symbols >= 6 and symbols * 9 > len(line.strip()) and "`" not in line
