"""File names that are readable, and safe on Windows and on disks that ignore letter case."""

import re
import unicodedata
from collections.abc import Callable

from finchmem.text.stopwords import STOPWORDS

_WORD = re.compile(r"[^\W_]+")
_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)[\d¹²³]|memory|user|readme|claude|agents|gemini")
_MAX_WORDS = 6
_MAX_BYTES = 60


def slug(text: str) -> str:
    """All of a short text, such as a project's name, as a file name."""
    return _join(_words(text))


def name_for(statement: str) -> str:
    """A statement's first few telling words."""
    words = _words(statement[:400])
    return _join(([word for word in words if word not in STOPWORDS] or words)[:_MAX_WORDS])


def unique(name: str, taken: Callable[[str], bool]) -> str:
    candidate, number = name, 1
    while taken(candidate):
        number += 1
        candidate = f"{name}-{number}"
    return candidate


def _words(text: str) -> list[str]:
    lower = unicodedata.normalize("NFKC", text).lower()
    return _WORD.findall(re.sub(r"n['’]t\b", "nt", lower))


def _join(words: list[str]) -> str:
    name = ""
    for word in words:
        if name and len(f"{name}-{word}".encode()) > _MAX_BYTES:
            break
        name = f"{name}-{word}" if name else word.encode()[:_MAX_BYTES].decode("utf-8", "ignore")
    return f"{name}-note" if _RESERVED.fullmatch(name) else name or "note"
