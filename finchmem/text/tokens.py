"""Words as search and comparison see them."""

import re
import unicodedata

CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"
_RUN = f"([{CJK}]+)|([^\\W_{CJK}]+)"  # compiled on first use: its ranges take milliseconds
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")
_CAMEL_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def words(text: str) -> list[str]:
    """Lower-case words in order. `parseUrl` also gives its parts; CJK, having no spaces, gives overlapping pairs."""
    found: list[str] = []
    if text.isascii():
        for word in _ASCII_WORD.findall(text):
            _add_word(word, found)
        return found
    for cjk, word in re.findall(_RUN, unicodedata.normalize("NFKC", text)):
        if cjk:
            found += [cjk[i : i + 2] for i in range(max(1, len(cjk) - 1))]
        else:
            _add_word(word, found)
    return found


def _add_word(word: str, found: list[str]) -> None:
    lower = word.casefold()
    found.append(lower)
    if word[1:] != lower[1:] and word.isascii() and not word.isupper():
        found += [part.lower() for part in _CAMEL_PART.findall(word) if len(part) > 1]


def estimate_tokens(text: str) -> int:
    """A model's token count, roughly: four ASCII characters or one other character each."""
    ascii_count = len(text.encode("ascii", "ignore"))
    return (ascii_count + 3) // 4 + len(text) - ascii_count
