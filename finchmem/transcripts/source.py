"""A transcript's bytes as a stream of text, whatever its compression and encoding."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from finchmem.errors import InputError
from finchmem.text.encoding import sniff
from finchmem.text.plain import lazy_pattern

MAX_BYTES = 4 << 30  # of one transcript, unpacked
MAX_RECORD_CHARS = 128 << 20  # of one line, or one message or conversation in a JSON document
HEAD_BYTES = 256 << 10  # what the format is told from

ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_ARCHIVE_MAGICS = (b"PK\x03\x04", b"\x1f\x8b")
_CONTROL = lazy_pattern("[\x01-\x06\x0e-\x1a\x1c-\x1f]")


class Unreadable(InputError):
    """Why the input cannot be read, worded to follow its name."""


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# A stream cannot be tried as UTF-8 first and as cp1252 after, so the choice is made byte by byte.
codecs.register_error("finchmem-cp1252", _as_cp1252)


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: IO[bytes]) -> None:
        import zstandard

        self._reader = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True, closefd=False)
        self._damage = zstandard.ZstdError

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self._reader.readinto(buffer)
        except self._damage as error:
            raise Unreadable("its zstd compression is damaged. Copy the file again") from error
        check_size(self._reader.tell())
        return count


def spooled(pipe: IO[bytes]) -> IO[bytes]:
    """A pipe's content as a file, which can be read twice and takes little memory."""
    import tempfile

    copy = tempfile.SpooledTemporaryFile(16 << 20)  # noqa: SIM115 - the caller closes it
    while chunk := pipe.read(1 << 20):
        copy.write(chunk)
        check_size(copy.tell())
    copy.seek(0)
    return copy


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"it is over the limit of {MAX_BYTES >> 30} GB. Split it")


def check_record_size(size: int) -> None:
    if size > MAX_RECORD_CHARS:
        raise Unreadable(f"one record in it is over the limit of {MAX_RECORD_CHARS >> 20} MB. Remove that record")


def unpacked(file: IO[bytes]) -> IO[bytes]:
    """A seekable file's content from its start, decompressed if it is zstd."""
    file.seek(0)
    packed = file.read(len(ZSTD_MAGIC)) == ZSTD_MAGIC
    file.seek(0)
    return io.BufferedReader(_Unpacked(file), 1 << 16) if packed else file


def open_text(file: IO[bytes]) -> tuple[str, IO[str]]:
    """The first part of a seekable file's text, and a stream of all of it, both with plain line ends."""
    start = unpacked(file).read(HEAD_BYTES)
    if start.startswith(_ARCHIVE_MAGICS):
        raise Unreadable("it is an archive. Unpack it and name the transcript inside")
    codec, bom = sniff(start)
    errors = "finchmem-cp1252" if codec == "utf-8" else "replace"
    head = io.TextIOWrapper(io.BytesIO(start[len(bom) :]), codec, errors).read().lstrip()
    if not head and len(start) < HEAD_BYTES:
        raise Unreadable("it is empty. Name a transcript that holds a conversation")
    if _is_binary(head):
        raise Unreadable("it is binary, not text. Name a transcript or a text file")
    stream = unpacked(file)
    stream.read(len(bom))
    return head, io.TextIOWrapper(stream, codec, errors)


def _is_binary(head: str) -> bool:
    # A crash can leave zeros in a log, so after a line that starts a record they prove nothing.
    sample = head.partition("\n")[0] if head.startswith('{"') else head
    return "\0" in sample[:8192] or len(_CONTROL.findall(sample, 0, 4096)) > min(len(sample), 4096) / 30


def lines_of(stream: IO[str]) -> Iterator[str]:
    """Each line with its end. Only a line feed ends one: U+2028 and its kin are text."""
    for line in iter(partial(stream.readline, MAX_RECORD_CHARS + 1), ""):
        if len(line) > MAX_RECORD_CHARS:
            check_record_size(len(line))
        yield line
