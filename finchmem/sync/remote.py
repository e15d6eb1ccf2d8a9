"""The three things asked of a remote: its branches, its commits, and to take ours. Nothing is ever forced."""

import os
import re
import tempfile
from dataclasses import dataclass
from typing import NamedTuple

from finchmem.errors import SyncError
from finchmem.git import Done, Git, without_credentials

TIMEOUT = 30.0  # seconds, for each call
_REFUSED = re.compile(r"(?i)permission denied|authentication|could not read (?:user|pass)|host key|\b40[13]\b")


class Branches(NamedTuple):
    heads: dict[str, str]
    default: str | None


@dataclass
class Remote:
    git: Git
    name: str  # or a URL
    url: str
    timeout: float = TIMEOUT
    interactive: bool = False

    def branches(self) -> Branches:
        listed = self._needed("ls-remote", "--symref", "--", self.name, "HEAD", "refs/heads/*")
        rows = [line.partition("\t") for line in os.fsdecode(listed).splitlines()]
        heads = {ref.removeprefix("refs/heads/"): oid for oid, _, ref in rows if ref.startswith("refs/heads/")}
        heads = {name: oid for name, oid in heads.items() if not oid.startswith("ref:") and not name.startswith("-")}
        named = (target.removeprefix("ref: refs/heads/") for target, _, ref in rows if ref == "HEAD")
        return Branches(heads, next((name for name in (*named, "main", "master", *heads) if name in heads), None))

    def first_branch(self) -> str | None:
        """What an empty remote calls its default branch. Only a clone is told."""
        with tempfile.TemporaryDirectory(prefix="finchmem-") as folder:
            cloned = self._call("-c", "init.defaultBranch=main", "clone", "-q", "--bare", "--", self.url, folder)
            head = self.git.ask("--git-dir", folder, "symbolic-ref", "HEAD") if cloned.ok else None
        return head.removeprefix("refs/heads/") if head else None

    def tracking_ref(self, branch: str) -> str:
        return f"refs/remotes/{self.name}/{branch}"

    def fetch(self, branch: str) -> None:
        options = ("-q", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head")
        self._needed("fetch", *options, "--", self.name, f"+refs/heads/{branch}:{self.tracking_ref(branch)}")

    def push(self, commit: str, branch: str) -> SyncError | None:
        """The failure is returned, since it may only be a lost race."""
        options = ("-q", "--no-follow-tags", "--no-recurse-submodules")
        done = self._call("push", *options, "--", self.name, f"{commit}:refs/heads/{branch}")
        advice = "Your changes are committed here; sync again once the remote takes them."
        return None if done.ok else SyncError(f"{self} rejected the push: {done.cause}. {advice}", "rejected")

    def __str__(self) -> str:
        return without_credentials(self.url)

    def _needed(self, *arguments: str) -> bytes:
        done = self._call(*arguments)
        if done.ok:
            return done.out
        if _REFUSED.search(done.cause):
            raise SyncError(f"{self} refused access: {done.cause}. Check your git credentials.", "refused")
        raise SyncError(f"Cannot reach {self}: {done.cause}. Check the address and the network.", "offline")

    def _call(self, *arguments: str) -> Done:
        try:
            return self.git.over_network(*arguments, timeout=self.timeout, interactive=self.interactive)
        except TimeoutError:
            message = f"{self} timed out after {self.timeout:g} s. Check the network, or allow more with --timeout."
            raise SyncError(message, "timeout") from None
