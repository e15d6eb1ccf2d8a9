"""From a session, or from all of a project's sessions, to a list of proposals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from finchmem import progress
from finchmem.capture.claims import ROLES, read_claims
from finchmem.capture.quotes import Evidence
from finchmem.capture.rules.capture import capture
from finchmem.capture.view import view_of
from finchmem.checkout import repository_root
from finchmem.errors import InputError, NotFoundError
from finchmem.model.settings import ModelSettings
from finchmem.remember.batch import Found, beside_a_model, without_repeats
from finchmem.remember.handover import keep_working_state
from finchmem.remember.model_findings import Findings, Sayings
from finchmem.remember.model_reader import ModelReader
from finchmem.remember.privacy import why_off_limits
from finchmem.remember.surroundings import ProjectFolders, folder_of, proposer_for
from finchmem.store.files import read_text
from finchmem.store.foreign import INSTRUCTION_FILES
from finchmem.store.proposal import Proposal
from finchmem.store.spaces import Space
from finchmem.store.store import Store
from finchmem.text.plain import count, fingerprint
from finchmem.text.secrets import redact
from finchmem.transcripts.discovery import is_running
from finchmem.transcripts.reading import read_sessions
from finchmem.transcripts.session import Session

_INSTRUCTION_FILES = (*INSTRUCTION_FILES, ".claude/CLAUDE.md")
_MOST_OPEN_SESSIONS = 5


@dataclass
class SessionCapture:
    """Reads sessions for one command, and gathers what the user should be told beside the list."""

    store: Store
    cwd: Path
    space: Space | None = None  # chosen by the user
    use_model: bool = True
    compaction: bool = False  # the context is about to be lost, so the session's working state is kept too
    dry_run: bool = False
    tell: Callable[[str], None] | None = None  # is given the estimated cost, before a model is asked
    warnings: list[str] = field(default_factory=list)
    handover: dict[str, str] = field(default_factory=dict)  # a model's account of the newest session
    working_state: dict[str, Any] = field(default_factory=lambda: {"topics": [], "notes": []})

    def latest(self) -> Session:
        """This project's running or latest session in which the human typed something."""
        for path in self._session_files():
            if sessions := self._read(path):
                return sessions[-1]
        raise self._no_session()

    def quoted_by(self, facts: object) -> Session:
        """The first recent session that holds a quote of these facts. Most hosts do not say which one is calling."""
        claims = [claim for claim in read_claims(facts) if not claim.fault]
        for path in self._session_files()[:_MOST_OPEN_SESSIONS]:
            for session in self._read(path)[-1:]:
                evidence = Evidence(session.turns, self.store.today)
                if any(evidence.find(claim.quote, ROLES[claim.source]) for claim in claims):
                    return session
        return self.latest()

    def every(self) -> Iterator[Session]:
        """Every session of this project, oldest first, after those that started above it and entered it first."""
        files = self._session_files()
        above = [session for path in self._project.files_above() if path not in files for session in self._read(path)]
        entering = [
            session for session in above if self._project.holds(str(folder_of(self.store, session, Path.home())))
        ]
        if not files and not entering:
            raise self._no_session()
        yield from entering
        for path in progress.track(files[::-1], "Reading sessions"):
            yield from self._read(path)

    def proposals(self, sessions: Sequence[Session], facts: object = None) -> list[Proposal]:
        """What the rules and the model find in sessions, oldest first; or what they bear out of an agent's `facts`."""
        allowed = [session for session in sessions if self._may_read(session)]
        if self.compaction and allowed:
            self._note_working_state(allowed[-1])
        reader = self._reader() if facts is None else None
        views = [view_of(session.turns) if reader else [] for session in allowed]
        if reader and self.tell and (estimate := reader.estimate(views)):
            self.tell(estimate)
        findings = Findings(self.store)
        found: list[Found] = []
        # The newest first, so that a cap or a failure costs the oldest.
        for session, view in progress.track([*zip(allowed, views, strict=True)][::-1], "Finding memories"):
            folder = self._folder(session)
            proposer, instructions = proposer_for(self.store, folder, self.space), _instructions(folder)
            proposer.origin = origin_of(session)
            by_rules = (
                capture(session.turns, today=self.store.today, instructions=instructions) if facts is None else []
            )
            own = list(map(Sayings(session).placed, map(proposer.propose, by_rules)))
            if reader:
                by_model = findings.of_model(reader, session, view, proposer, instructions)
                own = beside_a_model(own, by_model) if reader.has_read(view) else own + by_model
            elif facts is not None:
                own += findings.of_agent(facts, session, proposer)
            found[:0] = own
            if proposer.host:
                proposer.host.cache.close()
        if not self.dry_run:
            findings.sightings.save()
        self.handover = findings.handover
        self.warnings = list(dict.fromkeys(self.warnings + (_report(reader, len(allowed)) if reader else [])))
        return without_repeats(found)

    @cached_property
    def _project(self) -> ProjectFolders:
        return ProjectFolders.around(self.store, self.cwd)

    def _folder(self, session: Session) -> Path:
        return folder_of(self.store, session, self.cwd)

    def _may_read(self, session: Session) -> bool:
        self.warnings += session.warnings
        if reason := why_off_limits(self.store, session, self._folder(session)):
            self.warnings.append(f"Nothing was read: {reason}.")
        return not reason

    def _reader(self) -> ModelReader | None:
        settings = ModelSettings.from_table(self.store.config.model) if self.use_model else None
        return ModelReader(self.store, settings, compaction=self.compaction) if settings else None

    def _note_working_state(self, session: Session) -> None:
        from finchmem.compaction.working_state import working_state

        self.working_state = asdict(working_state(session.turns))
        if session.id and not self.dry_run:
            keep_working_state(self.store, session.id, self.working_state)

    def _session_files(self) -> list[Path]:
        return self._project.session_files()

    def _read(self, path: Path) -> list[Session]:
        try:
            sessions = read_sessions(path, scripts=is_running(path))
        except InputError as error:
            self.warnings.append(f"Passed over a session: {error.message}")
            return []
        mixed = len(sessions) > 1  # one file can hold several projects' sessions
        ours = (session for session in sessions if not (mixed and session.cwd) or self._project.holds(session.cwd))
        return [session for session in ours if any(turn.role == "user" for turn in session.turns)]

    def _no_session(self) -> NotFoundError:
        cause = f" {self.warnings[0]}" if self.warnings else ""
        return NotFoundError(
            f"No agent session was found for {self.cwd}.{cause} Run this in the project's folder, name a transcript "
            'with --from, or say it yourself: finchmem remember "TEXT".',
            "no_session",
        )


def _report(reader: ModelReader, sessions: int) -> list[str]:
    result = reader.run.result
    left = f"The model has yet to read {count(reader.unfinished, 'session')}. Run this again to go on from there."
    return [
        *result.warnings,
        *([left] if reader.unfinished and sessions > 1 else []),
        *([result.cost] * bool(result.calls)),
    ]


def origin_of(session: Session) -> str:
    """The session's format and id. One without an id is known by how it starts."""
    opening = next((turn.text for turn in session.turns if turn.role == "user"), "")
    return redact(f"{session.format} {session.id or fingerprint(opening[:2000])[:8]}")


def _instructions(folder: Path) -> dict[str, str]:
    found: dict[str, str] = {}
    for place in dict.fromkeys([repository_root(folder) or folder, folder]):
        for name in _INSTRUCTION_FILES:
            try:
                found[name] = found.get(name, "") + read_text((place / name).resolve()) + "\n"
            except (OSError, ValueError):
                continue
    return found
