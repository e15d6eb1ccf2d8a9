"""Read-only questions to a repository. Cited text reaches git on standard input, or as a literal path."""

import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from finchmem.git import ask_git_for_bytes

T = TypeVar("T")

SHORT = 9  # characters of a commit's name
MISSING = "objects are missing from this clone"

_HISTORY = "--max-count=5000"  # commits that removed something
_LOG = ("log", "-z", "--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-color", "--format=%x01%H %as")
_RAW = ("--raw", "--no-abbrev", "--no-renames")
_USUAL_DEFAULTS = ("main", "master", "trunk", "develop")
_LARGEST_BLOB = 2_000_000  # bytes; anything larger is data, or generated
_BYTES_AT_ONCE = 4_000_000  # git unpacks the first batch while nothing else is done


class UnansweredError(Exception):
    """The repository cannot say, so silence proves nothing. The message is the cause."""


class OutOfTimeError(UnansweredError):
    pass


class Removal(NamedTuple):
    commit: str
    day: str

    def __str__(self) -> str:
        return f"in {self.commit} on {self.day}"


class Change(NamedTuple):
    """Of one file. A blob is "" where the file was not there."""

    path: str
    old: str
    new: str


class Repository:
    """A checkout's files on disk, and its default branch. Any question to git may raise UnansweredError."""

    def __init__(self, root: Path, seconds: float = 30, *, as_checked_out: bool = False) -> None:
        """`as_checked_out` puts HEAD in the default branch's place, for memory that travels with each branch."""
        self.root = root
        self._as_checked_out = as_checked_out
        self.missing: set[str] = set()  # blobs that were asked for, and that this clone lacks
        self.opaque: set[str] = set()  # commits whose renames cannot be told for that reason
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        self._listings: dict[str, dict[str, bool] | None] = {}

    def restart_clock(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    def has(self, path: str) -> bool:
        """Whether the path is on disk. A link counts as there, and is never followed."""
        folder = ""
        for part in path.rstrip("/").split("/"):
            names = self.listing(folder)
            if names is None or names.get(part):
                return True
            if part not in names:
                return False
            folder = f"{folder}{part}/"
        return True

    def listing(self, folder: str) -> dict[str, bool] | None:
        """Each name in a folder, and whether it is a link. None if it cannot be listed."""
        if folder not in self._listings:
            try:
                with os.scandir(os.path.join(self.root, folder)) as entries:
                    self._listings[folder] = {entry.name: entry.is_symlink() for entry in entries}
            except OSError as error:
                self._listings[folder] = {} if isinstance(error, NotADirectoryError) else None
        return self._listings[folder]

    @cached_property
    def head(self) -> str:
        """The commit that is checked out; "" before the first one."""
        return self.git("rev-parse", "--verify", "--quiet", "HEAD").strip()

    @cached_property
    def tip(self) -> str:
        """The last commit of the default branch: the local one, unless its remote is ahead of it."""
        if self._as_checked_out:
            return self.head
        listed = self.git("for-each-ref", "--format=%(refname) %(objectname) %(symref)", "refs/heads", "refs/remotes")
        refs = {words[0]: words[1:] for words in map(str.split, listed.splitlines())}
        named = [target.removeprefix("refs/remotes/origin/") for target in refs.get("refs/remotes/origin/HEAD", [])[1:]]
        for name in (*named, *_USUAL_DEFAULTS):
            places = (f"refs/heads/{name}", f"refs/remotes/origin/{name}")
            if commits := [refs[place][0] for place in places if place in refs]:
                local, remote = commits[0], commits[-1]
                return remote if local == remote or self.is_ancestor(local, remote) else local
        return self.git("rev-parse", "--verify", "--quiet", "main-worktree/HEAD").strip()

    def require_history(self) -> None:
        if self.git("rev-parse", "--is-shallow-repository").strip() != "false":
            raise UnansweredError("the clone is shallow (`git fetch --unshallow` mends that)")

    def is_ancestor(self, commit: str, of: str) -> bool:
        return self.git("merge-base", commit, of).strip() == commit

    def shared(self, name: str, compute: Callable[[], T]) -> T:
        """What follows from the tip alone is worked out once, however many stores this process checks."""
        known = _known(self.root, self.tip)
        if name not in known:
            known[name] = compute()
        return cast("T", known[name])

    @property
    def files(self) -> dict[str, str]:
        """The blob of each file on the default branch. A link or a submodule has none."""
        return self.shared("files", lambda: self.files_at(self.tip) if self.tip else {})

    def files_at(self, commit: str) -> dict[str, str]:
        entries = (entry.partition("\t") for entry in self.git("ls-tree", "-r", "-z", commit).split("\0")[:-1])
        return {path: about.rpartition(" ")[2] if about.startswith("100") else "" for about, _, path in entries}

    @property
    def mainline(self) -> list[tuple[int, str]]:
        """The time and name of each commit that the default branch has stood at, oldest first."""
        return self.shared("mainline", lambda: self._timed("--first-parent"))

    @property
    def commit_times(self) -> list[int]:
        return self.shared("times", lambda: sorted(when for when, _ in self._timed("--no-merges")))

    def _timed(self, option: str) -> list[tuple[int, str]]:
        lines = self.git("rev-list", "--timestamp", "--reverse", option, self.tip).splitlines() if self.tip else []
        return [(int(when), commit) for when, commit in map(str.split, lines)]

    def changed_since(self, commit: str) -> list[Change]:
        """How the default branch differs from a commit."""
        arguments = ("diff-tree", "-r", "-z", *_RAW, commit, self.tip)
        return self.shared(f"since {commit}", lambda: _changes(self.git(*arguments).split("\0")))

    def commits_touching(self, paths: Iterable[str], since: Sequence[str]) -> list[tuple[Removal, list[Change]]]:
        """Newest first, back to what all of `since` have in common, each with every file that it changed."""
        common = self.git("merge-base", "--octopus", self.tip, *since).split()
        asked = "\n".join([self.tip, *(f"^{commit}" for commit in common), "--", *sorted(paths), ""])
        options = (*_RAW, "--no-merges", "--full-history", "--full-diff", "--topo-order", "--stdin")
        found = []
        for block in self.git("--literal-pathspecs", *_LOG, *options, stdin=asked).split("\x01")[1:]:
            header, *fields = block.split("\0")
            commit, day = header.split()
            found.append((Removal(commit[:SHORT], day), _changes(fields)))
        return found

    def read(self, blobs: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """The bytes of each, but for the very large and the `missing`."""
        asked = "".join(f"{blob}\n" for blob in dict.fromkeys(blobs) if blob)
        batches: list[list[tuple[str, int]]] = []
        room = 0
        for line in self.git("cat-file", "--batch-check", "--buffer", stdin=asked).splitlines() if asked else ():
            blob, kind, *sizes = line.split()
            if kind != "blob":
                self.missing.add(blob)
            elif (size := int(sizes[0])) <= _LARGEST_BLOB:
                if room <= 0:
                    batches.append([])
                    room = _BYTES_AT_ONCE
                batches[-1].append((blob, size))
                room -= size
        for batch, data in zip(batches, self._contents(batches), strict=True):
            end = 0
            for blob, size in batch:
                start = data.index(b"\n", end) + 1
                end = start + size + 1
                yield blob, data[start : end - 1]

    def _contents(self, batches: list[list[tuple[str, int]]]) -> Iterator[bytes]:
        """Git unpacks the next batch while this one is being read."""
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            ahead = []
            for batch in batches:
                asked = "".join(f"{blob}\n" for blob, _ in batch)
                ahead.append(pool.submit(self._run, "cat-file", "--batch", "--buffer", stdin=asked))
                if len(ahead) > 1:
                    yield ahead.pop(0).result()
            yield from (last.result() for last in ahead)

    def has_any(self, blobs: Sequence[str]) -> bool:
        return bool(blobs) and " blob " in self.git("cat-file", "--batch-check", stdin="".join(f"{b}\n" for b in blobs))

    def texts(self, blobs: Iterable[str]) -> dict[str, str]:
        return {blob: data.decode("utf-8", "replace") for blob, data in self.read(blobs)}

    def removals(self, paths: Sequence[str] = ()) -> dict[str, Removal]:
        """The last commit that took each file from its place, newest first; under `paths` alone if any are given."""
        if not self.tip:
            return {}
        options = ("--no-renames", "--diff-filter=D", "--name-only", _HISTORY, self.tip, "--", *paths)
        log = self.shared(f"removals {paths}", lambda: self.git("--literal-pathspecs", *_LOG, *options))
        found: dict[str, Removal] = {}
        for block in log.split("\x01")[1:]:
            header, *files = block.replace("\0\n", "\0", 1).split("\0")
            commit, _, day = header.partition(" ")
            for file in filter(None, files):
                found.setdefault(file, Removal(commit[:SHORT], day))
        return found

    def renames(self, commits: Iterable[str]) -> dict[str, str]:
        """Each file's new name, for what these commits renamed. One with a missing file is noted in `opaque`."""
        listed = sorted(set(commits))
        options = ("--no-walk", "--stdin", "-M", "--diff-filter=R", "--name-status")
        try:
            log = self.git(*_LOG, *options, stdin="".join(f"{commit}\n" for commit in listed)) if listed else ""
        except UnansweredError as error:
            if str(error) != MISSING:
                raise
            if half := len(listed) // 2:
                return self.renames(listed[:half]) | self.renames(listed[half:])
            self.opaque.update(listed)
            return {}
        found: dict[str, str] = {}
        for block in log.split("\x01")[1:]:
            fields = block.split("\0")[1:]
            for old, new in zip(fields[1::3], fields[2::3], strict=False):
                found.setdefault(old, new)
        return found

    def first_committed(self, pattern: str) -> dict[str, str]:
        """For each version of the files that match, by its blob's name, the day on which it was first committed."""
        options = ("--raw", "--no-abbrev", "--no-renames", "--ignore-missing", "HEAD")
        days: dict[str, str] = {}
        try:
            log = self.git(*_LOG, *options, "--", pattern)
        except UnansweredError:
            return {}
        for block in log.split("\x01")[1:]:
            header, *fields = block.split("\0")
            changes = (field.split() for field in fields[::2])
            days |= {words[3]: header.partition(" ")[2] for words in changes if len(words) == 5}
        return days

    def ignored(self, paths: Iterable[str]) -> set[str]:
        listed = "".join(f"./{path}\0" for path in paths if not self._is_behind_a_link(path))
        answer = self.git("check-ignore", "-z", "--stdin", stdin=listed) if listed else ""
        return {path.removeprefix("./") for path in answer.split("\0")}

    def _is_behind_a_link(self, path: str) -> bool:
        """Git refuses to say whether such a path, or one in a submodule, is ignored."""
        return any(self.files.get(path[:at]) == "" for at, letter in enumerate(path) if letter == "/")

    def git(self, *arguments: str, stdin: str = "") -> str:
        return os.fsdecode(self._run(*arguments, stdin=stdin))

    def _run(self, *arguments: str, stdin: str) -> bytes:
        left = self._deadline - time.monotonic()
        status, output = (
            ask_git_for_bytes(self.root, *arguments, stdin=stdin, timeout=left) if left > 0 else (None, b"")
        )
        if status in (0, 1):  # 1 is git's "no"
            return output
        if time.monotonic() >= self._deadline:
            raise OutOfTimeError(
                f"the time limit of {self._seconds:g} s has passed (`evidence_seconds` in your config sets it)"
            )
        if not shutil.which("git"):
            raise UnansweredError("git is not installed")
        if ask_git_for_bytes(self.root, "rev-parse", "--git-dir")[0] != 0:
            raise UnansweredError("git cannot open the repository")
        raise UnansweredError(MISSING)


@lru_cache(maxsize=1)
def _known(root: Path, tip: str) -> dict[str, Any]:
    return {}


def _changes(fields: list[str]) -> list[Change]:
    """From git's raw format: `:mode mode blob blob status`, then the path."""
    found = []
    for about, path in zip(fields[::2], fields[1::2], strict=False):
        old_mode, new_mode, old, new, _ = about.strip(":\n").split()
        found.append(Change(path, old if old_mode.startswith("100") else "", new if new_mode.startswith("100") else ""))
    return found
