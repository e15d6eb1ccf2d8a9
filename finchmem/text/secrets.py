"""Find and redact credentials, card numbers and identity numbers.

Every file of a store passes through here, so each rule first looks for something cheap (a substring, or a shape)
and runs its pattern only there.
"""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from finchmem.text import secret_patterns as patterns
from finchmem.text.secret_labels import labelled_secrets
from finchmem.text.secret_values import (
    compiled,
    is_password,
    is_placeholder,
    is_random,
    is_token,
    looks_like_password,
    passes_luhn,
)

REDACTED = "[REDACTED]"

_PROVIDER_KEY = rf"(?<![A-Za-z0-9])(?:(?P<jwt>(?<![_-]){patterns.JWT})|{'|'.join(patterns.PROVIDER_KEYS)})"
_LINE_BREAK = r"\r\n|[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]"
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def _mask(members: str) -> bytes:
    return bytes(ord("x") if chr(byte) in members else ord(" ") for byte in range(256))


_KEY_CHARACTERS = _mask(string.ascii_letters + string.digits + "_-.:/+=")
_ALPHANUMERIC = _mask(string.ascii_letters + string.digits)
_DIGITS = _mask(string.digits)
_PASSWORD_SYMBOLS = _mask("!@#$%^&*")
_PASSWORD_CHARACTERS = _mask(string.ascii_letters + string.digits + "!@#$%^&*+_-")


class Secret(NamedTuple):
    """Where a secret stands. It does not hold the value, so it is safe to print."""

    kind: str  # api-key, jwt, private-key, webhook, token, password, card or identity-number
    start: int
    end: int


def find_secrets(text: str) -> list[Secret]:
    """The secrets in order. Those that overlap are joined into one."""
    joined: list[Secret] = []
    for secret in sorted(_scan(text), key=lambda found: found.start):
        if joined and secret.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(secret.end, joined[-1].end))
        else:
            joined.append(secret)
    return joined


def has_secret(text: str) -> bool:
    """Whether `redact` would change the text."""
    return next(_scan(text), None) is not None


def redact(text: str) -> str:
    """The text with [REDACTED] for each secret, and with as many lines as before."""
    while found := find_secrets(text):  # taking one out can lay its neighbour bare
        pieces, position = [], 0
        for _, start, end in found:
            breaks = compiled(_LINE_BREAK).findall(text, start, end)
            pieces += [text[position:start], REDACTED, *(mark + REDACTED for mark in breaks)]
            position = end
        text = "".join(pieces) + text[position:]
    return text


def _scan(text: str) -> Iterator[Secret]:
    # Both copies keep every character's position.
    narrow = text.encode("ascii", "replace")
    lower = text.lower()
    if len(lower) != len(text):
        lower = text.translate(_ASCII_LOWER)
    if "PRIVATE KEY" in text:
        yield from _private_keys(text)
    yield from _keys(text, narrow)
    yield from _in_requests(text, lower)
    yield from map(Secret._make, labelled_secrets(text, lower))
    yield from _numbers(text, lower, narrow.translate(_DIGITS))
    yield from _bare_passwords(text, narrow)


def _private_keys(text: str) -> Iterator[Secret]:
    for block in compiled(patterns.PRIVATE_KEY).finditer(text):
        if block["body"] or (block["end"] and block["end"].partition("-----")[0].strip()):
            yield Secret("private-key", *block.span())


def _keys(text: str, narrow: bytes) -> Iterator[Secret]:
    mask = narrow.translate(_KEY_CHARACTERS) + b" "
    end = 0
    while (start := mask.find(b"x" * 16, end)) >= 0:
        end = mask.find(b" ", start)
        if b"x" * 10 not in narrow[start:end].translate(_ALPHANUMERIC) and not is_random(text[start:end]):
            continue  # words joined into a name, a path or a date
        for key in compiled(_PROVIDER_KEY).finditer(text, start, end):
            if not compiled(r"(?i)x{8}|your|example|placeholder|redacted").search(key[0]):
                yield Secret("jwt" if key["jwt"] else "api-key", *key.span())
        if _is_bare_key(text, start, end):
            yield Secret("token", start, start + len(text[start:end].rstrip(".:")))


def _is_bare_key(text: str, start: int, end: int) -> bool:
    word = text[start:end].removesuffix(":").removesuffix(".")  # one that trails off in dots is a sample
    if not compiled(r"[A-Za-z0-9]{20,64}|[A-Za-z0-9+/]{40}").fullmatch(word) or word.startswith(("0x", "/")):
        return False
    before = text[max(0, start - 48) : start]
    if before.endswith(("#", "?", "&", "%", "@", "\\", ",")) or compiled(patterns.NAMES_AN_ID, re.I).search(before):
        return False
    return is_random(word) and not compiled(patterns.RANDOM_NAME).fullmatch(word)


def _in_requests(text: str, lower: str) -> Iterator[Secret]:
    if "hook" in lower:
        for match in compiled(patterns.WEBHOOK).finditer(text):
            if is_token(match["value"].rstrip("/").rpartition("/")[2]):
                yield Secret("webhook", *match.span("value"))
    if "@" in text and "://" in text:
        for match in compiled(patterns.URL_PASSWORD).finditer(text):
            if not is_placeholder(match["value"]) and REDACTED not in match["value"]:
                yield Secret("password", *match.span("value"))
        yield from (
            Secret("token", *m.span("value"))
            for m in compiled(patterns.URL_TOKEN).finditer(text)
            if is_token(m["value"])
        )
    if "bearer" in lower or "authorization" in lower:
        for match in compiled(patterns.AUTH_HEADER, re.I).finditer(text):
            value = match["value"].rstrip(".")
            if is_token(value) or ("basic" in match[0].lower() and value[1:] != value[1:].lower() and "_" not in value):
                yield Secret("token", match.start("value"), match.start("value") + len(value))
    if any(map(lower.__contains__, patterns.COMMAND_HINTS)):
        for match in compiled(patterns.COMMAND_PASSWORD, re.I).finditer(text):
            if is_password(match["value"], words_count="identified by" not in match[0]):
                yield Secret("password", *match.span("value"))


def _numbers(text: str, lower: str, digits: bytes) -> Iterator[Secret]:
    if b"xxx" not in digits:
        return
    hints = patterns.ID_HINTS if text.isascii() else patterns.ID_HINTS + patterns.ID_HINTS_CHINESE
    if any(map(lower.__contains__, hints)):
        for match in compiled(patterns.ID_LABEL).finditer(lower):
            is_code = bool(match["code"])
            if (is_code or len(match["value"]) >= 7) and not compiled(r"\d{4}-\d\d-\d\d").fullmatch(match["value"]):
                is_card = is_code or bool(match["card"])
                yield Secret("card" if is_card else "identity-number", *match.span("value"))
    if b"x" * 13 in digits or b"xxxx xxxx" in digits or b"xxx xx xxxx" in digits:
        yield from _unlabelled_numbers(text)


def _unlabelled_numbers(text: str) -> Iterator[Secret]:
    shapes = f"{patterns.CARD_LAYOUT}|{patterns.US_SSN}|{patterns.CHINESE_ID}"
    for match in compiled(rf"(?<![\w./=#-])(?:{shapes})(?![\w/]|[.-]\w)").finditer(text):
        digits = match[0].replace(" ", "").replace("-", "")
        if len(digits) == 9 or compiled(patterns.CHINESE_ID).fullmatch(digits):
            yield Secret("identity-number", *match.span())
        elif _is_card(digits) and not compiled(r"(?i)(?:\b|_)id\W{0,4}$").search(text[: match.start()][-8:]):
            yield Secret("card", *match.span())


def _is_card(digits: str) -> bool:
    issued = compiled(patterns.CARD_ISSUER).fullmatch(digits) is not None
    return issued and passes_luhn(digits) and not compiled(patterns.TEST_CARDS).fullmatch(digits)


def _bare_passwords(text: str, narrow: bytes) -> Iterator[Secret]:
    symbols = narrow.replace(b"**", b"  ").replace(b"# ", b"  ").translate(_PASSWORD_SYMBOLS)
    if b"x" not in symbols:
        return
    mask = narrow.translate(_PASSWORD_CHARACTERS) + b" "
    end = 0
    while (symbol := symbols.find(b"x", end)) >= 0:
        start, end = mask.rfind(b" ", 0, symbol) + 1, mask.find(b" ", symbol)
        word = text[start:end].strip("*")
        if looks_like_password(word) and not _is_part_of_code(text, start, end):
            start = text.index(word, start)
            yield Secret("password", start, start + len(word))


def _is_part_of_code(text: str, start: int, end: int) -> bool:
    follows = compiled(r"[/=(\[{<\\]|[.:]\w").match(text, end)
    return follows is not None or text[start - 1 : start] in ("/", "\\", "=", ".", "<")
