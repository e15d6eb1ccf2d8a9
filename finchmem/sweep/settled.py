"""Which findings are not worth the user's time: those that were settled, ignored, or are about history."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import PurePosixPath

from finchmem.store.bookkeeping import rejections
from finchmem.store.formats import records
from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.sweep.memory_text import IGNORE_MARK, checked_text, history_lines
from finchmem.text.plain import digest, fingerprint

ABOUT_THE_CODE = ("evidence", "suspect")
_NEVER_IGNORED = ("secret", "invisible")  # these do harm wherever they stand


def ignore_key(path: str) -> str:
    """The rejection by which a file, or a folder with all below it, is ignored."""
    return fingerprint("ignore", digest(path.encode(errors="replace")))


class _File:
    """What a file itself says about its findings."""

    def __init__(self, store: Store, path: str) -> None:
        self._text = checked_text(store, path)
        self.is_marked = IGNORE_MARK in self._text and IGNORE_MARK in map(str.strip, self._text.split("\n"))

    @cached_property
    def reviewed(self) -> set[str]:
        return {key for record in records.records_of(self._text) for key in record.settles}

    @cached_property
    def history(self) -> set[int]:
        return history_lines(self._text)


class Settled:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rejected = rejections(store)
        self._files: dict[str, _File] = {}
        self.ignored: set[str] = set()  # the files whose findings were left out so far

    def still_open(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            finding.key = finding.key or fingerprint(finding.kind, finding.path, finding.text)
            if not (self._is_rejected(finding) or self._is_ignored(finding) or self._is_answered_in_file(finding)):
                yield finding

    def _is_rejected(self, finding: Finding) -> bool:
        offered = bool(finding.proposals)
        finding.proposals = [proposal for proposal in finding.proposals if proposal.key not in self._rejected]
        # Refusing one way to shorten a page does not make the host load more of it.
        declined = offered and not finding.proposals and finding.kind != "over-budget"
        return declined or finding.key in self._rejected

    def _is_ignored(self, finding: Finding) -> bool:
        if finding.kind in _NEVER_IGNORED:
            return False
        places = (finding.path, *map(str, PurePosixPath(finding.path).parents)) if self._rejected else ()
        if any(ignore_key(place) in self._rejected for place in places) or self._file(finding.path).is_marked:
            self.ignored.add(finding.path)
        return finding.path in self.ignored

    def _is_answered_in_file(self, finding: Finding) -> bool:
        """A review in the file holds where this machine's rejections are not, such as in CI."""
        if finding.kind not in ABOUT_THE_CODE:
            return False
        file = self._file(finding.path)
        return finding.key in file.reviewed or finding.line in file.history

    def _file(self, path: str) -> _File:
        if path not in self._files:
            self._files[path] = _File(self._store, path)
        return self._files[path]
