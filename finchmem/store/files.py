"""Reading and writing single files, durably, and the lock that lets one process write at a time.

The operating system frees a lock when its holder dies, so it never goes stale. The filelock package does the same,
but importing it takes longer than a whole `remember "TEXT"` may.
"""

import json
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from finchmem.errors import StoreError
from finchmem.text.encoding import decode

MAX_FILE_BYTES = 32 * 1024 * 1024

WAIT_SECONDS = 120
_BINARY = getattr(os, "O_BINARY", 0)


def read_bytes(file: Path | str) -> bytes:
    """Raises ValueError for what is too large or no regular file (a pipe would block for ever)."""
    info = os.lstat(file)
    if stat.S_ISLNK(info.st_mode):
        raise ValueError("it is a link, and links are not followed")
    if not stat.S_ISREG(info.st_mode):
        raise ValueError("it is not a regular file")
    if info.st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than {MAX_FILE_BYTES >> 20} MB")
    descriptor = os.open(file, os.O_RDONLY | _BINARY)  # a file object would double the calls to the system
    try:
        data = os.read(descriptor, info.st_size + 1)
        while len(data) != info.st_size and (more := os.read(descriptor, 1 << 20)):
            data += more
        return data
    finally:
        os.close(descriptor)


def read_text(file: Path) -> str:
    return decode(read_bytes(file))[0]


def write_new(file: Path, data: bytes, mode: int = 0o666) -> None:
    """Create a file and flush it to the disk."""
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, mode)
    with os.fdopen(descriptor, "wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def append_private(file: Path, data: bytes) -> None:
    """One write at the end, so that processes side by side lose no line. Only the user can read a new file."""
    with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "wb") as stream:
        stream.write(data)


def temporary_beside(file: Path) -> Path:
    return file.with_name(f".finchmem-{os.urandom(8).hex()}.tmp")


def replace_file(file: Path, data: bytes, mode: int = 0o600) -> None:
    """Write one file whole or not at all. Memory itself is written only by a transaction."""
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    temporary = temporary_beside(file)
    try:
        write_new(temporary, data, mode)
        os.replace(temporary, file)
    finally:
        temporary.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Make renames in this folder survive a power cut. Windows has no such call, and needs none."""
    if os.name == "nt" or not folder.is_dir():
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_json(file: Path) -> dict[str, Any]:
    """A small record that can be made again: empty where it is missing or ruined."""
    try:
        value = json.loads(file.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def json_bytes(value: object) -> bytes:
    # A file name that is not UTF-8 holds lone surrogates, which become JSON escapes this way.
    return (json.dumps(value, ensure_ascii=False, indent=1) + "\n").encode("utf-8", "backslashreplace")


def write_json(file: Path, value: dict[str, Any]) -> None:
    replace_file(file, json_bytes(value))


@contextmanager
def locked(file: Path) -> Iterator[None]:
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        deadline = time.monotonic() + WAIT_SECONDS
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                raise StoreError("Another finchmem is still writing to this store. Try again when it ends.", "locked")
            time.sleep(0.01)
        yield
    finally:
        os.close(descriptor)


def is_held(file: Path) -> bool:
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        return not _try_lock(descriptor)
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
