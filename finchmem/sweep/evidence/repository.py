"""Read-only questions to a checkout. Cited text reaches git on standard input, or as a literal path."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from finchmem.git import ask_git

_HISTORY = "--max-count=5000"  # commits that removed something
_LOG = ("log", "-z", "--no-show-signature", "--no-ext-diff", "--no-textconv", "--format=%x01%h %as")


class Removal(NamedTuple):
    commit: str
    day: str


class Repository:
    def __init__(self, root: Path, timeout: float = 20) -> None:
        self.root = root
        self.failed = False  # git is missing, refused or took too long, so an empty answer proves nothing
        self._timeout = timeout
        self._listings: dict[str, dict[str, bool] | None] = {}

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
    def tracked(self) -> list[str]:
        """The files of the last commit and of the index, so that work in progress raises no alarm."""
        committed = self._git("ls-tree", "-r", "-z", "--name-only", "HEAD", may_fail=True)
        return sorted(set((committed + self._git("ls-files", "-z")).split("\0")[:-1]))

    @cached_property
    def is_shallow(self) -> bool:
        return self._git("rev-parse", "--is-shallow-repository").strip() != "false"

    def removals(self, paths: Sequence[str] = ()) -> dict[str, Removal]:
        """The last commit that took each file from its place, newest first; under `paths` alone if any are given."""
        options = ("--no-renames", "--diff-filter=D", "--name-only", _HISTORY, "--ignore-missing", "HEAD")
        found: dict[str, Removal] = {}
        for block in self._git("--literal-pathspecs", *_LOG, *options, "--", *paths).split("\x01")[1:]:
            header, *files = block.replace("\0\n", "\0", 1).split("\0")
            commit, _, day = header.partition(" ")
            for file in filter(None, files):
                found.setdefault(file, Removal(commit, day))
        return found

    def renames(self, commits: Iterable[str]) -> dict[str, str]:
        """Each file's new name, for what these commits renamed."""
        listed = "".join(f"{commit}\n" for commit in sorted(set(commits)))
        options = ("--no-walk", "--stdin", "-M", "--diff-filter=R", "--name-status")
        found: dict[str, str] = {}
        for block in self._git(*_LOG, *options, stdin=listed).split("\x01")[1:] if listed else ():
            fields = block.split("\0")[1:]
            for old, new in zip(fields[1::3], fields[2::3], strict=False):
                found.setdefault(old, new)
        return found

    def first_committed(self, pattern: str) -> dict[str, str]:
        """For each version of the files that match, by its blob's name, the day on which it was first committed."""
        options = ("--raw", "--no-abbrev", "--no-renames", "--ignore-missing", "HEAD")
        days: dict[str, str] = {}
        for block in self._git(*_LOG, *options, "--", pattern).split("\x01")[1:]:
            header, *fields = block.split("\0")
            changes = (field.split() for field in fields[::2])
            days |= {words[3]: header.partition(" ")[2] for words in changes if len(words) == 5}
        return days

    def ignored(self, paths: Iterable[str]) -> set[str]:
        listed = "".join(f"./{path}\0" for path in paths)
        answer = self._git("check-ignore", "-z", "--stdin", stdin=listed) if listed else ""
        return {path.removeprefix("./") for path in answer.split("\0")}

    def unknown(self, commits: Sequence[str]) -> set[str]:
        answer = self._git("cat-file", "--batch-check", stdin="".join(f"{commit}\n" for commit in commits))
        return {line.split()[0] for line in answer.splitlines() if line.endswith(" missing")}

    def _git(self, *arguments: str, stdin: str = "", may_fail: bool = False) -> str:
        status, output = ask_git(self.root, *arguments, stdin=stdin, timeout=self._timeout)
        if status is None or (status > 1 and not may_fail):
            self.failed = True
            return ""
        return output
