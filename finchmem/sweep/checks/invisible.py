"""Characters that a person cannot see in a file, and a model reads."""

from finchmem.store.cache.queries import StoredFile
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.text.invisible import invisible_by_line
from finchmem.text.plain import count, fingerprint


def check(store: Store) -> list[Finding]:
    files = {file.path: file for file in store.cache.files() if file.role != "archive"}
    found = store.cache.derive("invisible", files, lambda path: invisible_by_line(store.read(path)))
    return [_finding(files[path], lines) for path, lines in found.items() if lines]


def _finding(file: StoredFile, lines: list[tuple[int, int]]) -> Finding:
    amount = f"{count(sum(number for _, number in lines), 'invisible character')} on {count(len(lines), 'line')}"
    key = fingerprint("invisible", file.path, amount)
    proposal = Proposal(
        "UPDATE",
        file.path,
        f"Remove {amount}.",
        reason="an agent that reads the file would read them, and you cannot see them",
        action="strip-invisible",
        path=file.path,
        hashes={file.path: file.digest},
        key=key,
    )
    return Finding("invisible", file.path, amount, lines[0][0], key=key, proposals=[proposal])
