"""What stops a sync before it commits or writes."""

import posixpath
import tomllib
from collections.abc import Collection
from pathlib import Path

from finchmem.errors import FinchmemError, SyncError
from finchmem.git import join_paths, split_paths
from finchmem.store.formats import frontmatter
from finchmem.store.layout import BOOKKEEPING, POLICY_FILE, Layout
from finchmem.store.store import policy_from
from finchmem.sync.paths import Files
from finchmem.sync.repository import Repository
from finchmem.sync.summary import changes_between
from finchmem.text.encoding import decode, searchable_text
from finchmem.text.plain import count, fold
from finchmem.text.secrets import has_secret, open_secrets

_MEMORY_ROLES = ("fact", "document", "index", "user", "space", "lessons")
_MOST_NAMED = 3
_SAMPLE = 50


def secret_line(data: bytes, cleared: set[str]) -> int | None:
    """`cleared` are the store's rejections, among them what the user has called no secret."""
    text = searchable_text(data)
    return next((text.count("\n", 0, secret.start) + 1 for secret in open_secrets(text, cleared)), None)


def refuse_secrets(files: Files, cleared: set[str]) -> None:
    lines = {path: 1 if has_secret(path) else secret_line(data, cleared) for path, data in files.items()}
    if places := [f"{path}:{line}" for path, line in sorted(lines.items()) if line]:
        advice = "Nothing was sent. Take it out, or answer `finchmem sweep --force`, and sync again."
        raise SyncError(f"There is a secret at {some_of(places)}. {advice}", "secret")


def refuse_filters(repository: Repository, paths: list[str]) -> None:
    """Sync commits bytes as they are. Where the user has git encrypt them, that would give them away."""
    if not paths or repository.dedicated or not any(name.startswith("filter.") for name in repository.settings):
        return
    asked = join_paths([repository.prefix + path for path in paths])
    fields = split_paths(repository.git.run("check-attr", "-z", "--stdin", "filter", stdin=asked))
    for path, name in zip(fields[::3], fields[2::3], strict=False):
        if {f"filter.{name}.clean", f"filter.{name}.process"} & repository.settings.keys():
            advice = "Commit and push it with git, or give the store a repository of its own."
            raise SyncError(f"{path} goes through the git filter {name}, and sync runs no filters. {advice}", "filter")


def refuse_unreadable(files: Files) -> None:
    """A store that this version could no longer open is not let in."""
    folded = {fold(path) for path in files}
    if both := sorted(folded & {folder for path in folded for folder in _folders_of(path)}):
        raise SyncError(f"{both[0]} is a file on one machine and a folder on another. Rename one, and sync again.")
    try:
        table = tomllib.loads(decode(files.get(POLICY_FILE, b""))[0])
        policy_from({key.lower(): value for key, value in table.items()}, Path(POLICY_FILE), "The remote")
    except (ValueError, RecursionError) as error:
        raise SyncError(
            f"The remote's {POLICY_FILE} cannot be read: {error}. Correct it there.", "bad_config"
        ) from None
    except FinchmemError as error:
        raise SyncError(f"Nothing was merged. {error.message}", error.code) from None


def refuse_stranded(stranded: dict[str, str]) -> None:
    """A store is not in sync while the remote lacks one of its memories. The first cause is named."""
    if cause := next(iter(stranded.values()), None):
        paths = [path for path in stranded if stranded[path] == cause]
        raise SyncError(f"The rest is synced, but only this machine has {some_of(paths)}. {cause}", "incomplete")


def refuse_second_store(paths: Collection[str], remote: str) -> None:
    """A store begun beside the remote's own would be in sync, and never see a fact of the other machines."""
    folders = sorted(posixpath.dirname(path) for path in paths if posixpath.basename(path) == POLICY_FILE)
    if folders and folders[0]:
        advice = f"Clone it with git, and give the clone's {folders[0]} folder as the store."
        raise SyncError(f"{remote} keeps its store in {folders[0]}/, beside other files. {advice}", "other_layout")


def large_removal(layout: Layout, before: Files, after: Files, *, forgets_count: bool) -> str | None:
    """Such as "8 of the store's 10 memories", if that much of it would go."""
    total = sum(layout.role(path) in _MEMORY_ROLES for path in before)
    changes = [c for c in changes_between(layout, before, after) if not c.path or layout.role(c.path) in _MEMORY_ROLES]
    renamed = {data for path, data in after.items() if path not in before}
    removed = sum(c.verb == "purge" or (c.verb == "remove" and before[c.path] not in renamed) for c in changes)
    removed += sum(c.verb == "update" and not after[c.path].strip() for c in changes)
    gone = removed + (sum(change.verb == "forget" for change in changes) if forgets_count else 0)
    facts = sum(layout.role(path) in ("fact", "document") for path in before) or total
    if (removed >= 3 and 2 * removed > facts) or (removed >= 10 and 5 * removed > facts) or (5 <= gone > facts / 2):
        return f"{gone:,} of the store's {count(total, 'fact and page', 'facts and pages')}"
    return None


def some_of(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _folders_of(path: str) -> list[str]:
    folder = posixpath.dirname(path)
    return [folder, *_folders_of(folder)] if folder else []


def layout_with(repository: Repository, commit: str | None, ours: str | None) -> Layout:
    """How to read the store once this commit is merged into ours. Raises if that would hide one side's facts."""
    layout = repository.layout
    flat = _is_flat(repository, commit, layout)
    if flat is None or flat == layout.flat:
        return layout
    if layout.exists and (flat or _is_flat(repository, ours, layout)):
        kinds = ["a workspace with a memory/ folder", "one flat folder of facts"]
        raise SyncError(
            f"This store is {kinds[layout.flat]}, and the remote is {kinds[flat]}. "
            "Give it a remote of its own, or join from an empty folder and `finchmem import` these facts.",
            "other_layout",
        )
    return layout._replace(flat=flat)


def _is_flat(repository: Repository, commit: str | None, layout: Layout) -> bool | None:
    """None where the commit does not show."""
    entries = {path.lower(): entry for path, entry in repository.entries(commit).items() if entry.mode[:3] == "100"}
    if any(path.startswith("memory/") and path.endswith(".md") for path in entries):
        return False
    if any(path.startswith((f"{BOOKKEEPING}/archive/", f"{BOOKKEEPING}/log/")) for path in entries):
        return True
    top = [entry.oid for path, entry in entries.items() if "/" not in path and path.endswith(".md")][:_SAMPLE]
    blobs = repository.blobs(top)
    heads = (frontmatter.parse(blobs[oid].decode("utf-8-sig", "replace")).meta for oid in top)
    if any({"name", "description"} <= head.keys() for head in heads):
        return True
    return True if "memory.md" in entries and not layout.exists else None
