"""Files that are left out, wholly or in part, where there is no index to report them."""

from finchmem.store import team_files
from finchmem.store.formats.facts import without_sync
from finchmem.store.layout import POLICY_FILE
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.text.exported import block_in


def check_team_files(store: Store) -> list[Finding]:
    from finchmem.store.team_index import BEYOND_THE_LIMIT, marker_problem

    rows = [(file.path, file.problem) for file in store.cache.files_with_problems()]
    beyond = team_files.list_files(store.root)[team_files.MAX_FILES :]
    rows += [(name, BEYOND_THE_LIMIT) for name, *_ in beyond[:1]] + [(POLICY_FILE, marker_problem(store.root))]
    return [
        Finding("unreadable", path, f"It is left out: {without_sync(problem)}.") for path, problem in rows if problem
    ]


def check_markers(store: Store) -> list[Finding]:
    """Where the markers of an exported block do not pair, memory cannot be told from the export."""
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
