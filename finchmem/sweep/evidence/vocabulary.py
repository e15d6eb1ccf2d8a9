"""The words that a repository's code holds. One pass over its blobs answers for every name, where a search does one."""

import re
import time
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from finchmem.store.files import read_json, write_json
from finchmem.store.state import WITNESSES
from finchmem.sweep.evidence.repository import OutOfTimeError, Repository, UnansweredError
from finchmem.text.plain import fingerprint

# Prose keeps a name long after the code has lost it, and the rest hold no names.
_NOT_CODE = tuple(
    f".{suffix}"
    for suffix in """md mdc mdx markdown rst adoc log patch diff lock map snap jsonl ndjson csv tsv svg png jpg jpeg gif
    webp ico pdf mp3 mp4 mov wav ttf otf woff woff2 zip gz jar dll so exe bin wasm psd fbx min.js min.css""".split()
)
_WORD_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")
_HYPHEN = ord("-")
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))
_COMMENT = re.compile(
    rb'''(?m)(?:^|[ \t])(?:#+ |//|/\*).*|^[ \t]*(?:\*|--) .*|"""[^"]{0,9000}+(?:"(?!"")[^"]{0,9000}+){0,99}+"""'''
)
_RETRY_SECONDS = 300
_MOST_KEPT = 50_000  # names


@lru_cache(maxsize=100_000)
def is_code(path: str) -> bool:
    return not path.lower().endswith(_NOT_CODE) and "node_modules/" not in path


def words_in(data: bytes) -> set[bytes]:
    """`--dry-run` gives dry-run, dry and run."""
    if b"\0" in data[:8000]:
        return set()
    words = set(data.translate(_ONLY_WORDS).split())
    joined = b" ".join([word.strip(b"-") for word in words if _HYPHEN in word]) if _HYPHEN in data else b""
    words.update(joined.split(), joined.replace(b"-", b" ").split())
    return words


def own_names(repository: Repository, blobs: list[str], absent: set[str]) -> dict[str, set[str]]:
    """Which of these absent names each old blob has: not in a comment, and not only as a member of some library's."""
    lost: dict[str, set[bytes]] = repository.shared("lost words", dict)  # the same for every name and every store
    current = _code(repository)
    if unread := [blob for blob in blobs if blob not in lost and blob not in current]:
        index = _whole_index(repository)
        lost.update((blob, words_in(data).difference(index)) for blob, data in repository.read(unread))
    wanted, found = {name.encode() for name in absent}, {}
    for blob, data in repository.read(blob for blob in blobs if not wanted.isdisjoint(lost.get(blob, ()))):
        code = _COMMENT.sub(b"", data)
        names = wanted & lost[blob] & words_in(code)
        found[blob] = {name.decode() for name in names if name.isupper() or _is_own(name, code)}
    return found


def _is_own(name: bytes, code: bytes) -> bool:
    return re.search(rb"(?:(?<![\w.])|(?<=self\.)|(?<=this\.)|(?<!\w|\))\.)%b\b" % re.escape(name), code) is not None


def absent_names(repository: Repository, names: set[str]) -> set[str]:
    """Those that no code and no file's name on the default branch holds.

    For each name a blob that holds it is kept, or else the commit at which none did. So a later sweep reads only the
    blobs that are new, unless a name is.
    """
    file = WITNESSES.path(f"{fingerprint(str(repository.root))}.json")
    kept: dict[str, Any] = read_json(file)
    code = _code(repository)
    in_paths = repository.shared("path words", lambda: words_in(" ".join(repository.files).encode(errors="replace")))
    keys = {name: fingerprint(name.encode().hex()) for name in names if name.encode() not in in_paths}
    by_commit: dict[str, set[str]] = {}
    for name, key in keys.items():
        if (known := str(kept.get(key, ""))) not in code or not known:
            by_commit.setdefault(known[1:] if known.startswith("-") else "", set()).add(name)
    unsure = {commit: group for commit, group in by_commit.items() if commit != repository.tip}
    absent = by_commit.get(repository.tip, set())
    for commit, group in unsure.items():
        witnesses = _witnesses(repository, group, code, commit)
        absent |= group - witnesses.keys()
        kept |= {keys[name]: blob for name, blob in witnesses.items()}
        if not repository.missing & code:  # what is fetched later must still be read
            kept |= {keys[name]: f"-{repository.tip}" for name in group - witnesses.keys()}
    if unsure:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_json(file, dict(list(kept.items())[-_MOST_KEPT:]))
    return absent


def _witnesses(repository: Repository, names: set[str], code: set[str], absent_at: str) -> dict[str, str]:
    try:
        new = {change.new for change in repository.changed_since(absent_at)} & code if absent_at else None
    except UnansweredError:  # a rebase has taken that commit away
        new = None
    index = _whole_index(repository) if new is None else _index(repository, new)
    return {name: index[name.encode()] for name in names if name.encode() in index}


def _code(repository: Repository) -> set[str]:
    return repository.shared("code", lambda: {blob for path, blob in repository.files.items() if is_code(path)})


def _whole_index(repository: Repository) -> dict[bytes, str]:
    """In the order of the tree, in which git has packed the blobs."""
    blobs = (blob for path, blob in repository.files.items() if is_code(path))
    late: list[tuple[float, OutOfTimeError]] = repository.shared("too slow", list)
    if late and time.monotonic() - late[-1][0] < _RETRY_SECONDS:  # or each of a project's stores would wait as long
        raise late[-1][1]
    try:
        index, missing = repository.shared("words", lambda: (_index(repository, blobs), set(repository.missing)))
    except OutOfTimeError as error:
        late.append((time.monotonic(), error))
        raise
    repository.missing |= missing
    return index


def _index(repository: Repository, blobs: Iterable[str]) -> dict[bytes, str]:
    """A blob for each word."""
    index: dict[bytes, str] = {}
    for blob, data in repository.read(blobs):
        index.update(dict.fromkeys(words_in(data).difference(index), blob))
    return index
