"""Finding the sessions that any agent has had in one project."""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from finchmem.checkout import main_checkout, outermost, real
from finchmem.errors import InputError
from finchmem.transcripts import codex, hosts, openclaw, opencode
from finchmem.transcripts.hosts import children
from finchmem.transcripts.records import Record, as_record, as_text
from finchmem.transcripts.source import unpacked

_HEADER_BYTES = 4 << 20  # Codex's first line holds its whole system prompt
_SPECSTORY_ID = re.compile(rb"<!-- [^\n]{1,60} Session (\S{1,100}) ")


def find_sessions(cwd: Path, root: Path | None = None, others: Sequence[Path] = ()) -> list[Path]:
    """This project's session files: the running one first, then the newest.

    `root` is the project's top folder, if any, and `others` are its further ones, such as worktrees.
    OpenClaw's database holds other projects' sessions too: pick among what it gives with `ran_in`.
    """
    project = _Project(cwd, root, others)
    finders = (_claude_code, _codex, _gemini, _cursor, _specstory, _aider, _pi, _openclaw, _opencode)
    changed = {path: time for finder in finders for path in finder(project) if (time := last_change(path)) is not None}
    # Gemini CLI tells its shell tool no session id, only that it is Gemini's. Its newest session is then the caller.
    callers = "session-" if os.environ.get("GEMINI_CLI") else ""
    return sorted(
        changed, key=lambda path: (not is_running(path), not path.name.startswith(callers), -changed[path], str(path))
    )


def find_sessions_above(root: Path) -> list[Path]:
    """The logs of Claude Code and Codex that started in a folder above a project, and name it; oldest first."""
    above = real(root).parents
    logs = [log for parent in above for folder in hosts.claude_project_dirs(parent) for log in _files(folder, ".jsonl")]
    logs = [log for log in logs if not log.name.startswith("agent-")]
    logs += (log for log, cwd in _codex_logs() if cwd and Path(cwd) in above)
    return sorted((log for log in logs if _holds_text(log, root.name)), key=lambda log: last_change(log) or 0)


def _holds_text(log: Path, text: str) -> bool:
    forms = {os.fsencode(text), json.dumps(text)[1:-1].encode()}
    with suppress(OSError, InputError):
        if log.is_file():
            with log.open("rb") as file:
                content = unpacked(file)
                return any(
                    form in line for line in iter(lambda: content.readline(_HEADER_BYTES), b"") for form in forms
                )
    return False


def ran_in(session_cwd: str | None, cwd: Path, root: Path | None = None, others: Sequence[Path] = ()) -> bool:
    """Whether a session that names this folder belongs to the project."""
    return _Project(cwd, root, others).holds(session_cwd)


class _Project:
    def __init__(self, cwd: Path, root: Path | None, others: Sequence[Path]) -> None:
        here = real(cwd)
        self.root = real(root) if root else None
        self.tops = list(dict.fromkeys([self.root or here, *map(real, others)]))
        between = [folder for folder in here.parents if self.root in folder.parents]
        self.folders = list(dict.fromkeys([here, *between, *self.tops]))
        self._comparable_tops = set(map(_comparable, self.tops))
        self._verdicts: dict[str, bool] = {}

    def holds(self, folder: str | None) -> bool:
        """Any folder under a top counts, and a submodule, but no other repository. Without a root, only the tops do."""
        if not folder or "\0" in folder or not os.path.isabs(folder):
            return False
        if folder not in self._verdicts:
            self._verdicts[folder] = self._holds(real(folder))
        return self._verdicts[folder]

    def _holds(self, folder: Path) -> bool:
        for each in (folder, *folder.parents) if self.root else (folder,):
            if _comparable(each) in self._comparable_tops:
                return True
            if os.path.exists(each / ".git"):
                return _comparable(main_checkout(outermost(each))) in self._comparable_tops
        return False


def _comparable(folder: Path) -> str:
    return os.path.normcase(unicodedata.normalize("NFC", str(folder)))


def last_change(path: Path) -> int | None:
    """When a file last grew; None for an empty one, or what is no file."""
    if opencode.names_a_session(path):
        return opencode.last_change(path)
    try:
        status = path.stat()
        log = path.with_name(f"{path.name}-wal")  # where SQLite's newest rows are
        recent = log.stat().st_mtime_ns if path.suffix == ".sqlite" and log.exists() and log.stat().st_size else 0
        return max(status.st_mtime_ns, recent) if path.is_file() and status.st_size else None
    except OSError:
        return None


def is_running(path: Path) -> bool:
    """Whether this process was started from inside the session."""
    claude, thread, gemini = map(os.environ.get, ("CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "GEMINI_SESSION_ID"))
    if path.name.startswith("rollout-"):
        return bool(thread and re.search(f"-{re.escape(thread)}[._]", path.name))
    if path.name.startswith("session-"):
        return bool(gemini and path.stem.endswith(f"-{gemini[:8]}"))
    return path.stem == claude


def _files(folder: Path, *endings: str) -> list[Path]:
    return [path for path in children(folder) if path.name.lower().endswith(endings)]


def _head(path: Path, whole_line: bool = True) -> bytes:
    try:
        if path.is_file():
            with path.open("rb") as file:
                content = unpacked(file)
                return content.readline(_HEADER_BYTES) if whole_line else content.read(4096)
    except (OSError, InputError):
        pass
    return b""


def _header(path: Path) -> Record:
    return hosts.json_object(_head(path))


def _claude_code(project: _Project) -> Iterator[Path]:
    projects = hosts.claude_config_dir() / "projects"
    own = {path for folder in project.folders for path in hosts.claude_project_dirs(folder)}
    prefix = tuple(hosts.claude_name(top)[: hosts.LONGEST_NAME] for top in project.tops)
    running = os.environ.get("CLAUDE_CODE_SESSION_ID")
    for folder in children(projects):
        for path in _files(folder, ".jsonl") if folder in own or folder.name.startswith(prefix) else []:
            if not path.name.startswith("agent-") and _started_in(path, project, folder in own):
                yield path
        # The running session counts wherever it started: the agent may have changed into this project since.
        if running and os.path.basename(running) == running and _has_entered(folder / f"{running}.jsonl", project):
            yield folder / f"{running}.jsonl"


def _started_in(session: Path, project: _Project, is_in_own_folder: bool) -> bool:
    """By the session's cwd. Only where it names none does its folder's lossy name decide."""
    if cwd := hosts.claude_session_cwd(session):
        return project.holds(cwd)
    return is_in_own_folder and (is_running(session) or b'"message"' in _head(session, whole_line=False))


def _has_entered(session: Path, project: _Project) -> bool:
    try:
        with session.open("rb") as file:
            file.seek(max(0, session.stat().st_size - _HEADER_BYTES))
            lines = file.read().split(b"\n")
    except OSError:
        return False
    folders = (as_text(hosts.json_object(line).get("cwd")) for line in reversed(lines) if b'"cwd"' in line)
    return project.holds(next(filter(None, folders), None))


def _codex(project: _Project) -> Iterator[Path]:
    return (log for log, cwd in _codex_logs() if project.holds(cwd))


def _codex_logs() -> Iterator[tuple[Path, str | None]]:
    """Each with the folder in which it started."""
    for tree in codex.TREES:
        for folder, _, names in os.walk(hosts.codex_home() / tree):
            for name in names:
                is_rollout = name.startswith("rollout-") and name.endswith((".jsonl", ".jsonl.zst"))
                if is_rollout and not (name.endswith(".zst") and name.removesuffix(".zst") in names):
                    meta = as_record(_header(Path(folder, name)).get("payload"))
                    if not codex.is_subagent(meta):
                        yield Path(folder, name), as_text(meta.get("cwd"))


def _gemini(project: _Project) -> Iterator[Path]:
    registry = as_record(hosts.json_object(hosts.file_bytes(hosts.gemini_dir() / "projects.json")).get("projects"))
    names = [name for folder, name in registry.items() if project.holds(folder)]
    names += [hashlib.sha256(os.fsencode(folder)).hexdigest() for folder in project.folders]
    for folder in children(hosts.gemini_dir() / "tmp"):
        marked = hosts.file_bytes(folder / ".project_root").decode(errors="replace").strip()
        if project.holds(marked) if marked else folder.name in names:
            chats = _files(folder / "chats", ".json", ".jsonl")
            # Resuming a legacy chat leaves a JSONL twin, which holds all of it.
            superseded = {path.with_suffix(".json") for path in chats if path.suffix == ".jsonl"}
            for path in chats:
                if path not in superseded and not re.search(rb'"kind":\s*"subagent"', _head(path, whole_line=False)):
                    yield path


def _cursor(project: _Project) -> Iterator[Path]:
    """Cursor records no cwd, so the folder's name is all there is to go by."""
    wanted = {_cursor_slug(str(folder)) for folder in project.folders}
    for folder in children(Path.home() / ".cursor" / "projects"):
        if _cursor_slug(folder.name) in wanted:
            for entry in children(folder / "agent-transcripts"):
                if entry.suffix == ".jsonl" or (entry.suffix == ".txt" and not entry.with_suffix(".jsonl").exists()):
                    yield entry
                else:
                    yield entry / f"{entry.name}.jsonl"


def _cursor_slug(path: str) -> str:
    return os.path.normcase(re.sub("[^A-Za-z0-9]+", "-", path).strip("-"))


def _specstory(project: _Project) -> Iterator[Path]:
    """One session can be saved under several names; the fullest copy stands for it."""
    fullest: dict[object, tuple[int, Path]] = {}
    for folder in project.folders:
        for path in _files(folder / ".specstory" / "history", ".md"):
            if head := _head(path, whole_line=False):
                key = named[1] if (named := _SPECSTORY_ID.search(head)) else path
                fullest[key] = max(fullest.get(key, (0, path)), (path.stat().st_size, path))
    yield from (path for _, path in fullest.values())


def _aider(project: _Project) -> Iterator[Path]:
    yield from (folder / ".aider.chat.history.md" for folder in project.folders)
    if named := os.environ.get("AIDER_CHAT_HISTORY_FILE"):
        yield project.folders[0] / os.path.expanduser(named)


def _pi(project: _Project) -> Iterator[Path]:
    prefix = tuple("--" + re.sub(r"[/\\:]", "-", re.sub(r"^[/\\]", "", _comparable(top))) for top in project.tops)
    for folder in children(hosts.folder_from("PI_CODING_AGENT_DIR", Path.home() / ".pi" / "agent") / "sessions"):
        if _comparable(Path(folder.name)).startswith(prefix):
            yield from _with_own_header(folder, project)


def _openclaw(project: _Project) -> Iterator[Path]:
    for agent in children(hosts.openclaw_state_dir() / "agents"):
        index = hosts.json_object(hosts.file_bytes(agent / "sessions" / "sessions.json"))
        unattended = [
            as_record(entry).get("sessionId")
            for key, entry in index.items()
            if {"subagent", "cron", "hook"} & set(key.split(":")[2:])
        ]
        yield from (path for path in _with_own_header(agent / "sessions", project) if path.stem not in unattended)
        database = agent / "agent" / "openclaw-agent.sqlite"
        if os.path.isfile(database) and any(map(project.holds, _database_folders(database))):
            yield database


def _opencode(project: _Project) -> Iterator[Path]:
    return (path for path, folder in opencode.session_folders().items() if project.holds(folder))


def _with_own_header(folder: Path, project: _Project) -> Iterator[Path]:
    return (path for path in _files(folder, ".jsonl") if project.holds(as_text(_header(path).get("cwd"))))


def _database_folders(database: Path) -> list[str]:
    try:
        return openclaw.database_folders(database)
    except InputError:
        return []
