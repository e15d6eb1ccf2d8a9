"""Small operations on text that names, lines and comparisons share."""

import contextlib
import re
import sys
import unicodedata
from functools import cache
from typing import Any, AnyStr, cast

_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_OWN_SHA256 = "_sha2" if sys.version_info >= (3, 12) else "_sha256"


class _LazyPattern:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # so that the next use costs no more than a compiled pattern's
        return found


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile` for a module's constant, put off until one of its methods is used. Most commands use few."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(source, flags))


def printable(text: str) -> str:
    """The text with control characters, which could steer a terminal, made visible."""
    if text.isprintable() or text.replace("\n", "").isprintable():
        return text
    return re.sub(_CONTROL, lambda match: match[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, width: int) -> str:
    """One line of at most `width` characters, cut at a word where there are words."""
    line = one_line(text)
    if len(line) <= width:
        return line
    cut = line[: width - 1]
    at_word = cut.rsplit(" ", 1)[0]
    return (at_word if len(at_word) > width // 2 else cut).rstrip(" ,;:") + "…"


def fold(text: str) -> str:
    """The form in which names compare equal on every file system: one letter case, composed accents."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text).casefold()


def fingerprint(*parts: str) -> str:
    """Identifies wording without holding it. Letter case, spacing and a final full stop do not count."""
    text = "\n".join(fold(one_line(part)).rstrip(".。!！") for part in parts)
    return digest(text.encode("utf-8", "replace"))


def digest(data: bytes) -> str:
    return str(_sha256(len(data) < 2048)(data).hexdigest()[:20])


@cache
def _sha256(is_short: bool) -> Any:
    """hashlib loads OpenSSL, which takes longer than a prompt's few short hashes do. CPython has its own too."""
    if is_short:
        with contextlib.suppress(ImportError):
            return __import__(_OWN_SHA256).sha256
    return __import__("hashlib").sha256


def lines_of(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, it counts them as editors and git do."""
    lines = [line + "\n" for line in text.split("\n")]
    lines[-1] = lines[-1][:-1]
    return lines if lines[-1] else lines[:-1]


def newline_of(text: str) -> str:
    end = text.find("\n")
    return "\r\n" if end > 0 and text[end - 1] == "\r" else "\n"


def one_or_many(value: Any) -> list[Any]:
    """For a frontmatter or JSON field that holds a list, or just its one item."""
    return value if isinstance(value, list) else [value]


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
