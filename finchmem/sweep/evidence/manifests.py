"""The versions that a checkout's manifests ask for."""

import contextlib
import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from finchmem.store.files import read_text
from finchmem.sweep.evidence.citations import package_name
from finchmem.sweep.evidence.repository import MISSING, Repository, UnansweredError
from finchmem.text.plain import lazy_pattern

Pairs = Iterator[tuple[str, object]]
_REQUIREMENT = lazy_pattern(r"\s*([A-Za-z0-9][\w.-]{0,99})\s*(?:\[[^\]]{0,200}\])?\s*\(?([<>=~!][^;#\\)]{1,100})?")
_NOT_THE_PROJECT = ("node_modules", "vendor", "third_party", "venv", "target", "dist", "build", "examples", "fixtures")
_MAX_MANIFESTS = 300


class Requirement(NamedTuple):
    manifest: str
    package: str
    wanted: str  # such as `^18.2.0`, `>=3.11,<4` or `20`


def requirements_on_disk(repository: Repository) -> list[Requirement]:
    """Those of the checkout's top folder, for a quick look that starts no process."""
    found = []
    for name, is_link in sorted((repository.listing("") or {}).items()):
        if not is_link and _reader_of(name):
            with contextlib.suppress(OSError, ValueError):
                found += _requirements(name, read_text(repository.root / name))
    return found


def requirements_in(repository: Repository, files: dict[str, str]) -> list[Requirement]:
    """Those of one commit's files, with the packages one or two folders down, as in a monorepo."""
    near = (path for path in files if path.count("/") <= 2 and _reader_of(path))
    own = [path for path in near if not any("." in name or name in _NOT_THE_PROJECT for name in path.split("/")[:-1])]
    blobs = {path: files[path] for path in sorted(own, key=lambda path: path.count("/"))[:_MAX_MANIFESTS]}
    texts = repository.texts(blobs.values())
    if repository.missing.intersection(blobs.values()):
        raise UnansweredError(MISSING)
    return [found for path, blob in blobs.items() for found in _requirements(path, texts.get(blob, ""))]


def packages_in(repository: Repository, files: dict[str, str]) -> set[str]:
    """Of these files, given with their blobs, what any manifest asks for."""
    blobs = {path: blob for path, blob in files.items() if _reader_of(path) and "node_modules/" not in path}
    texts = repository.texts(blobs.values())
    if repository.missing.intersection(blobs.values()):
        raise UnansweredError(MISSING)
    return {found.package for path, blob in blobs.items() for found in _requirements(path, texts.get(blob, ""))}


def _reader_of(path: str) -> Callable[[str], Pairs] | None:
    folder, _, name = path.rpartition("/")
    is_list = name.endswith(".txt") and (name.startswith("requirements") or folder.endswith("requirements"))
    return _pip if is_list else _READERS.get(name)


def _requirements(path: str, text: str) -> list[Requirement]:
    reader = _reader_of(path)
    try:
        pairs = list(reader(text.removeprefix("\ufeff"))) if reader else []
    except (ValueError, AttributeError, TypeError, RecursionError):
        return []  # a broken manifest is no evidence
    return [Requirement(path, package_name(name), wanted.strip()) for name, wanted in pairs if isinstance(wanted, str)]


def _npm(text: str) -> Pairs:
    manifest = json.loads(text)
    for table in ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies", "engines", "volta"):
        yield from manifest.get(table, {}).items()
    manager, _, version = manifest.get("packageManager", "").partition("@")
    yield manager, version.partition("+")[0]


def _pip(text: str) -> Pairs:
    return ((match[1], match[2] or "") for line in text.split("\n") if (match := _REQUIREMENT.match(line)))


def _pyproject(text: str) -> Pairs:
    manifest = _toml(text)
    project, poetry = manifest.get("project", {}), manifest.get("tool", {}).get("poetry", {})
    yield "python", project.get("requires-python")
    groups = [project.get("dependencies", []), *project.get("optional-dependencies", {}).values()]
    for group in [*groups, *manifest.get("dependency-groups", {}).values()]:
        yield from _pip("\n".join(line for line in group if isinstance(line, str)))
    for table in [poetry, *poetry.get("group", {}).values()]:
        yield from _table(table.get("dependencies", {}))


def _cargo(text: str) -> Pairs:
    manifest = _toml(text)
    for part in (manifest, manifest.get("workspace", {})):
        if isinstance(least := part.get("package", {}).get("rust-version"), str):
            yield "rust", f">={least}"
        for table in ("dependencies", "dev-dependencies", "build-dependencies"):
            for name, wanted in _table(part.get(table, {})):
                yield name, f"^{wanted}" if str(wanted)[:1].isdigit() else wanted


def _go(text: str) -> Pairs:
    for words in (line.removeprefix("require ").split() for line in text.split("\n") if "=>" not in line):
        if len(words) >= 2 and words[0] == "go":
            yield "go", f">={words[1]}"
        elif len(words) >= 2 and "/" in words[0] and words[1].startswith("v"):
            yield words[0], words[1]
            if "indirect" not in words and (short := re.sub(r"/v\d+$", "", words[0]).rpartition("/")[2]) != "go":
                yield short, words[1]


def _tool_versions(text: str) -> Pairs:
    lines = (line.partition("#")[0].split() for line in text.split("\n"))
    return ((words[0], version) for words in lines for version in words[1:])


def _pin_of(tool: str) -> Callable[[str], Pairs]:
    return lambda text: ((tool, line) for line in text.split("\n") if line.strip() and not line.startswith("#"))


def _table(table: dict[str, Any]) -> Pairs:
    return ((name, wanted.get("version") if isinstance(wanted, dict) else wanted) for name, wanted in table.items())


def _toml(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text)


_READERS: dict[str, Callable[[str], Pairs]] = {
    "package.json": _npm,
    "pyproject.toml": _pyproject,
    "Cargo.toml": _cargo,
    "go.mod": _go,
    ".tool-versions": _tool_versions,
    ".nvmrc": _pin_of("node"),
    ".node-version": _pin_of("node"),
    ".python-version": _pin_of("python"),
}
