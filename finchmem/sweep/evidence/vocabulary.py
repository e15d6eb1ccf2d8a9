"""The words that a repository's code holds. One pass over its blobs answers for every name, where a search does one."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from finchmem.store.files import read_json, write_json
from finchmem.store.state import WITNESSES
from finchmem.sweep.evidence.repository import OutOfTimeError, Repository, UnansweredError
from finchmem.text.plain import fingerprint, lazy_pattern

# Prose keeps a name long after the code has lost it, and the rest hold no names.
_NOT_CODE = tuple(
    f".{suffix}"
    for suffix in """md mdc mdx markdown rst adoc log patch diff lock map snap jsonl ndjson csv tsv svg png jpg jpeg gif
    webp ico pdf mp3 mp4 mov wav ttf otf woff woff2 zip gz jar dll so exe bin wasm psd fbx min.js min.css""".split()
)
_NOR_THESE = ("-lock.json", "-lock.yaml", ".cursorrules", ".clinerules", ".windsurfrules")
DATA = (".json", ".xml", ".txt", ".html")
_WORD_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")
_HYPHEN = ord("-")
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))
_COMMENT = lazy_pattern(
    rb'''(?m)(?:^|[ \t])(?:#+ |//|/\*).*|^[ \t]*(?:\*|--|%+) .*|"""[^"]{0,9000}+(?>(?:"(?!"")[^"]{0,9000}+){0,99})"""'''
)
_MOST_REREAD = 4000  # files of code
_OWN_START = lazy_pattern(rb"(?<![\w.])|(?<=self\.)|(?<=this\.)|(?<=\.)(?<![\w)]\.)")
_RETRY_SECONDS = 300
_MOST_KEPT = 50_000  # names


@lru_cache(maxsize=100_000)
def is_code(path: str) -> bool:
    return not path.lower().endswith(_NOT_CODE + _NOR_THESE) and "node_modules/" not in path


def is_small(repository: Repository) -> bool:
    """Whether a mere doubt is worth reading its code again."""
    return len(_code(repository)) <= _MOST_REREAD


def words_in(data: bytes) -> set[bytes]:
    """`--dry-run` gives dry-run, dry and run."""
    if b"\0" in data[:8000]:
        return set()
    words = set(data.translate(_ONLY_WORDS).split())
    joined = b" ".join([word.strip(b"-") for word in words if _HYPHEN in word]) if _HYPHEN in data else b""
    words.update(joined.split(), joined.replace(b"-", b" ").split())
    return words


def without_comments(data: bytes, *, keep_strings: bool = False) -> bytes:
    """Text in triple quotes is mostly a comment too, but it may be a query."""
    return _COMMENT.sub((lambda found: found[0] if found[0][:1] == b'"' else b"") if keep_strings else b"", data)


def names_held(repository: Repository, blobs: list[str], absent: set[str]) -> Iterator[tuple[str, bytes, set[str]]]:
    """Each old blob without its comments, and which of these absent names it has, other than as a library's member."""
    wanted = {name.encode() for name in absent}
    scan, current = _scan(repository, 0), _code(repository)
    is_whole = scan.done == len(current)
    # With every current word at hand, what a blob has lost is the same for every name and every store.
    lost: dict[str, set[bytes]] = repository.shared("lost words", dict) if is_whole else {}
    for blob, data in repository.read(blob for blob in blobs if blob not in lost and blob not in current):
        lost[blob] = words_in(data).difference(scan.index) if is_whole else words_in(data) & wanted
    for blob, data in repository.read(blob for blob in blobs if not wanted.isdisjoint(lost.get(blob, ()))):
        code = without_comments(data)
        names = wanted & lost[blob] & words_in(code)
        yield blob, code, {name.decode() for name in names if name.isupper() or _stands_alone(name, code)}


def _stands_alone(name: bytes, code: bytes) -> bool:
    starts = (found.start() for found in re.finditer(re.escape(name) + rb"\b", code))
    return any(_OWN_START.match(code, start) for start in starts)


def absent_names(repository: Repository, names: set[str]) -> set[str]:
    """Those that no code and no file's name on the default branch holds.

    For each name "BLOB COMMIT" that held it is kept, or else "-COMMIT" at which none did, or "+COMMIT N" where time ran
    out after N blobs. So a later sweep reads only the blobs that are new or unread, unless a name is new or has gone.
    """
    file = WITNESSES.path(f"{fingerprint(str(repository.root))}.json")
    kept: dict[str, Any] = read_json(file)
    code = _code(repository)
    in_paths = repository.shared("path words", lambda: words_in(" ".join(repository.files).encode(errors="replace")))
    keys = {name: fingerprint(name.encode().hex()) for name in names if name.encode() not in in_paths}
    followed = _in_edited_files(repository, {name: str(kept.get(key, "")) for name, key in keys.items()})
    kept |= {keys[name]: f"{blob} {repository.tip}" for name, blob in followed.items()}
    by_note: dict[str, set[str]] = {}
    for name, key in keys.items():
        if (note := str(kept.get(key, ""))).partition(" ")[0] not in code:
            by_note.setdefault(note if note.startswith(("-", f"+{repository.tip} ")) else "", set()).add(name)
    absent, late = by_note.pop(f"-{repository.tip}", set()), None
    for note, group in sorted(by_note.items(), reverse=True):
        scan = _search(repository, note)
        unseen = {name for name in group if name.encode() not in scan.index}
        absent |= unseen
        kept |= {keys[name]: f"{scan.index[name.encode()]} {repository.tip}" for name in group - unseen}
        if not repository.missing & code.keys():  # what is fetched later must still be read
            reached = f"+{repository.tip} {scan.done}" if scan.late else f"-{repository.tip}"
            kept |= {keys[name]: reached for name in unseen}
        late = late or (scan.late if unseen else None)
    if by_note or followed:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_json(file, dict(list(kept.items())[-_MOST_KEPT:]))
    if late:
        raise late
    return absent


def _in_edited_files(repository: Repository, notes: dict[str, str]) -> dict[str, str]:
    """New blobs for the names whose own has gone. An edit keeps most names, and this spares a reading of all code."""
    by_commit: dict[str, list[str]] = {}
    for name, note in notes.items():
        blob, _, commit = note.partition(" ")
        if commit and blob.isalnum() and blob not in _code(repository):
            by_commit.setdefault(commit, []).append(name)
    found: dict[str, str] = {}
    for commit, names in by_commit.items():
        index = _search(repository, f"-{commit}").index
        found |= {name: index[name.encode()] for name in names if name.encode() in index}
    return found


@dataclass(slots=True)
class _Scan:
    """A reading of the default branch's code in the order of the tree, in which git has packed the blobs."""

    done: int = 0  # blobs, with those before its start
    index: dict[bytes, str] = field(default_factory=dict)  # a blob for each word
    missing: set[str] = field(default_factory=set)
    late: OutOfTimeError | None = None
    retry_at: float = 0

    def add(self, blob: str, data: bytes) -> None:
        self.index.update(dict.fromkeys(words_in(data).difference(self.index), blob))


def _search(repository: Repository, note: str) -> _Scan:
    """The words of the blobs that a name's note leaves in question."""
    code = _code(repository)
    if note.startswith("-") and (new := _new_since(repository, note[1:])) is not None:
        scan = _Scan()
        for blob, data in repository.read(new & code.keys()):
            scan.add(blob, data)
        return scan
    start = note.partition(" ")[2]
    scan = _scan(repository, int(start) if start.isdecimal() else 0)
    if scan.done < len(code) and time.monotonic() >= scan.retry_at:  # or each of a project's stores would wait as long
        try:
            for blob, data in repository.read(list(code)[scan.done :]):
                scan.add(blob, data)
                scan.done = code[blob]
            scan.done, scan.late = len(code), None
        except OutOfTimeError as error:
            scan.late, scan.retry_at = error, time.monotonic() + _RETRY_SECONDS
        scan.missing |= repository.missing
    repository.missing |= scan.missing
    return scan


def _new_since(repository: Repository, commit: str) -> set[str] | None:
    try:
        return {change.new for change in repository.changed_since(commit)}
    except OutOfTimeError:
        raise
    except UnansweredError:  # a rebase has taken that commit away
        return None


def _scan(repository: Repository, start: int) -> _Scan:
    return repository.shared(f"words from {start}", lambda: _Scan(start))


def _code(repository: Repository) -> dict[str, int]:
    """Each blob of code, with its place in the tree's order, from 1."""

    def number() -> dict[str, int]:
        blobs = dict.fromkeys(blob for path, blob in repository.files.items() if blob and is_code(path))
        return {blob: place for place, blob in enumerate(blobs, 1)}

    return repository.shared("code", number)
