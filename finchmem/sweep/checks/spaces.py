"""A space that holds two projects, and a project that has two spaces."""

from itertools import combinations

from finchmem.store.space_keys import COMMIT, are_one_project, has_folder, remotes_in
from finchmem.store.spaces import keys_by_space
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding


def check(store: Store) -> list[Finding]:
    pages, page = keys_by_space(store), store.layout.space_page
    findings = [
        Finding(
            "space",
            page(name),
            f"The space {name} holds more than one project: {', '.join(remotes_in(keys))}. To part them, run `finchmem "
            f"spaces link NAME --new` in one. If they belong together, run `finchmem spaces link {name}` in one.",
        )
        for name, keys in pages.items()
        if _is_mixed(keys)
    ]
    return findings + [
        Finding(
            "space",
            page(other),
            f"The spaces {one} and {other} are one project's. To join them, run `finchmem spaces link {one}` in it.",
        )
        for one, other in combinations(pages, 2)
        if are_one_project(pages[one], pages[other])
    ]


def _is_mixed(keys: list[str]) -> bool:
    """A link, or a remote that was changed, puts a folder on the page. A fork has its upstream's name and commit."""
    remotes, commits = remotes_in(keys), [key for key in keys if key.startswith(COMMIT)]
    names = {remote.rpartition("/")[2] for remote in remotes}
    return len(remotes) > 1 and not has_folder(keys) and (len(names) > 1 or len(commits) != 1)
