"""Which files of a folder are memory, what each one is, and where new ones go."""

import os
import re
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path
from typing import Literal, NamedTuple

from finchmem.checkout import home_folder
from finchmem.errors import StoreError
from finchmem.store import team_files
from finchmem.store.memory import TEAM_PREFIX
from finchmem.text.plain import lazy_pattern

Role = Literal["index", "subindex", "user", "space", "lessons", "log", "fact", "document", "archive"]
PAGE_ROLES = ("index", "subindex", "user", "space", "lessons")

POLICY_FILE = "finchmem.toml"
BOOKKEEPING = ".finchmem"
FOREIGN_SUFFIXES = (".md", ".mdc", ".markdown")
_MOST_LISTED = 1000
_MARKDOWN = (".md", ".MD", ".Md", ".mD")
_DATED_NAME = lazy_pattern(r"\d{4}-\d\d-\d\d")
_HOSTS_OWN = lazy_pattern(r"(?:readme|licen[cs]e)(?:\.\w+)?|\.ds_store")  # what a git host puts in a new repository
_UNSAFE_PART = lazy_pattern(r"\.\.?|\.git[. ]*|.*[\\\0].*|[A-Za-z]:.*|", re.IGNORECASE | re.DOTALL)
Listing = list[tuple[str, int, int, int]]  # the files of one folder, as `Layout.scan` gives them


class Layout(NamedTuple):
    """A workspace keeps its memory in `memory/`; a flat store is all the Markdown in its folder."""

    root: Path
    flat: bool = False
    exists: bool = False
    # The names as this folder spells them, since letter case varies.
    index_page: str = "MEMORY.md"
    user_page: str = "USER.md"
    memory: str = "memory"
    # Foreign memory, which `store/foreign.py` describes.
    only: str = ""  # its one file, where it is no folder
    bookkeeping_in: Path | None = None
    # A team store, which `store/team.py` describes.
    team: bool = False  # this is one
    checkout: Path | None = None  # this is the user's, joined to the one there, whose paths start with TEAM_PREFIX

    @property
    def foreign(self) -> bool:
        return self.bookkeeping_in is not None and not self.team

    @property
    def facts_dir(self) -> str:
        return "" if self.flat else f"{self.memory}/facts/"

    @property
    def archive_dir(self) -> str:
        return f"{BOOKKEEPING if self.flat else self.memory}/archive/"

    @property
    def lessons_page(self) -> str:
        return f"{self.memory}/lessons.md"

    def space_page(self, space: str) -> str:
        return f"{self.memory}/spaces/{space}.md"

    def subindex_page(self, name: str) -> str:
        """Takes the lines for which a page has no room."""
        return f"{name}.index.md" if self.flat else f"{self.memory}/{name}.index.md"

    def log_page(self, day: str) -> str:
        return f"{BOOKKEEPING}/log/{day}.md" if self.flat else f"{self.memory}/{day}.md"

    def role(self, path: str) -> Role | None:
        """What the file at this path is, or None if it is not memory. A document is a fact if it has a name."""
        name = path.lower().rpartition("/")[2]
        if self.team or (self.checkout and path.startswith(TEAM_PREFIX)):
            inside = (path if self.team else path.removeprefix(TEAM_PREFIX)).split("/")
            return "fact" if name.endswith(".md") and all(map(team_files.is_for_facts, inside)) else None
        if self.foreign:
            is_memory = path == self.only if self.only else name.endswith(FOREIGN_SUFFIXES) and "/." not in f"/{path}"
            return "document" if is_memory else None
        return self._own_role(path.lower()) if name.endswith(".md") and not name.startswith(".") else None

    def _own_role(self, lower: str) -> Role | None:
        """Of a Markdown file in the user's own store."""
        folder, _, name = lower.rpartition("/")
        if lower == "memory.md":
            return "index"
        if lower.startswith(self.archive_dir.lower()):
            return "archive"
        if self.flat and folder == f"{BOOKKEEPING}/log":
            return "log"
        if "/." in "/" + folder:
            return None
        if name.endswith(".index.md") and folder == ("" if self.flat else "memory"):
            return "subindex"
        return "fact" if self.flat else _nested_role(lower, folder, name)

    def top(self, path: str) -> Path:
        """The folder that a file's or folder's path starts from."""
        if self.checkout and (path.startswith(TEAM_PREFIX) or TEAM_PREFIX.startswith(f"{path}/")):
            return self.checkout
        return self.bookkeeping_in if self.bookkeeping_in and path.partition("/")[0] == BOOKKEEPING else self.root

    def file(self, path: str) -> Path:
        """The real place of a store-relative path. Refuses whatever could lead outside the store."""
        parts = path.split("/")
        if any(map(_UNSAFE_PART.fullmatch, parts)):
            raise StoreError(f"{path!r} is not a path inside the store. Name a file relative to it.", "outside_store")
        top = self.top(path)
        for link in accumulate(parts, "{}/{}".format):
            if os.path.islink(f"{top}/{link}"):
                raise StoreError(
                    f"{link} is a link, and links are not followed. Put the real file there.", "outside_store"
                )
        return top / path

    def scan(self) -> Iterator[tuple[str, list[tuple[str, int, int, int]]]]:
        """Each folder's prefix with its Markdown files and links: name, change times in ns, size."""
        if not self.exists:
            return
        if self.only:
            yield "", _list_file(self.root / self.only)
            return
        if self.team:
            yield "", team_files.list_files(self.root)[: team_files.MAX_FILES]
            return
        pending, suffixes = [""], (*_MARKDOWN, *FOREIGN_SUFFIXES) if self.foreign else _MARKDOWN
        if self.flat and not self.foreign and not os.path.islink(self.root / BOOKKEEPING):
            pending += [f"{BOOKKEEPING}/archive/", f"{BOOKKEEPING}/log/"]
        while pending:
            prefix = pending.pop()
            files, folders = _list_folder(os.path.join(self.root, prefix.rstrip("/")), suffixes)
            if not prefix and not self.flat:
                files = [file for file in files if file[0] in (self.index_page, self.user_page, self.memory)]
                folders = [name for name in folders if name == self.memory]
            pending += [f"{prefix}{name}/" for name in folders]
            yield prefix, files


def _list_file(file: Path) -> Listing:
    try:
        stat = file.lstat()
    except FileNotFoundError:
        return []
    return [(file.name, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)]


def _list_folder(folder: str, suffixes: tuple[str, ...]) -> tuple[list[tuple[str, int, int, int]], list[str]]:
    files: list[tuple[str, int, int, int]] = []
    folders: list[str] = []
    handle = None
    try:
        if os.scandir in os.supports_fd:  # a stat relative to an open folder skips the walk down its path
            handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        with os.scandir(folder if handle is None else handle) as entries:
            for entry in entries:
                name = entry.name
                if name[0] == ".":
                    continue
                try:
                    if name.endswith(suffixes) and not entry.is_symlink() and not entry.is_dir():
                        stat = entry.stat()  # this runs for every fact, and keyword arguments cost a fifth
                    elif entry.is_symlink():
                        stat = entry.stat(follow_symlinks=False)
                    else:
                        folders += [name] if entry.is_dir() else []
                        continue
                except FileNotFoundError:
                    continue
                files.append((name, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size))
    except OSError as error:
        # A folder that cannot be listed must not look like an empty one.
        if os.path.isdir(folder) and not os.path.islink(folder):
            raise StoreError(f"Cannot list {folder}: {error.strerror}. Check its permissions.") from None
    finally:
        if handle is not None:
            os.close(handle)
    return files, folders


def detect_layout(root: Path) -> Layout:
    """How to read this folder. One that is missing or empty becomes a workspace on the first write."""
    try:
        names = {name.lower(): name for name in sorted(_top_names(root), reverse=True)}
    except FileNotFoundError:
        names = {}
    except OSError as error:
        raise StoreError(f"Cannot open the store {root}: {error.strerror}. Name a folder with --store.") from None
    layout = Layout(
        root,
        exists=True,
        index_page=names.get("memory.md", "MEMORY.md"),
        user_page=names.get("user.md", "USER.md"),
        memory=names.get("memory", "memory"),
    )
    if not any(name[0] != "." and name != POLICY_FILE for name in names):
        kept_flat = any(os.path.isdir(root / BOOKKEEPING / name) for name in ("archive", "log"))
        if is_claude_folder(root) or kept_flat:
            return layout._replace(flat=True)
        if all(name in (POLICY_FILE, ".ds_store") or name.startswith((".git", ".finchmem-")) for name in names):
            return Layout(root)
    marked = is_claude_folder(root) or bool(names.keys() & {POLICY_FILE, "memory.md", "user.md"})
    if "memory" in names and os.path.isdir(root / layout.memory):
        if marked or _looks_like_memory(root / layout.memory):
            return layout
    elif marked or _holds_a_fact(root, names):
        return layout._replace(flat=True)
    elif ".git" in names and all(
        name.startswith((".git", ".finchmem-")) or _HOSTS_OWN.fullmatch(name) for name in names
    ):
        return Layout(root)
    raise StoreError(
        f"{root} has files but no sign of being a memory store (no MEMORY.md, memory/ or facts). "
        "Name a store, or an empty folder, with --store."
        + (" To check a repository's agent files, run `finchmem sweep --here` in it." if ".git" in names else ""),
        "not_a_store",
    )


def _top_names(root: Path) -> list[str]:
    """A huge flat store takes longer to list than a hook may. Some of its names and its marks are enough."""
    with os.scandir(root) as entries:
        names = [entry.name for entry in islice(entries, _MOST_LISTED)]
    if len(names) < _MOST_LISTED:
        return names
    marks = [name for name in (POLICY_FILE, "MEMORY.md", "memory") if os.path.lexists(root / name)]
    return [*names, *marks] if "MEMORY.md" in marks and "memory" not in marks else os.listdir(root)


def is_claude_folder(root: Path) -> bool:
    """Whether it lies where Claude Code keeps a project's memory."""
    return root.name == "memory" and root.parent.parent.name == "projects"


def has_team_store(checkout: Path) -> bool:
    """One stat where it has none. Dotfiles in the home folder are no team's, and a link is not followed."""
    team = checkout / TEAM_PREFIX
    if not os.path.lexists(team / POLICY_FILE) or os.path.islink(team) or os.path.islink(team.parent):
        return False
    return checkout != home_folder()


def is_team_store(root: Path) -> bool:
    """Whether a folder that was named as a store is a team's. With an index page it is somebody's own, as it was."""
    checkout = root.parent.parent
    is_placed = root == checkout / TEAM_PREFIX and os.path.exists(checkout / ".git")
    return is_placed and has_team_store(checkout) and not os.path.exists(root / "MEMORY.md")


def is_a_store(root: Path) -> bool:
    try:
        return bool(detect_layout(root))
    except StoreError:
        return False


def _looks_like_memory(folder: Path) -> bool:
    """False for a source package that happens to be called `memory`."""
    names = [name.lower() for name in os.listdir(folder) if name[0] != "."]
    notes = (name.endswith(".md") and name != "readme.md" for name in names)
    return not names or any(notes) or bool({"facts", "spaces", "archive"} & set(names))


def _holds_a_fact(root: Path, names: dict[str, str]) -> bool:
    from finchmem.store.files import read_text
    from finchmem.store.formats import frontmatter

    for name in [names[key] for key in names if key.endswith(".md") and key != "skill.md"][:50]:
        try:
            if not os.path.islink(root / name) and {"name", "description"} <= set(
                frontmatter.parse(read_text(root / name)).meta
            ):
                return True
        except (OSError, ValueError):
            continue
    return False


def storable(path: str) -> str:
    """A file name that is not UTF-8 cannot go into SQLite as it is."""
    return path if path.isascii() else os.fsencode(path).decode("utf-8", "replace")


def _nested_role(lower: str, folder: str, name: str) -> Role | None:
    """The roles that only a store with a `memory/` folder has."""
    if lower == "user.md":
        return "user"
    if not lower.startswith("memory/"):
        return None
    if lower.startswith("memory/facts/"):
        return "fact"
    if folder == "memory/spaces":
        return "space"
    if lower == "memory/lessons.md":
        return "lessons"
    return "log" if _DATED_NAME.match(name) else "document"
