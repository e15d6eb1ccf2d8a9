"""Reading input that is held whole, up to a limit. Hooks use this too, so it imports next to nothing."""

import io

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

MAX_INPUT_BYTES = 128 << 20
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
