"""Cited paths against the default branch. One that history does not show to have existed is no alarm."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping

from finchmem.sweep.evidence import cues
from finchmem.sweep.evidence.repository import Removal, Repository
from finchmem.sweep.evidence.verdict import (
    CONFIRMED,
    DOUBTFUL,
    EXPIRED,
    NEEDS_USER,
    SUPERSEDED,
    UNKNOWN,
    Answers,
    Question,
    Verdict,
)
from finchmem.text.plain import lazy_pattern

_MAX_RENAMES = 8
_NOT_IN_A_ROUTE = lazy_pattern(r"\([^()/]*\)/|\.\w+$")


def judge_paths(repository: Repository, cited: Iterable[str], *, thorough: bool) -> dict[str, Verdict]:
    """A thorough look also reads a path as the end of a longer one, as in `Scripts/Player.cs`."""
    paths = set(cited)
    verdicts = {path: CONFIRMED for path in paths if _is_on_disk(repository, path, thorough)}
    if thorough:
        verdicts |= dict.fromkeys(_matches(paths - verdicts.keys(), repository.files), CONFIRMED)
    missing = paths - verdicts.keys()
    if not missing:
        return verdicts
    removals = repository.removals(() if thorough else sorted(missing))
    if not removals and not thorough:
        return verdicts
    verdicts |= dict.fromkeys(_matches(missing, repository.files), CONFIRMED)
    gone = _matches(missing - verdicts.keys(), removals)
    # A bare folder name, such as `utils/`, or a name that many files had, is a kind of place rather than one place.
    gone = {path: files for path, files in gone.items() if not (files[0][1] and _is_bare_folder(path, files[0][0]))}
    gone = {path: files for path, files in gone.items() if "/" in path or len({out for _, out in files}) == 1}
    # A file that git was told to ignore lives on, in other checkouts.
    ignored = repository.ignored(files[0][0] for files in gone.values())
    gone = {path: files for path, files in gone.items() if files[0][0] not in ignored}
    if gone and not thorough:
        removals = repository.removals() or removals
    moves = _moves(repository, {file for files in gone.values() for file, _ in files}, removals)
    for path, files in gone.items():
        removal = removals[files[0][0]]
        verdict = _verdict(path, files, removals, moves)._replace(day=removal.day)
        verdicts[path] = Verdict(UNKNOWN) if removal.commit in repository.opaque else verdict
    return verdicts


def judge_routes(repository: Repository, questions: list[Question]) -> Answers:
    """Only a doubt, since an import's alias or a server's route need not follow the folders."""
    cited = {question.value for question in questions}
    present = _matches(cited, _spellings(repository.files))
    removals = repository.removals() if cited - present.keys() else {}
    spelled = _spellings(removals)
    gone = {route: spelled[files[0][0]] for route, files in _matches(cited - present.keys(), spelled).items()}
    ignored = repository.ignored(gone.values())
    for question in questions:
        if (file := gone.get(question.value)) and file not in ignored:
            evidence = f"{question.value} names no file since {file} went {removals[file]}"
            yield question, Verdict(DOUBTFUL, evidence, day=removals[file].day, weight=0.5)
        else:
            yield question, CONFIRMED if question.value in present else None


def _spellings(files: Iterable[str]) -> dict[str, str]:
    """Each file by its path, and by that path without its suffix and a router's `(groups)`."""
    return {spelled: file for file in files for spelled in (file, _NOT_IN_A_ROUTE.sub("", file))}


def were_there(repository: Repository, cited: Iterable[str], commit: str) -> set[str]:
    """Of paths that are gone, those that a commit still had."""
    return set(_matches(set(cited), (change.path for change in repository.changed_since(commit) if not change.new)))


def never_there(repository: Repository, cited: Iterable[str]) -> set[str]:
    """Of paths that history knows nothing of, the files that would stand among others of their kind."""
    cited = [path for path in cited if "/" in path and not is_placeholder(path)]
    folders = _matches({os.path.dirname(path) for path in cited if os.path.splitext(path)[1]}, repository.files)
    likely = {
        left_out + path: path
        for path in cited
        for file, left_out in folders.get(os.path.dirname(path), ())
        if _kind(file) == _kind(left_out + path)
    }
    absent = {whole for whole in likely if not repository.has(whole)}
    return set(likely.values()) - {likely[whole] for whole in likely.keys() - (absent - repository.ignored(absent))}


def moved_deeper(repository: Repository, cited: Iterable[str], commit: str) -> dict[str, Verdict]:
    """Paths that were whole at a commit and are now only the end of a longer one, as when `src/` joins a package."""
    paths = {path for path in cited if "/" in path.rstrip("/") and not repository.has(path)}
    changes = repository.changed_since(commit) if paths else []
    then = _matches(paths, (change.path for change in changes if change.old and not change.new))
    then = {path: files for path, files in then.items() if not files[0][1]}
    added = {change.path for change in changes if not change.old}
    now = _matches(set(then), repository.files)
    moved = [path for path, files in now.items() if all(left_out and file in added for file, left_out in files)]
    removals = repository.removals() if moved else {}
    gone = {path: files for path in moved if (files := [each for each in then[path] if each[0] in removals])}
    moves = _moves(repository, {file for files in gone.values() for file, _ in files}, removals)
    return {
        path: _verdict(path, files, removals, moves)._replace(day=removals[files[0][0]].day)
        for path, files in gone.items()
        if any(file in moves for file, _ in files)
    }


def is_placeholder(name: str) -> bool:
    return bool(re.search(cues.PLACEHOLDER, name))


def files_named(cited: Iterable[str], files: Mapping[str, str]) -> dict[str, str]:
    """The one file that each cited path names, where there is just one."""
    paths = set(cited)
    whole = {path: path for path in paths if path in files}
    matches = _matches(paths - whole.keys(), files)
    return whole | {
        path: file for path, ((file, left_out), *more) in matches.items() if not more and file == left_out + path
    }


def modules_named(cited: Iterable[str], files: Mapping[str, str]) -> dict[str, str]:
    """The same, where the suffix may be left out."""
    spelled = _spellings(files)
    return {name: spelled[path] for name, path in files_named(cited, spelled).items()}


def _kind(file: str) -> tuple[str, str]:
    return os.path.dirname(file), os.path.splitext(file)[1]


def _is_on_disk(repository: Repository, path: str, thorough: bool) -> bool:
    """A checkout that lags behind the default branch still has what was removed there, so it is no witness."""
    if not repository.has(path):
        return False
    if not thorough or repository.head == repository.tip or not repository.head:
        return True
    checked_out = repository.shared(f"files {repository.head}", lambda: repository.files_at(repository.head))
    return (
        path not in checked_out or path in repository.files or repository.is_ancestor(repository.tip, repository.head)
    )


def _matches(cited: set[str], files: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
    """For each cited path, the files that it names or holds, each with the folders that the citation leaves out."""
    by_last_part: dict[str, list[str]] = {}
    for path in cited:
        by_last_part.setdefault(path.rstrip("/").rpartition("/")[2], []).append(path)
    found: dict[str, list[tuple[str, str]]] = {}
    for file in files if cited else ():
        for part in by_last_part.keys() & file.split("/"):
            for path in by_last_part[part]:
                if (at := f"/{file}/".find(f"/{path.rstrip('/')}/")) >= 0:
                    found.setdefault(path, []).append((file, file[:at]))
    return {path: [match for match in matches if not match[1]] or matches for path, matches in found.items()}


def _is_bare_folder(path: str, file: str) -> bool:
    return "/" not in path.rstrip("/") and not file.endswith(f"/{path}")


def _moves(repository: Repository, files: set[str], removals: dict[str, Removal]) -> dict[str, str]:
    """Where each file is now, through however many renames."""
    tracked, places = repository.files, {file: file for file in files}
    arrived: dict[str, str] = {}
    for _ in range(_MAX_RENAMES):
        renames = repository.renames(removals[place].commit for place in places.values() if place in removals)
        places = {file: renames[place] for file, place in places.items() if place in renames}
        arrived |= {file: place for file, place in places.items() if place in tracked}
        places = {file: place for file, place in places.items() if file not in arrived}
    return arrived


def _verdict(path: str, files: list[tuple[str, str]], removals: dict[str, Removal], moves: dict[str, str]) -> Verdict:
    file, left_out = files[0]
    when = str(removals[file])
    name, slash = path.rstrip("/"), "/" if path.endswith("/") else ""
    homes = set(_new_homes(name, files, moves))
    if len(homes) == 1:
        home = homes.pop()
        shown = home.rpartition("/")[2] if "/" not in name and left_out else home.removeprefix(left_out)
        return Verdict(SUPERSEDED, f"{path} was renamed to {home}{slash} {when}", shown + slash)
    if any(file in moves for file, _ in files):
        return Verdict(NEEDS_USER, f"{path} is gone since {when[3:]}, and its files went to several places")
    if left_out and "/" not in name:  # a bare name could mean a file outside the repository
        return Verdict(NEEDS_USER, f"{path} may mean {left_out}{name}, which was deleted {when}")
    return Verdict(EXPIRED, f"{left_out}{path} was deleted {when}")


def _new_homes(name: str, files: list[tuple[str, str]], moves: dict[str, str]) -> Iterator[str]:
    for file, left_out in files:
        inside = file[len(left_out + name) :]
        if file in moves and moves[file].endswith(inside):
            yield moves[file].removesuffix(inside)
