"""The checks that differ for a team store, which has no index, and whose facts nobody counts the use of."""

from finchmem.store import team_files
from finchmem.store.layout import POLICY_FILE
from finchmem.store.store import Store
from finchmem.store.team_index import BEYOND_THE_LIMIT, marker_problem
from finchmem.sweep.checks import unused
from finchmem.sweep.finding import Finding


def check_files(store: Store) -> list[Finding]:
    rows = [(file.path, file.problem) for file in store.cache.files_with_problems()]
    beyond = team_files.list_files(store.root)[team_files.MAX_FILES :]
    rows += [(name, BEYOND_THE_LIMIT) for name, *_ in beyond[:1]] + [(POLICY_FILE, marker_problem(store.root))]
    return [Finding("unreadable", path, f"It is left out: {problem}.") for path, problem in rows if problem]


def check_lifetimes(store: Store) -> list[Finding]:
    return [finding for finding in unused.check(store) if finding.kind == "expired"]
