"""Secrets that stand in a store's files. A finding says where, and never what."""

from typing import Any

from finchmem.store.cache import StoredFile
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.text.plain import count, fingerprint, shorten


def check(store: Store) -> list[Finding]:
    """The one check that looks in the archive, which travels with the store."""
    files = {file.path: file for file in store.cache.files() if file.secret}
    places = store.cache.derive("secrets", files, lambda path: _places(store.read(path)))
    return [finding for path, found in places.items() if found for finding in _findings(files[path], found)]


def _places(text: str) -> list[list[Any]]:
    """Each line on which a secret starts: its number, the kind, the length, and the redacted words around it."""
    from finchmem.text.secrets import REDACTED, find_secrets, redact

    lines, found, number, position = redact(text).split("\n"), {}, 1, 0
    for kind, start, end in find_secrets(text):
        number, position = number + text.count("\n", position, start), start
        if number not in found:
            line = lines[number - 1]
            left = max(0, line.find(REDACTED) - 60)
            found[number] = [number, kind, end - start, ("…" if left else "") + shorten(line[left : left + 400], 120)]
    return list(found.values())


def _findings(file: StoredFile, places: list[list[Any]]) -> list[Finding]:
    # The key must not be made from the secret: a short password could be guessed from it.
    key = fingerprint("secret", file.path, *(f"{length} {words}" for _, _, length, words in places))
    proposal = Proposal(
        "DELETE",
        file.path,
        f"Blot out the secrets on {count(len(places), 'line')}. The rest of the file stays.",
        reason="this cannot be undone, and git's history keeps its copy, so revoke them too",
        action="redact",
        path=file.path,
        hashes={file.path: file.digest},
        key=key,
    )
    return [
        Finding("secret", file.path, f"{kind}: {words}", line, key=key, proposals=[proposal])
        for line, kind, _, words in places
    ]
