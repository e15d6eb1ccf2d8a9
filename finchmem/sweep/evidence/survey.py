"""What a repository says of every citation in some files. Answers are kept until its default branch moves."""

import contextlib
import json
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from finchmem.store.store import Store
from finchmem.sweep.evidence.citations import VERSIONS, Citation
from finchmem.sweep.evidence.claims import Claim, Reading, readings
from finchmem.sweep.evidence.dating import DAY, commits_then, lines_written
from finchmem.sweep.evidence.definitions import judge_definitions, judge_values, names_defined
from finchmem.sweep.evidence.dropped import judge_prose
from finchmem.sweep.evidence.manifests import requirements_on_disk
from finchmem.sweep.evidence.paths import judge_paths, judge_routes, moved_deeper, never_there, were_there
from finchmem.sweep.evidence.repository import MISSING, Repository, UnansweredError
from finchmem.sweep.evidence.rewritten import judge_changes, judge_places, judge_sizes
from finchmem.sweep.evidence.sections import in_context
from finchmem.sweep.evidence.vanished import judge_names, judge_tasks
from finchmem.sweep.evidence.verdict import (
    CONFIRMED,
    DOUBTFUL,
    EXPIRED,
    HINT,
    INTACT,
    SUPERSEDED,
    UNHEARD_OF,
    UNKNOWN,
    Answers,
    Question,
    Verdict,
    Written,
)
from finchmem.sweep.evidence.versions import judge_versions, was_in_use
from finchmem.sweep.evidence.vocabulary import absent_names
from finchmem.sweep.memory_text import is_a_record
from finchmem.text.plain import fingerprint

_HINTS = ("change", "definition", "prose", "value")  # the kinds that only ever raise a doubt
_SETTLING = 5  # commits; until then, what a line names may be on its way
_TIMELESS = (
    "version",
    "commit",
    "size",
    "value",
    "route",
)  # whenever the line was written, the answer is the same


@dataclass(slots=True)
class Survey:
    repository: Repository
    files: dict[str, Reading]
    written: dict[str, dict[str, Written]] = field(default_factory=dict)
    answers: dict[str, list[tuple[Citation, Verdict]]] = field(default_factory=dict)  # by file
    commits_since: dict[Written, int] = field(default_factory=dict)
    left: dict[str, int] = field(default_factory=dict)  # by cause, how many citations were not checked

    def when(self, path: str, line: int) -> Written:
        return self.written[path][self.files[path].keys[line]]


def survey(store: Store, paths: list[str], repository: Repository) -> Survey:
    """Raises UnansweredError where nothing at all can be said."""
    repository.require_history()
    found = Survey(repository, readings(store, paths))
    keys = {path: set(reading.keys.values()) for path, reading in found.files.items()}
    found.written = lines_written(store, keys, repository)
    asked = [
        (path, citation, question)
        for path, reading in found.files.items()
        for citation in reading.citations
        for question in _questions(citation, found.when(path, citation.line))
    ]
    kept = _Kept(store, repository)
    found.commits_since = kept.commits_since({when for lines in found.written.values() for when in lines.values()})
    verdicts, causes = kept.answers({question for _, _, question in asked})
    kept.save()
    for path, citation, question in asked:
        verdict = verdicts.get(question)
        if cause := causes.get(question):
            found.left[cause] = found.left.get(cause, 0) + (question.kind not in _HINTS)
        elif verdict and _counts(citation, verdict, found, found.when(path, citation.line)):
            is_weak = citation.weak and not _is_copied_code(citation, verdict, found.files[path].claims)
            if verdict.name != INTACT and (is_weak or (citation.kind == "place" and is_a_record(store, path))):
                verdict = verdict._replace(name=DOUBTFUL, weight=min(verdict.weight or 1, HINT))
            found.answers.setdefault(path, []).append((citation, verdict))
    judged = ((path, in_context(found.files[path].claims, cited)) for path, cited in found.answers.items())
    found.answers = {path: cited for path, cited in judged if cited}
    return found


class _Kept:
    """Earlier answers, while the default branch, the checkout and the objects that the clone lacks are the same."""

    def __init__(self, store: Store, repository: Repository) -> None:
        self._store, self._repository, self._name = store, repository, f"evidence {repository.root}"
        self._state = [repository.tip, repository.head, fingerprint(str(requirements_on_disk(repository)))]
        self._saved = store.cache.kept(self._name)
        is_current = self._saved.get("state") == self._state and not repository.has_any(self._saved["missing"])
        kept = self._saved if is_current else {}
        self._answers: dict[str, Any] = dict(kept.get("answers", {}))
        # A name's past does not change, so its answer outlives a commit that does not bring it back.
        self._earlier = {} if is_current or self._saved.get("missing") else self._saved.get("answers", {})
        self._since: dict[str, int] = dict(kept.get("since", {}))
        repository.missing.update(kept.get("missing", ()))

    def commits_since(self, times: set[Written]) -> dict[Written, int]:
        ends = {when: when.time + (0 if when.exact else DAY) for when in times}
        for end in ends.values():
            if str(end) not in self._since:
                commits = self._repository.commit_times
                self._since[str(end)] = len(commits) - bisect_right(commits, end)
        return {when: self._since[str(end)] for when, end in ends.items()}

    def answers(self, questions: set[Question]) -> tuple[dict[Question, Verdict], dict[Question, str]]:
        """The verdicts, and why each question that was not checked was not."""
        names = {question: json.dumps(question) for question in questions}
        self._carry_over({q: name for q, name in names.items() if q.kind == "name" and name in self._earlier})
        pending = [q for q, name in names.items() if name not in self._answers or self._may_be_back(q, name)]
        fresh, causes = _answer(self._repository, pending)
        rows = self._answers | {names[question]: verdict and list(verdict) for question, verdict in fresh.items()}
        self._answers = {name: rows[name] for name in names.values() if name in rows}
        verdicts = {question: Verdict(*row) for question, name in names.items() if (row := rows.get(name))}
        return verdicts, causes | {question: MISSING for question, found in verdicts.items() if found.name == UNKNOWN}

    def save(self) -> None:
        missing = sorted(self._repository.missing)
        kept = {"state": self._state, "answers": self._answers, "since": self._since, "missing": missing}
        if kept != self._saved:
            self._store.cache.keep(self._name, kept)

    def _carry_over(self, names: dict[Question, str]) -> None:
        """Those that are still absent, unless their likely new name has gone in its turn."""
        rows = {
            question: row for question, name in names.items() if not (row := self._earlier[name]) or row[0] != INTACT
        }
        successors = {question: Verdict(*row).successor for question, row in rows.items() if row}
        with contextlib.suppress(UnansweredError):
            asked = {question.value for question in rows} | set(filter(None, successors.values()))
            absent = absent_names(self._repository, asked) if asked else set()
            for question, row in rows.items():
                if question.value in absent and successors.get(question) not in absent:
                    self._answers[names[question]] = row

    def _may_be_back(self, question: Question, name: str) -> bool:
        """A file can be put on disk again without any commit."""
        row = self._answers[name]
        return bool(question.kind == "path" and row and row[0] != INTACT and self._repository.has(question.value))


def _questions(citation: Citation, written: Written) -> Iterator[Question]:
    if citation.kind != "member" and not (citation.kind == "prose" and citation.weak):
        yield Question(*citation.subject, Written(0) if citation.kind in _TIMELESS else written)
    if citation.kind in ("name", "member") and not citation.weak:
        yield Question("definition", citation.value, "", written)
    if citation.kind == "path" and not citation.weak:
        yield Question("change", citation.value, "", written)


def _is_copied_code(citation: Citation, verdict: Verdict, claims: list[Claim]) -> bool:
    """A sample that defines what the code defined is no illustration. It shows that code, and goes stale with it."""
    if citation.kind != "name" or citation.hedged or verdict.name not in (EXPIRED, SUPERSEDED):
        return False
    own = (claim.text.encode() for claim in claims if claim.line == citation.line)
    return any(citation.value.encode() in names_defined(line) for line in own)


def _counts(citation: Citation, verdict: Verdict, found: Survey, written: Written) -> bool:
    """A hedged sentence may itself tell of the removal, unless that came later. Of history, only git can say so."""
    is_stranger = verdict.name == UNHEARD_OF or (verdict.name == DOUBTFUL and citation.kind == "task")
    if is_stranger and (citation.weak or found.commits_since[written] < _SETTLING):
        return False
    if not citation.hedged or verdict == CONFIRMED:
        return True
    return verdict.day > str(written.day) and bool(written.commit or not citation.weak)


def _answer(
    repository: Repository, questions: list[Question]
) -> tuple[dict[Question, Verdict | None], dict[Question, str]]:
    """The cheap kinds first. Also returns why each of the others has no answer."""
    verdicts: dict[Question, Verdict | None] = {}
    causes: dict[Question, str] = {}
    for kind, judge in _JUDGES.items():
        asked = sorted(question for question in questions if question.kind == kind)
        cause = MISSING  # if the judge passes over a question
        try:
            if not repository.tip and kind not in VERSIONS:
                raise UnansweredError("the repository has no commit yet")
            dated = [q if kind in _TIMELESS else q._replace(commits=commits_then(repository, q.written)) for q in asked]
            for question, verdict in judge(repository, dated) if asked else ():
                verdicts[question._replace(commits=())] = verdict
        except UnansweredError as error:
            cause = str(error)
        causes |= {question: cause for question in asked if question not in verdicts}
    return verdicts, causes


def _paths(repository: Repository, questions: list[Question]) -> Answers:
    """A path that was gone before its line was committed is more often told as history than wrong."""
    cited = {question.value for question in questions}
    verdicts = judge_paths(repository, cited, thorough=True)
    for path in never_there(repository, cited - verdicts.keys()):
        verdicts[path] = Verdict(
            DOUBTFUL, f"{path} is not on the default branch, and its history never had it", weight=HINT
        )
    intact: dict[str, list[str]] = {}
    for question in questions:
        if question.commits and verdicts.get(question.value) == CONFIRMED:
            intact.setdefault(question.commits[-1], []).append(question.value)
    deeper = {then: moved_deeper(repository, paths, then) for then, paths in intact.items()}
    for question in questions:
        path, commit = question.value, question.written.commit
        verdict = deeper.get("".join(question.commits[-1:]), {}).get(path) or verdicts.get(path)
        if verdict and verdict.name == UNKNOWN:
            continue
        if verdict and verdict.day and commit and not were_there(repository, [path], commit):
            weight = 0.15 if path.endswith("/") else 0.35  # a folder's name may be meant loosely
            doubt = Verdict(DOUBTFUL, f"{verdict.evidence}, before this line was committed", weight=weight)
            verdict = doubt if "/" in path else None
        yield question, verdict


def _versions(repository: Repository, questions: list[Question]) -> Answers:
    verdicts = judge_versions(repository, ((question.package, question.value) for question in questions), thorough=True)
    return ((question, verdicts.get((question.package, question.value))) for question in questions)


def _mentions(repository: Repository, questions: list[Question]) -> Answers:
    """A version in passing ("Go 1.22 patterns") may be a feature's. It was the project's if a manifest then agreed."""
    for question, verdict in _versions(repository, questions):
        commit = question.written.commit
        is_wrong = verdict and verdict != CONFIRMED
        if verdict and is_wrong and commit and not was_in_use(repository, question.package, question.value, commit):
            yield question, Verdict(DOUBTFUL, verdict.evidence, weight=HINT)
        else:
            yield question, verdict


def _commits(repository: Repository, questions: list[Question]) -> Answers:
    """One that is not here may be another repository's, so it is no finding."""
    lines = repository.git("cat-file", "--batch-check", stdin="".join(f"{q.value}\n" for q in questions)).splitlines()
    return ((q, CONFIRMED if " commit " in line else None) for q, line in zip(questions, lines, strict=True))


_JUDGES: dict[str, Callable[[Repository, list[Question]], Answers]] = {
    "version": _versions,
    "mention": _mentions,
    "commit": _commits,
    "task": judge_tasks,
    "path": _paths,
    "place": judge_places,
    "name": judge_names,
    "route": judge_routes,
    "size": judge_sizes,
    "change": judge_changes,
    "definition": judge_definitions,
    "value": judge_values,
    "prose": judge_prose,
}
