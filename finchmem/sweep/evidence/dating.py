"""When each line of a memory was written, and so which commits it spoke of."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

from finchmem.checkout import repository_root
from finchmem.store.formats import frontmatter
from finchmem.store.store import Store
from finchmem.sweep.evidence.repository import OutOfTimeError, Repository, UnansweredError
from finchmem.sweep.evidence.verdict import Written
from finchmem.sweep.written import History, keep_last_written, stated_day
from finchmem.text.plain import fingerprint

DAY = 86_400
_COMMITS_OF_A_DAY = 8
_MOST_PATHS = 200  # on git's command line; beyond that their folder stands for them
_MAX_RENAMES = 3


def commits_then(repository: Repository, written: Written) -> tuple[str, ...]:
    if written.commit:
        return (written.commit,)
    mainline = repository.mainline
    start = bisect_left(mainline, written.time, key=lambda commit: commit[0])
    end = bisect_left(mainline, written.time + (1 if written.exact else DAY), key=lambda commit: commit[0])
    # A memory that is older than the first commit spoke of code that was yet to be committed.
    during = mainline[max(0, start - 1) : end] or mainline[:_COMMITS_OF_A_DAY]
    step = -(-len(during) // _COMMITS_OF_A_DAY)
    return tuple(commit for _, commit in during[::-step][::-1])


def line_key(line: str) -> str:
    """A formatter's new padding or bullet does not make a line new."""
    return fingerprint(" ".join(line.replace("*", " ").replace("|", " ").lstrip("-+> \t").split()))[:12]


def lines_written(store: Store, keys: dict[str, set[str]], project: Repository) -> dict[str, dict[str, Written]]:
    """For each file, by `line_key`. What git does not know is as old as its file, when the line was first seen."""
    name = f"lines {project.root}"
    kept, files = store.cache.kept(name), {file.path: file for file in store.cache.files()}
    root = repository_root(store.root)
    home = project if root == project.root else Repository(root) if root else None
    head = _head_of(home)
    known: dict[str, Any] = kept.get("files", {})
    stale = [path for path in keys if known.get(path, {}).get("state") != [files[path].digest, head]]
    added = _added(home, store.root, stale) if home and head and stale else {}
    history = History(store)
    for path in stale:
        before, of_file = known.get(path, {}).get("lines", {}), None
        lines = {
            key: added[key] if home is project else added[key]._replace(commit="") for key in keys[path] & added.keys()
        }
        for key in keys[path] - lines.keys():
            if not of_file:
                day = stated_day(path, frontmatter.parse(store.read(path)).meta) or history.day_of_file(files[path])
                of_file = _on_day(day, files[path].mtime)
            lines[key] = min(of_file, Written(*before.get(key, of_file))._replace(commit=""))
        known[path] = {"state": [files[path].digest, head], "lines": lines}
    if stale:
        store.cache.keep(name, {"files": {path: known[path] for path in known.keys() & files.keys()}})
        times = ((path, max((when[0] for when in known[path]["lines"].values()), default=0)) for path in stale)
        keep_last_written(store, {files[path]: Written(latest).day for path, latest in times if latest})
    return {path: {key: Written(*when) for key, when in known[path]["lines"].items()} for path in keys}


def _on_day(day: date, mtime: int) -> Written:
    start = int(datetime.combine(day, time(), UTC).timestamp())
    return Written(start, exact=False) if not start <= mtime < start + DAY else Written(mtime)


def _head_of(repository: Repository | None) -> str:
    try:
        return repository.head if repository else ""
    except OutOfTimeError:
        raise
    except UnansweredError:
        return ""


def _added(repository: Repository, folder: Path, paths: list[str]) -> dict[str, Written]:
    """The commit that first added each line to these files, or to those that they were renamed from."""
    prefix = folder.relative_to(repository.root)
    wanted = [(prefix / path).as_posix() for path in paths] if len(paths) <= _MOST_PATHS else [prefix.as_posix()]
    found: dict[str, Written] = {}
    for _ in range(_MAX_RENAMES):
        creations = []
        for written, patch in _patches(repository, wanted):
            creations += [written.commit] if "\nnew file mode" in patch else []
            for key in {line_key(line[1:]) for line in patch.split("\n") if line.startswith("+")}:
                if key not in found or written.time <= found[key].time:
                    found[key] = written
        wanted = [old for old, new in repository.renames(creations).items() if new in wanted]
        if not wanted:
            break
    return found


def _patches(repository: Repository, paths: list[str]) -> Iterator[tuple[Written, str]]:
    """Newest first. A merge adds the lines that none of its parents had."""
    plain = ("--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--text")
    options = ("-p", "-c", "-U0", "--topo-order", *plain)
    log = repository.git("--literal-pathspecs", "log", *options, "--format=%x00%x01%H %ct", "HEAD", "--", *paths)
    for block in log.split("\0\x01")[1:]:
        header, _, patch = block.partition("\n")
        commit, _, when = header.partition(" ")
        if when.isdecimal():
            yield Written(int(when), commit), patch
