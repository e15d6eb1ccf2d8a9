"""Find and redact credentials, card numbers and identity numbers.

Every file of a store passes through here, so a rule runs only where something cheap (a substring, or a shape) says
that it could match. The rules are in secret_forms.py and secret_labels.py.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from finchmem.text import secret_forms as forms
from finchmem.text import secret_labels as labels
from finchmem.text.plain import digest
from finchmem.text.secret_rule import Rule, Text, compiled
from finchmem.text.secret_values import is_random

REDACTED = "[REDACTED]"
_UNHINTED = (forms.WORD_LIST, forms.BARE_PASSWORD)
RULES = (*forms.KEY_RULES, *forms.RULES, *labels.RULES, *forms.NUMBER_RULES, forms.RANDOM_STRING, *_UNHINTED)

_LINE_BREAK = r"\r\n|[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]"
_UNGUESSABLE = 20  # characters of a random string
_ASCII = bytes(range(128))
_NO_LETTERS = bytes([*range(0x80, 0xC3), 0xE2, 0xEF, 0xF0])  # all that UTF-8 needs for punctuation, arrows and emoji


class Secret(NamedTuple):
    """Where a secret stands. It does not hold the value, so it is safe to print."""

    kind: str  # api-key, jwt, private-key, webhook, token, password, card or identity-number
    start: int
    end: int
    rule: str
    doubtful: bool  # it could as well be a public id, a path or a word


def find_secrets(text: str) -> list[Secret]:
    """The secrets in order. Those that overlap are joined into one, which is doubtful only if all of them are."""
    joined: list[Secret] = []
    for secret in sorted(_confirmed_by_line(text, list(_scan(text))), key=lambda found: found.start):
        if joined and secret.start < joined[-1].end:
            last = joined[-1]
            surer = secret if last.doubtful and not secret.doubtful else last
            joined[-1] = surer._replace(start=last.start, end=max(secret.end, last.end))
        else:
            joined.append(secret)
    return joined


def has_secret(text: str) -> bool:
    """Whether `redact` would change the text."""
    return next(_scan(text), None) is not None


def redact(text: str, find: Callable[[str], list[Secret]] = find_secrets) -> str:
    """The text with [REDACTED] for each secret, and with as many lines as before."""
    while found := find(text):  # taking one out can lay its neighbour bare
        text = _without(text, found)
    return text


def keyed_secrets(text: str) -> list[tuple[Secret, str]]:
    """Each secret, a doubtful one with the key under which the user's "not a secret" is kept.

    A long random string is known by its hash, wherever it stands. Any other could be guessed from a hash, so its key
    is made of its length and the rest of its line.
    """
    found = find_secrets(text)
    if not any(secret.doubtful for secret in found):
        return [(secret, "") for secret in found]
    masked, keyed, shift = _without(text, found), [], 0
    for secret in found:
        value, at = text[secret.start : secret.end], secret.start + shift
        shift += len(_without(value, [secret._replace(start=0, end=len(value))])) - len(value)
        if len(value) < _UNGUESSABLE or not is_random(value):
            before, after = masked[max(0, at - 200) : at].rpartition("\n")[2], masked[at : at + 200].partition("\n")[0]
            value = f"{len(value)}\n{before}\n{after.rstrip()}"
        keyed.append((secret, digest(f"not a secret\n{value}".encode(errors="replace")) if secret.doubtful else ""))
    return keyed


def open_secrets(text: str, cleared: Container[str]) -> list[Secret]:
    """The secrets, less the doubtful ones that the user has cleared."""
    return [secret for secret, key in keyed_secrets(text) if not key or key not in cleared]


def _confirmed_by_line(text: str, found: list[Secret]) -> list[Secret]:
    """Beside a certain password, a word that is shaped like nothing else is one too."""
    if not any(secret.doubtful for secret in found):
        return found
    lines = {text.rfind("\n", 0, each.start) for each in found if each.kind == "password" and not each.doubtful}
    return [
        each._replace(doubtful=False)
        if each.rule == forms.BARE_PASSWORD.name and text.rfind("\n", 0, each.start) in lines
        else each
        for each in found
    ]


def _without(text: str, found: list[Secret]) -> str:
    pieces, position = [], 0
    for secret in found:
        breaks = compiled(_LINE_BREAK).findall(text, secret.start, secret.end)
        pieces += [text[position : secret.start], REDACTED, *(mark + REDACTED for mark in breaks)]
        position = secret.end
    return "".join(pieces) + text[position:]


def _scan(raw: str) -> Iterator[Secret]:
    text = Text(raw)
    for rule in _rules_for(text):
        for start, end, doubtful in rule.find(text):
            yield Secret(rule.kind, start, end, rule.name, doubtful)


def _rules_for(text: Text) -> list[Rule]:
    """The rules that could match, the most specific first. What they start from is noted in `text`."""
    rules: list[Rule] = []
    text.words, text.numbers = forms.long_words(text), forms.number_places(text)
    if text.words:
        words = " ".join(text.raw[start:end] for start, end in text.words)
        rules += _hinted(_KEY_RULES, [hint for hint in _KEY_RULES if hint in words])
    if hints := _hints_in(text):
        rules += _hinted(_FORM_RULES, hints)
        rules += labels.rules_for(text, filter(_LABEL_HINTS.__contains__, hints))
    if text.numbers:
        rules += forms.NUMBER_RULES
    return [*rules, forms.RANDOM_STRING, *_UNHINTED] if text.words else [*rules, *_UNHINTED]


def _hinted(by_hint: dict[str, list[Rule]], hints: Iterable[str]) -> Iterable[Rule]:
    return {rule.name: rule for hint in hints for rule in by_hint.get(hint, ())}.values()


def _hints_in(text: Text) -> list[str]:
    """ASCII and other characters are searched apart, which keeps each search short."""
    if text.raw.isascii():
        return [hint for hint in _ASCII_HINTS if hint in text.lower]
    plain = text.narrow.lower().decode()
    found = [hint for hint in _ASCII_HINTS if hint in plain]
    other = text.lower.encode(errors="replace").translate(None, _ASCII)
    if other.translate(None, _NO_LETTERS):
        found += [hint for hint, letters in _OTHER_HINTS.items() if letters in other]
    return found


def _by_hint(rules: Iterable[Rule]) -> dict[str, list[Rule]]:
    table: dict[str, list[Rule]] = {}
    for rule in rules:
        for hint in rule.hints:
            table.setdefault(hint, []).append(rule)
    return table


_KEY_RULES, _FORM_RULES, _LABEL_HINTS = _by_hint(forms.KEY_RULES), _by_hint(forms.RULES), frozenset(labels.HINTS)
_HINTS = dict.fromkeys([*_FORM_RULES, *labels.HINTS])
_ASCII_HINTS = tuple(filter(str.isascii, _HINTS))
_OTHER_HINTS = {hint: hint.encode().translate(None, _ASCII) for hint in _HINTS if not hint.isascii()}
