"""Secrets in a store's files. A finding says where, and shows nothing of the line."""

from typing import Any, NamedTuple

from finchmem.store.cache.queries import StoredFile
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.text.plain import count, fingerprint

_FOR_GOOD = "this cannot be undone, and git's history keeps its copy, so revoke them too"


class _Place(NamedTuple):
    line: int
    column: int
    length: int
    rule: str
    doubt: str  # for a doubtful match, the key of its question
    surroundings: str  # a fingerprint of the redacted line


def check(store: Store) -> list[Finding]:
    """The one check that looks in the archive, which travels with the store."""
    files = {file.path: file for file in store.cache.files() if file.secret}
    findings = []
    for path, rows in store.cache.derive("secret places", files, lambda path: _places(store.read(path))).items():
        places = [_Place(*row) for row in rows]
        findings += _certain(files[path], [place for place in places if not place.doubt])
        findings += [_doubtful(files[path], place) for place in places if place.doubt]
    return findings


def _places(text: str) -> list[_Place]:
    from finchmem.text.secrets import keyed_secrets, redact

    if not (found := keyed_secrets(text)):
        return []
    lines, places, number, position = redact(text).split("\n"), [], 1, 0
    for secret, doubt in found:
        number, position = number + text.count("\n", position, secret.start), secret.start
        column, surroundings = secret.start - text.rfind("\n", 0, secret.start), fingerprint(lines[number - 1][:400])
        places.append(_Place(number, column, secret.end - secret.start, secret.rule, doubt, surroundings))
    return places


def _proposal(op: str, file: StoredFile, text: str, **more: Any) -> Proposal:
    return Proposal(op, file.path, text, path=file.path, hashes={file.path: file.digest}, **more)


def _certain(file: StoredFile, places: list[_Place]) -> list[Finding]:
    # The key must not be made from the secret: a short password could be guessed from it.
    key = fingerprint("secret", file.path, *(f"{place.length} {place.surroundings}" for place in places))
    rules: dict[int, list[str]] = {}
    for place in places:
        rules.setdefault(place.line, []).append(place.rule)
    text = f"Blot out the secrets on {count(len(rules), 'line')}. The rest of the file stays."
    proposal = _proposal("DELETE", file, text, reason=_FOR_GOOD, action="redact", key=key)
    return [
        Finding("secret", file.path, _described(names), line, key=key, proposals=[proposal])
        for line, names in rules.items()
    ]


def _described(rules: list[str]) -> str:
    return f"{count(len(rules), 'secret')}: {', '.join(dict.fromkeys(rules))}"


def _doubtful(file: StoredFile, place: _Place) -> Finding:
    where = f"{place.length} characters from column {place.column}"
    proposal = _proposal(
        "ASK",
        file,
        f"Is it a secret? Line {place.line}, {where}.",
        reason="it could be a public id, a path or a word, and blotting it out cannot be undone",
        action="redact-doubtful",
        choices={"blot": "redact-doubtful", "not a secret": "none"},
        key=place.doubt,
    )
    text = f"perhaps a secret: {place.rule}, {where}"
    return Finding("secret", file.path, text, place.line, key=place.doubt, proposals=[proposal])
