"""The daily loop on a scratch copy of `examples/store/`. It touches nothing outside a temporary folder."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent
TODAY = "2026-12-01"  # the day on which the example store is set


def make_project(folder: Path, environment: dict[str, str]) -> None:
    """The repository that the store's `shop` space belongs to."""
    folder.mkdir()
    (folder / ".python-version").write_text("3.13\n")
    git = ["git", "-c", "user.name=Demo", "-c", "user.email=demo@example.org"]
    for line in ("init -q", "remote add origin git@example.org:ferncart/shop.git", "add .", "commit -qm Start"):
        subprocess.run([*git, *line.split()], cwd=folder, env=environment, check=True, capture_output=True)
    shutil.copy(EXAMPLES / "session.jsonl", folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        shutil.copytree(EXAMPLES / "store", home / "store")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("FINCHMEM", "CLAUDE"))}
        environment |= {
            "HOME": scratch,
            "FINCHMEM_CONFIG": str(home / "config.toml"),
            "FINCHMEM_STORE": str(home / "store"),
            "FINCHMEM_STATE": str(home / "state"),
            "FINCHMEM_NOW": TODAY,
        }
        make_project(home / "shop", environment)
        for line in ("remember --from session.jsonl", "review --accept 1-3", "sweep --force"):
            print(f"\n$ finchmem {line}", flush=True)
            command = [sys.executable, "-m", "finchmem", *line.split()]
            subprocess.run(command, cwd=home / "shop", env=environment, stdin=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    main()
