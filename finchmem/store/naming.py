"""File names that are readable, and safe on Windows and on disks that ignore letter case."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator

from finchmem.text.stopwords import STOPWORDS

_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0e4e"  # the vowels of Indic scripts and Thai, which \w leaves out
_WORD = re.compile(rf"(?:[^\W_]|[{_MARKS}])+")
_OPENER = re.compile(r"(?i)^(?:from now on|going forward|by the way|we(?: have|.ve)? (?:decided|agreed))\b")
_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)[\d¹²³]|memory|user|readme|claude|agents|gemini")
_MAX_WORDS = 6
_MAX_BYTES = 60


def slug(text: str) -> str:
    """All of a short text as a file name."""
    return _join(_words(text))


def space_name(text: str) -> str:
    """A project's name as its page's name: unchanged but for letter case, if that is safe."""
    lower = unicodedata.normalize("NFC", text).lower()
    safe = re.fullmatch(r"\w[\w.-]{0,48}\w", lower) and not _RESERVED.fullmatch(lower.split(".")[0])
    return lower if safe else slug(text)


def name_for(statement: str) -> str:
    """A statement's first few telling words. Numbers are left out: they change, and the name does not."""
    words = _words(_OPENER.sub("", statement[:400]))
    return _join(([word for word in words if word not in STOPWORDS and not word[0].isdigit()] or words)[:_MAX_WORDS])


def unique(name: str, taken: Callable[[str], bool]) -> str:
    return next(itertools.filterfalse(taken, variants(name)))


def variants(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))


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
