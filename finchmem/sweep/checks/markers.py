"""Files in which the markers of an exported block do not pair, so that memory cannot be told from the export."""

from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.text.exported import block_in


def check(store: Store) -> list[Finding]:
    paths = [file.path for file in store.cache.files()] if store.layout.foreign else []
    problems = store.cache.derive("markers", paths, lambda path: _problem_in(store.read(path)))
    return [
        Finding("unreadable", path, f"{problem.capitalize()}. Until then, only secrets are looked for in it.")
        for path, problem in problems.items()
        if problem
    ]


def _problem_in(text: str) -> str:
    try:
        block_in(text)
    except ValueError as error:
        return str(error)
    return ""
