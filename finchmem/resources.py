"""The files under `templates/`, which the wheel carries inside the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def template(name: str) -> str:
    """The text of `templates/<name>`."""
    installed = _PACKAGE / "_templates"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "templates"
    return (folder / name).read_text(encoding="utf-8")
