"""Reading input that is held whole, up to a limit. Hooks use this too, so it imports next to nothing."""

import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

    from _typeshed import WriteableBuffer

MAX_INPUT_BYTES = 128 << 20
MAX_MESSAGE_BYTES = 32 << 20
_CHUNK = 1 << 18


def read_limited(stream: "IO[bytes]", name: str) -> bytes:
    """All of a stream. One over the limit is refused before it can fill the memory."""
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        data.write(chunk)
        if data.tell() > MAX_INPUT_BYTES:
            from finchmem.errors import InputError

            advice = "Give it in parts, or name a transcript by its path."
            raise InputError(f"Cannot read {name}: it is over {MAX_INPUT_BYTES >> 20} MB. {advice}", "input_too_large")
        if len(chunk) < _CHUNK:  # the end; a terminal would wait for a second Ctrl-D
            break
    return data.getvalue()


class LimitedLines(io.RawIOBase):
    """A stream of messages, one a line, that ends in an error at a line over the limit."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._length = descriptor, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        chunk = os.read(self._descriptor, len(view))
        view[: len(chunk)] = chunk
        self._length = len(chunk.rpartition(b"\n")[2]) if b"\n" in chunk else self._length + len(chunk)
        if self._length > MAX_MESSAGE_BYTES:
            from finchmem.errors import InputError

            raise InputError(f"A message is over {MAX_MESSAGE_BYTES >> 20} MB. Send a shorter one.", "input_too_large")
        return len(chunk)
