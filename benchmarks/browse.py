"""The browser in a pseudo-terminal: from its start to its first full screen, and from a key to what it draws.

python benchmarks/browse.py [FACTS]
"""

import argparse
import compileall
import contextlib
import json
import os
import random
import select
import statistics
import string
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import synthetic
from speed import FINCHMEM, FLOOR, Bench

import finchmem

RUNS = 5
PROPOSALS = 150


class Terminal:
    def __init__(self, bench: Bench) -> None:
        import termios

        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        env = bench.env | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.started = time.perf_counter()
        self._process = subprocess.Popen(
            [FINCHMEM, "browse"], stdin=theirs, stdout=theirs, stderr=theirs, env=env, cwd=bench.home
        )
        os.close(theirs)

    def wait_for(self, *texts: str) -> float:
        """The moment at which all are drawn."""
        drawn = b""
        while not all(text.encode() in drawn for text in texts):
            if not select.select([self._ours], [], [], 60)[0]:
                raise TimeoutError(f"The browser did not draw {texts}.")
            drawn += os.read(self._ours, 1 << 16)
        return time.perf_counter()

    def press(self, key: str, shows: str, rest: float = 0.15) -> float:
        """Seconds from a key, pressed after the screen has been still for `rest`, to `shows` on the screen."""
        while select.select([self._ours], [], [], rest)[0]:
            os.read(self._ours, 1 << 16)
        pressed = time.perf_counter()
        os.write(self._ours, key.encode())
        return self.wait_for(shows) - pressed

    def quit(self) -> None:
        os.write(self._ours, b"q")
        while self._process.poll() is None:
            with contextlib.suppress(OSError):
                os.read(self._ours, 1 << 16)
        os.close(self._ours)


def found(bench: Bench, search: str) -> str:
    """The browser's count for a search, as `list` gives it."""
    listed = subprocess.run([FINCHMEM, "list", "--search", search, "--json"], env=bench.env, capture_output=True)
    return f"1 of {len(json.loads(listed.stdout)['memories']):,} "


def fill_inbox(bench: Bench) -> None:
    """From a session, since such proposals are compared with the store again whenever they are listed."""
    turns = []
    for n in range(PROPOSALS):
        said = f"Remember that the {word(n)} service logs to the {word(n + PROPOSALS)} queue."
        turns += [{"role": "user", "content": said}, {"role": "assistant", "content": "Noted."}]
    (bench.home / "said.json").write_text(json.dumps(turns))
    bench.seconds(FINCHMEM, "remember", "--from", "said.json", "--json")


def word(number: int) -> str:
    return "".join(random.Random(number).choices(string.ascii_lowercase, k=7))


def waiting(bench: Bench) -> int:
    return len(json.loads(next(bench.state.glob("*/inbox.json")).read_bytes())["proposals"])


def measure(bench: Bench, facts: int) -> None:
    print(f"browse, {facts:,} facts")
    synthetic.write_store(bench.store, facts)
    time.sleep(0.1)  # files this fresh would be read again at every look
    searches = {key: found(bench, "cache"[: place + 1]) for place, key in enumerate("ca")}
    keys, whole = defaultdict[str, list[float]](list), list[float]()

    def on_facts() -> float:
        terminal = Terminal(bench)
        opened = terminal.wait_for(f"Facts {facts:,} ", "1 of ", "quit") - terminal.started
        whole.append(terminal.wait_for(f"1 of {facts:,} ") - terminal.started)
        keys["key: move"] += [terminal.press("j", f"{row} of ", 0.5 if row == 2 else 0.15) for row in (2, 3, 4)]
        keys["key: to the end"].append(terminal.press("\x1b[F", f"{facts:,} of "))
        keys["key: open the search"].append(terminal.press("/", "Search"))
        keys["key: a letter's results"] += [terminal.press(key, count) for key, count in searches.items()]
        terminal.press("\r", "quit")
        terminal.quit()
        return opened

    def on_inbox() -> float:
        terminal = Terminal(bench)
        opened = terminal.wait_for("1 of ", "quit") - terminal.started
        left = waiting(bench)
        keys["key: accept, to the next row"] += [terminal.press("a", f"1 of {left - n} ", 0.5) for n in (1, 2)]
        terminal.quit()
        return opened

    def floor() -> float:
        return bench.seconds(*FLOOR)

    bench.compare("open on the facts", on_facts, floor, "F", RUNS)
    bench.compare("  all of them read", lambda: statistics.median(whole), floor, "F", RUNS)
    fill_inbox(bench)
    bench.compare(f"open on {waiting(bench)} proposals", on_inbox, floor, "F", RUNS)
    for label, seconds in keys.items():
        bench.compare(label, lambda seconds=seconds: statistics.median(seconds), floor, "F", RUNS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("facts", nargs="?", type=int, default=10_000)
    compileall.compile_dir(Path(finchmem.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as home:
        measure(Bench(Path(home)), parser.parse_args().facts)


if __name__ == "__main__" and os.name != "nt":  # it has no pseudo-terminals
    main()
