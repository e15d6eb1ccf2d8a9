"""Secrets that show only by the words around them: "the password is…", `API_KEY=…`, `--token …`."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from finchmem.text import secret_patterns as patterns
from finchmem.text.secret_values import compiled, is_password, is_random, is_token

Link = Literal["assigned", "listed", "said", "option", "beside"]
_SURROUNDINGS = 60


class _Mention(NamedTuple):
    """A label, and the value that follows it."""

    label: str  # the name of its group in LABEL
    word: str
    before: str  # lower-cased
    link: Link
    value: str
    quoted: bool
    after: str


def labelled_secrets(text: str, lower: str) -> Iterator[tuple[str, int, int]]:
    """The kind, start and end of each. `lower` is `text` in lower case, with every character in its place."""
    for hint in patterns.LABEL_HINTS if text.isascii() else patterns.LABEL_HINTS + patterns.LABEL_HINTS_CHINESE:
        if hint in lower:
            yield from _with_hint(hint, text, lower)


def _with_hint(hint: str, text: str, lower: str) -> Iterator[tuple[str, int, int]]:
    position = 0
    while (start := lower.find(hint, position)) >= 0:
        position = start + 1
        if label := compiled(patterns.LABEL).match(lower, start):
            for found in _around(label, text):
                yield found
                position = max(position, found[2])


def _around(label: re.Match[str], text: str) -> Iterator[tuple[str, int, int]]:
    if label["login"]:
        other = compiled(patterns.LOGIN_PAIR, re.I).match(text, label.end())
    elif label["password"]:
        other = compiled(patterns.VALUE_FIRST).search(text, max(0, label.start() - _SURROUNDINGS), label.start())
    else:
        other = None
    if other and _can_only_be_password(value := _trimmed(other["value"])):
        yield "password", other.start("value"), other.start("value") + len(value)
    link = compiled(patterns.LINK, re.I).match(text, label.end())
    if link and (mention := _mention(label, link)):
        start = link.start("quoted" if mention.quoted else "bare")
        kind = "password" if mention.label in ("password", "short", "pin") else "token"
        if _gives_password(mention) if kind == "password" else _gives_token(mention):
            rest = compiled(patterns.REST_OF_VALUE).match(text, link.end()) if link["more"] is not None else None
            yield kind, start, rest.end() if rest else start + len(mention.value)


def _mention(label: re.Match[str], link: re.Match[str]) -> _Mention | None:
    text, start = link.string, link.start("quoted" if link["quoted"] else "bare")
    if start == label.end() and label[0].isascii():
        return None
    value = link["quoted"] or _trimmed(link["bare"])
    if label[0] == "passphrase" and (phrase := compiled(patterns.PHRASE).match(text, start)):
        value = phrase[0]
    after = text[start + len(value) : start + len(value) + _SURROUNDINGS]
    if not value or after.startswith(("...", "…")) or compiled(patterns.ABOUT_A_SECRET, re.I).match(link[0]):
        return None
    before = label.string[max(0, label.start() - _SURROUNDINGS) : label.start()]
    return _Mention(label.lastgroup or "", label[0], before, _link(link, before), value, bool(link["quoted"]), after)


def _link(link: re.Match[str], before: str) -> Link:
    if link["assigned"]:
        return "assigned" if link["assigned"].endswith("=") and " " not in link[0] else "listed"
    if link["said"] or (link["changed"] and compiled(patterns.CHANGES).search(before)):
        return "said"
    return "option" if compiled(r"--[a-z-]{0,20}$").search(before) else "beside"


def _trimmed(bare: str) -> str:
    """An unquoted value without the punctuation, the Markdown or the next parameter after it."""
    value = compiled(r"[&;]\w+=|\\n").split(bare, maxsplit=1)[0].rstrip(".,;:)]}|\\")
    return value.strip("*") if value.endswith("**") else value.removesuffix("?")


def _gives_token(mention: _Mention) -> bool:
    value, before = mention.value, mention.before
    if mention.word == "login" or value.startswith(("pk_", "phc_")):
        return False
    if mention.word == "secret" and compiled(patterns.SECRET_OWNERS).search(before) and mention.link != "beside":
        return is_password(value, words_count=mention.link == "assigned")  # people choose these, like passwords
    if not is_token(value) or compiled(patterns.PUBLIC_OWNERS).search(before):
        return False
    owned = mention.label != "key" or compiled(patterns.KEY_OWNERS).search(before) is not None
    if owned and mention.link != "beside":
        return True
    # The word may mean something else here, so the value must leave no doubt. 40 digits would be a commit.
    is_hex = (owned or mention.link != "beside") and compiled(r"[0-9a-f]{32}").fullmatch(value) is not None
    return is_hex or (len(value) >= 16 and is_random(value))


def _gives_password(mention: _Mention) -> bool:
    value, before = mention.value, mention.before
    if mention.label != "password" and compiled(r"[a-z]$").search(before):
        return False  # bypass, spin
    if mention.label == "pin":
        return mention.link != "beside" and value.isdigit() and 4 <= len(value) <= 8
    if mention.label == "short" and not before.endswith("_"):  # also a verb, a test result and a shell command
        return (mention.link != "beside" or mention.word != "pass") and _can_only_be_password(value)
    if mention.link == "beside":
        return _can_only_be_password(value) or (value.isdigit() and len(value) >= 6)
    if mention.quoted and mention.link == "listed" and compiled(patterns.SAMPLE_PASSWORD, re.I).fullmatch(value):
        return False
    if mention.quoted and mention.link == "said" and not mention.word.isascii() and not value.isascii():
        return len(value) >= 4
    ending = patterns.OWN_CLAUSE_END if compiled(r"\bmy (?:\w+ )?$").search(before) else patterns.CLAUSE_END
    stands_alone = mention.quoted or mention.link in ("assigned", "option") or compiled(ending).match(mention.after)
    return is_password(value, words_count=bool(stands_alone))


def _can_only_be_password(value: str) -> bool:
    mixed = compiled(r"(?=.*\d)(?=.*(?:[a-z]{3}.*[a-z]|[!@#$%^&*]))[^/ =_.-]{6,}").fullmatch(value) or is_random(value)
    return bool(mixed) and len(value) >= 6 and "/" not in value and is_password(value, words_count=False)
