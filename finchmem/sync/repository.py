"""The git repository that holds a store, read and written with plumbing: git never touches the work tree."""

import os
import re
import time
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from finchmem.checkout import repository_root
from finchmem.errors import SyncError
from finchmem.git import Git, join_paths, split_paths
from finchmem.store.files import MAX_FILE_BYTES
from finchmem.store.layout import Layout
from finchmem.sync.paths import Files, differing, is_own

DEDICATED = "finchmem.dedicated"  # set in a repository that `init --remote` made
REFLOG_MESSAGE = "finchmem sync"
_REGULAR = ("100644", "100755")
_SCRATCH = "refs/finchmem/scratch"


class Entry(NamedTuple):
    mode: str
    oid: str


class Upstream(NamedTuple):
    remote: str
    url: str
    branch: str | None  # None until it is known which of the remote's branches holds the store


class Repository:
    def __init__(self, top: Path, layout: Layout) -> None:
        self.git, self.top, self.layout = Git(top), top, layout
        self.prefix = "" if top == layout.root else f"{layout.root.relative_to(top).as_posix()}/"
        self._bases: dict[frozenset[str], str | None] = {}
        self._blobs: dict[str, bytes] = {}
        self._foreign: dict[tuple[str | None, str, Layout], dict[str, Entry]] = {}
        self._entries: dict[str, dict[str, Entry]] = {}
        self._own: dict[tuple[str | None, Layout], dict[str, Entry]] = {}

    @cached_property
    def settings(self) -> dict[str, str]:
        listed = split_paths(self.git.run("config", "--list", "-z"))
        return {name: value for name, _, value in (setting.partition("\n") for setting in listed)}

    @cached_property
    def folders(self) -> tuple[Path, Path]:
        """Git's folder for this work tree, and the one that all work trees share."""
        own, shared = os.fsdecode(self.git.run("rev-parse", "--git-dir", "--git-common-dir")).splitlines()
        return self.top / own, self.top / shared

    @cached_property
    def branch(self) -> str | None:
        ref = self._current_ref()
        named = ref if self._loose(ref) else self.git.ask("symbolic-ref", "-q", "HEAD")
        return (named or "").removeprefix("refs/heads/") or None

    @property
    def dedicated(self) -> bool:
        return not self.prefix and self.settings.get(DEDICATED) == "true"

    @property
    def remotes(self) -> dict[str, str]:
        named = (item for item in self.settings.items() if item[0].startswith("remote.") and item[0].endswith(".url"))
        return {name[len("remote.") : -len(".url")]: url for name, url in named}

    def upstream(self) -> Upstream | None:
        remotes, followed = self.remotes, self.settings.get(f"branch.{self.branch}.remote", "")
        if followed in remotes:
            branch = self.settings.get(f"branch.{self.branch}.merge", "").removeprefix("refs/heads/")
            return Upstream(followed, remotes[followed], branch or None)
        name = next(iter(remotes)) if len(remotes) == 1 else "origin"
        return Upstream(name, remotes[name], None) if name in remotes else None

    def configure(self, name: str, value: str) -> None:
        if self.settings.get(name) != value:
            self.git.run("config", "--local", "--", name, value)
            self.settings[name] = value

    def resolve(self, name: str) -> str | None:
        loose = self._loose(self._current_ref() if name == "HEAD" else name)
        return loose or self.git.ask("rev-parse", "-q", "--verify", name)

    def _current_ref(self) -> str:
        return _read_ref(self.folders[0] / "HEAD").removeprefix("ref: ")

    def _loose(self, ref: str) -> str | None:
        """A sync asks for its two branches many times, and each is mostly a plain file. Git is asked about the rest."""
        held = _read_ref(self.folders[1] / ref) if ref.startswith(("refs/heads/", "refs/remotes/")) else ""
        return held if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", held) else None

    def merge_base(self, one: str | None, other: str | None) -> str | None:
        if not one or not other:
            return None
        if (pair := frozenset((one, other))) not in self._bases:
            self._bases[pair] = one if one == other else self.git.ask("merge-base", one, other)
        return self._bases[pair]

    def contains(self, head: str | None, commit: str | None) -> bool:
        """Whether a commit is in the history of `head`. No commit is in every history."""
        return commit is None or self.merge_base(head, commit) == commit

    def owns(self, full_path: str, mode: str) -> bool:
        regular = mode in _REGULAR or not int(mode)
        return regular and full_path.startswith(self.prefix) and is_own(self.layout, full_path[len(self.prefix) :])

    def entries(self, commit: str | None) -> dict[str, Entry]:
        """Everything under the store's folder in a commit. A file too large to read gets no regular mode."""
        if commit and commit not in self._entries:
            listed = self.git.run("ls-tree", "-r", "-z", "-l", commit, "--", f"./{self.prefix}")
            found = self._entries[commit] = {}
            for line in split_paths(listed):
                fields, _, path = line.partition("\t")
                mode, _, oid, size = fields.split()
                too_large = size.isdecimal() and int(size) > MAX_FILE_BYTES
                found[path[len(self.prefix) :]] = Entry("1" if too_large else mode, oid)
        return self._entries[commit] if commit else {}

    def own_entries(self, commit: str | None) -> dict[str, Entry]:
        if (key := (commit, self.layout)) not in self._own:
            listed = self.entries(commit).items()
            self._own[key] = {path: entry for path, entry in listed if self.owns(self.prefix + path, entry.mode)}
        return self._own[key]

    def files(self, commit: str | None) -> Files:
        own = self.own_entries(commit)
        blobs = self.blobs(entry.oid for entry in own.values())
        return {path: blobs[entry.oid] for path, entry in own.items()}

    def blobs(self, oids: Iterable[str]) -> dict[str, bytes]:
        """Every blob read so far, these among them."""
        if missing := sorted(set(oids) - self._blobs.keys()):
            output, position = self.git.run("cat-file", "--batch", stdin="\n".join([*missing, ""]).encode()), 0
            for oid in missing:
                start = output.index(b"\n", position) + 1
                size = output[position:start].split()[-1]
                if not size.isdigit():
                    raise SyncError(f"The repository in {self.top} lacks object {oid}. Run `git fsck` there.", "git")
                self._blobs[oid], position = output[start : start + int(size)], start + int(size) + 1
        return self._blobs

    def foreign_changes(self, old: str | None, new: str | None) -> dict[str, Entry]:
        """What differs between two commits outside the store's own files, by full path. A removal has mode 0."""
        if not new or old == new:
            return {}
        if (key := (old, new, self.layout)) not in self._foreign:
            self._foreign[key] = self._foreign_changes(old, new)
        return self._foreign[key]

    def _foreign_changes(self, old: str | None, new: str) -> dict[str, Entry]:
        start = old or os.fsdecode(self.git.run("hash-object", "-t", "tree", "--stdin")).strip()
        fields = split_paths(self.git.run("diff-tree", "-r", "-z", "--no-renames", start, new))
        changes = ((path, line[1:].split()) for line, path in zip(fields[::2], fields[1::2], strict=True))
        return {
            path: Entry(mode, oid)
            for path, (was, mode, _, oid, _) in changes
            if not self.owns(path, mode if int(mode) else was)
        }

    def commit(self, files: Files, message: str, parent: str | None, merged: str | None = None) -> str:
        """A commit that is `parent` with these as the store's files. No branch moves."""
        author, committer = self._identities
        stream = [f"commit {_SCRATCH}\nmark :1\n".encode(), b"author %s\ncommitter %s\n" % (author, committer)]
        stream.append(_data(message.encode("utf-8", "replace") + b"\n"))
        stream += [f"{word} {commit}\n".encode() for word, commit in (("from", parent), ("merge", merged)) if commit]
        changed = sorted(differing(self.files(parent), files), key=files.__contains__)
        for path in changed:
            name = b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(self.prefix + path))
            stream.append(b"M 100644 inline %s\n%s" % (name, _data(files[path])) if path in files else b"D %s\n" % name)
        stream.append(f"\nget-mark :1\nreset {_SCRATCH}\n\ndone\n".encode())
        made = self.git.run("fast-import", "--quiet", "--done", stdin=b"".join(stream)).decode().strip()
        self._bases |= {frozenset((made, known)): known for known in (parent, merged) if known}
        entries = self.entries(made)  # what was just written need not be read back
        self._blobs |= {entries[path].oid: files[path] for path in changed if path in files and path in entries}
        return made

    def move_branch(self, old: str | None, new: str) -> None:
        """Fails if someone else has moved it meanwhile."""
        self.git.run("update-ref", "-m", REFLOG_MESSAGE, f"refs/heads/{self.branch}", new, old or "")

    def staged(self) -> list[tuple[str, Entry, int]]:
        """The store's own files in the index: path, entry and stage, which is 0 unless it is unmerged."""
        found = []
        for line in split_paths(self.git.run("--literal-pathspecs", "ls-files", "-s", "-z", "--", f"./{self.prefix}")):
            fields, _, path = line.partition("\t")
            mode, oid, stage = fields.split()
            if self.owns(path, mode):
                found.append((path.removeprefix(self.prefix), Entry(mode, oid), int(stage)))
        return found

    def stage(self, commit: str | None) -> bool:
        """Make the index agree with a commit on the store's own files. False if git would not."""
        wanted, staged = self.own_entries(commit), self.staged()
        stale = {path: entry for path, entry, stage in staged if stage or wanted.get(path) != entry}
        fresh = wanted.keys() - ({path for path, _, _ in staged} - stale.keys())
        lines = [f"0 {entry.oid}\t{self.prefix}{path}" for path, entry in stale.items()]
        lines += [f"{wanted[path].mode} {wanted[path].oid}\t{self.prefix}{path}" for path in sorted(fresh)]
        return not lines or self.git.attempt("update-index", "-z", "--index-info", stdin=join_paths(lines)).ok

    def stage_unwritten(self, changes: dict[str, Entry]) -> None:
        """Note a remote's other files in the index as not checked out, so that git does not call them deleted."""
        if changes:
            lines = [f"{entry.mode} {entry.oid}\t{path}" for path, entry in changes.items()]
            self.git.attempt("update-index", "-z", "--index-info", stdin=join_paths(lines))
            present = [path for path, entry in changes.items() if int(entry.mode)]
            self.git.attempt("update-index", "--skip-worktree", "-z", "--stdin", stdin=join_paths(present))

    def ignored(self, paths: list[str]) -> dict[str, str]:
        """Those of these files of the store that git ignores, each with the file that holds the rule."""
        if not paths:
            return {}
        # A rule for all of the user's repositories, such as `MEMORY.md`, was not meant for the store's own.
        settings = () if self.prefix else ("-c", f"core.excludesFile={os.devnull}")
        asked = join_paths([f"./{self.prefix}{path}" for path in paths])
        fields = split_paths(
            self.git.attempt(*settings, "check-ignore", "--no-index", "-vz", "--stdin", stdin=asked).out
        )
        rules = zip(fields[::4], fields[2::4], fields[3::4], strict=True)
        return {path.removeprefix(f"./{self.prefix}"): file for file, rule, path in rules if not rule.startswith("!")}

    @cached_property
    def _identities(self) -> list[bytes]:
        """The user's, where git knows who they are. It is not left to guess one from the host's name."""
        known = (
            self.git.attempt("-c", "user.useConfigOnly=true", "var", f"GIT_{role}_IDENT").out.strip()
            for role in ("AUTHOR", "COMMITTER")
        )
        return [identity or b"finchmem <finchmem@localhost> %d +0000" % time.time() for identity in known]


def find_repository(layout: Layout) -> Repository | None:
    """The repository that the store is, or is in. One that ignores the store's folder does not count."""
    top = repository_root(layout.root)
    if not top:
        return None
    repository = Repository(top, layout)
    if repository.prefix and repository.ignored([layout.index_page]) and not repository.staged():
        return None
    return repository


def _read_ref(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes()).rstrip("\r\n")
    except (OSError, ValueError):
        return ""


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)
