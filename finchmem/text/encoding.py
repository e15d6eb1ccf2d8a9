"""Bytes to text and back, for files as editors on any system save them."""

import codecs
from collections.abc import Callable
from typing import NamedTuple

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark is its prefix
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Encoding(NamedTuple):
    """How a file was saved, so that an edit can save it the same way."""

    codec: str = "utf-8"
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError where a legacy codec cannot hold the text."""
        return self.bom + text.encode(self.codec)


def sniff(head: bytes) -> Encoding:
    """The Unicode encoding that a file's first bytes announce; UTF-8 where they say nothing."""
    for bom, codec in _BOMS:
        if head.startswith(bom):
            return Encoding(codec, bom)
    sample = head[:512]
    if b"\0" in sample:
        # Mostly-ASCII UTF-16 without a mark has a zero in every other byte.
        even, odd = sample[0::2].count(0), sample[1::2].count(0)
        if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 50:
            return Encoding("utf-16-le" if odd > even else "utf-16-be")
    return Encoding()


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text without its byte-order mark, line ends untouched. Raises ValueError for what is not text."""
    encoding = sniff(data)
    body = data[len(encoding.bom) :]
    try:
        text = body.decode(encoding.codec)
    except UnicodeDecodeError:
        text, encoding = _as_legacy(body, encoding)
    if "\0" in text:
        raise ValueError("it is binary, not text")
    return text, encoding


def searchable_text(data: bytes) -> str:
    """Whatever can be read of a file, for a search that must miss nothing."""
    try:
        return decode(data)[0]
    except ValueError:
        return data.replace(b"\0", b"").decode("utf-8", "replace")


def edited(data: bytes, change: Callable[[str], str]) -> bytes:
    """A file with its text changed in its own encoding; as it was where that cannot be done."""
    try:
        text, encoding = decode(data)
        return encoding.encode(change(text))
    except ValueError:
        return data


def _as_legacy(body: bytes, tried: Encoding) -> tuple[str, Encoding]:
    # UTF-8 with a few broken bytes would turn to mojibake as cp1252, so its intact sequences rule that out.
    if tried == Encoding() and body.decode("utf-8", "ignore").isascii():
        try:
            return body.decode("cp1252"), Encoding("cp1252")
        except UnicodeDecodeError:
            pass
    raise ValueError("it is binary, not text" if b"\0" in body else "it is not valid UTF-8, UTF-16 or cp1252 text")
