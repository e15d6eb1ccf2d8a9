"""Input that is too large is refused in one line."""

import subprocess
import sys

import pytest

from finchmem.cli import stdin


@pytest.mark.parametrize("command", ["import -", "recall -", "compact -", "transcript -", "remember --from -"])
def test_standard_input_over_the_limit_is_refused(box, monkeypatch, command):
    monkeypatch.setattr(stdin, "MAX_INPUT_BYTES", 1000)
    assert box.error(*command.split(), stdin="- a note\n" * 200)["code"] == "input_too_large"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_a_transcript_that_does_not_fit_in_memory_is_refused(box):
    import resource

    import zstandard

    log = box.home / "log.jsonl.zst"
    log.write_bytes(zstandard.compress(b'{"role": "user", "content": "hello"}\n' + b"x" * (120 << 20)))
    done = subprocess.run(
        [sys.executable, "-m", "finchmem", "transcript", log],
        env=box.env,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20)),
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "does not fit in memory" in done.stderr


def test_the_mcp_server_refuses_an_endless_line(box):
    line = b"x" * (stdin.MAX_MESSAGE_BYTES + 1)
    done = subprocess.run([sys.executable, "-m", "finchmem", "mcp"], env=box.env, input=line, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"finchmem: A message is over 32 MB. Send a shorter one.\n")
