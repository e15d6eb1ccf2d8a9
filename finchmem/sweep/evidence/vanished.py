"""Names and tasks that were in the code when a line was written, and are gone: by which commit, and for what."""

import contextlib
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from finchmem.sweep.evidence.citations import IN_PROSE, is_spelled_as_code, name_words
from finchmem.sweep.evidence.ownership import declares, is_the_projects
from finchmem.sweep.evidence.paths import is_placeholder
from finchmem.sweep.evidence.repository import Change, Removal, Repository, UnansweredError
from finchmem.sweep.evidence.tasks import defined_in, family_of_file, family_of_runner
from finchmem.sweep.evidence.verdict import (
    CONFIRMED,
    DOUBTFUL,
    EXPIRED,
    HINT,
    SUPERSEDED,
    UNHEARD_OF,
    UNKNOWN,
    Answers,
    Question,
    Verdict,
)
from finchmem.sweep.evidence.vocabulary import DATA, absent_names, is_code, is_small, names_held
from finchmem.text.plain import lazy_pattern

NamesIn = Callable[[list[str]], dict[str, set[str]]]  # the names that each of some blobs holds
Explain = Callable[[str, Removal, Change, str, str], Verdict]  # a name's removal, with the texts before and after
_MAX_MOVES = 5
_LANDMARKS = 8  # commits of the whole history
_WORD = lazy_pattern(r"[A-Za-z_]\w*")
_JOINED_WORD = lazy_pattern(r"[A-Za-z_][\w-]*")


class _Search:
    """Follows some absent names through the files that can hold them, reading each blob once."""

    def __init__(self, repository: Repository, may_hold: Callable[[str], bool], names_in: NamesIn) -> None:
        self._repository, self._may_hold, self._names_in = repository, may_hold, names_in
        self._held: dict[str, set[str]] = {"": set()}  # by blob
        self._files: dict[str, dict[str, set[str]]] = {}  # by commit and name
        self._unread: set[str] = set()  # the commits that have source files which this clone lacks

    def answers(self, questions: list[Question], verdict: Explain) -> Answers:
        """Text is copied from file to file, so what a line's own commit lacks is looked for in all of history."""
        found = dict(self._answers(questions, verdict))
        lacking = [question for question, answer in found.items() if _may_be_older(question, answer)]
        if lacking and is_small(self._repository):
            mainline = self._repository.mainline
            landmarks = tuple(commit for _, commit in mainline[:: -(-len(mainline) // _LANDMARKS)])
            earlier = dict(self._answers([question._replace(commits=landmarks) for question in lacking], verdict))
            for question in lacking:
                if (once := earlier[question._replace(commits=landmarks)]) and once.day:
                    found[question] = Verdict(DOUBTFUL, once.evidence, day=once.day, weight=once.weight or 0.35)
        yield from found.items()

    def _answers(self, questions: list[Question], verdict: Explain) -> Answers:
        self._look_at({commit for question in questions for commit in question.commits})
        holders = {
            question: {path for commit in question.commits for path in self._files[commit].get(question.value, ())}
            for question in questions
        }
        files: dict[str, set[str]] = {}
        for question, paths in holders.items():
            if paths:
                files.setdefault(question.value, set()).update(paths)
        since = sorted({commit for question, paths in holders.items() if paths for commit in question.commits})
        removals = self._removals(files, since)
        texts = self._repository.texts(blob for _, change in removals.values() for blob in (change.old, change.new))
        verdicts = {
            name: verdict(name, removal, change, texts.get(change.old, ""), texts.get(change.new, ""))
            for name, (removal, change) in removals.items()
        }
        for question, paths in holders.items():
            if self._is_in_doubt(question, paths):
                yield question, Verdict(UNKNOWN)
            elif paths and question.value in verdicts:  # without a removal, it lives on a branch that is not merged
                yield question, verdicts[question.value]
            else:
                yield question, None if paths else _unheard_of(question)

    def _look_at(self, commits: set[str]) -> None:
        """What is absent now can only have stood in a file that has changed since."""
        since = self._repository.changed_since
        changes = {commit: [c for c in since(commit) if c.old and self._may_hold(c.path)] for commit in commits}
        self._load(change.old for group in changes.values() for change in group)
        for commit, group in changes.items():
            files = self._files[commit] = {}
            for path, blob, _ in group:
                for name in self._held[blob]:
                    files.setdefault(name, set()).add(path)
                if blob in self._repository.missing and not path.endswith(DATA):
                    self._unread.add(commit)

    def _is_in_doubt(self, question: Question, holders: set[str]) -> bool:
        """A missing file may hold the name now, if it is of the kind that held it, or may have held it then."""
        missing = self._repository.missing
        if not missing:
            return False
        if not holders:
            return not self._unread.isdisjoint(question.commits)
        kinds = {PurePosixPath(path).suffix for path in holders}
        return any(blob in missing and PurePosixPath(p).suffix in kinds for p, blob in self._repository.files.items())

    def _removals(self, files: dict[str, set[str]], since: list[str]) -> dict[str, tuple[Removal, Change]]:
        """The last commit that took each name out of a file, and did not put it into another."""
        found = {}
        for _ in range(_MAX_MOVES):
            if not files:
                break
            watched = set().union(*files.values())
            log = self._repository.commits_touching(watched, since)
            touching = [(commit, [c for c in changes if c.path in watched], changes) for commit, changes in log]
            self._load(blob for _, own, _ in touching for change in own for blob in (change.old, change.new))
            last: dict[str, list[Change]] = {}
            for commit, own, changes in touching:
                for change in (change for change in own if change.new not in self._repository.missing):
                    for name in (self._held[change.old] - self._held[change.new]).intersection(files).difference(last):
                        found[name] = commit, change
                        last[name] = [other for other in changes if self._may_hold(other.path)]
            self._load(change.new for changes in last.values() for change in changes)
            homes = {name: {c.path for c in changes if name in self._held[c.new]} for name, changes in last.items()}
            files = {name: files[name] | paths for name, paths in homes.items() if paths - files[name]}
        return found

    def _load(self, blobs: Iterable[str]) -> None:
        new = [blob for blob in dict.fromkeys(blobs) if blob not in self._held]
        held = self._names_in(new)
        self._held |= {blob: held.get(blob, set()) for blob in new}


def judge_names(repository: Repository, questions: list[Question]) -> Answers:
    """Identifiers, options and environment variables."""
    names = {question.value for question in questions}
    lower = {question.value.lower() for question in questions if _may_be_lower(question)}
    unknown = absent_names(repository, names | lower)
    absent = unknown & names
    yield from ((question, CONFIRMED) for question in questions if question.value not in absent)
    own: set[str] = set()

    def names_in(blobs: list[str]) -> dict[str, set[str]]:
        found = {}
        for blob, code, held in names_held(repository, blobs, absent):
            own.update([name for name in held - own if declares(name, code)])
            found[blob] = held
        return found

    def verdict(name: str, removal: Removal, change: Change, before: str, after: str) -> Verdict:
        if name not in own and name not in _deleted_modules(repository):
            evidence = f"`{name}`, which may be a library's, was last used in {change.path}, and went {removal}"
            return Verdict(DOUBTFUL, evidence, day=removal.day, weight=HINT)
        successor = renamed_to(name, before, after)
        lives = successor and not absent_names(repository, {successor})
        return _gone(
            f"`{name}`", removal, change, successor if lives and _is_new(repository, successor, removal) else ""
        )

    search = _Search(repository, is_the_projects, names_in)
    for question, found in search.answers([question for question in questions if question.value in absent], verdict):
        is_lower = _may_be_lower(question) and question.value.lower() not in unknown
        is_stranger = found and found.name in (UNHEARD_OF, DOUBTFUL)
        yield question, CONFIRMED if is_lower and (is_stranger or question.package == IN_PROSE) else found


def _deleted_modules(repository: Repository) -> set[str]:
    """A component may have its name from its file alone."""
    return repository.shared(
        "deleted modules", lambda: {PurePosixPath(path).stem for path in repository.removals() if is_the_projects(path)}
    )


def _is_new(repository: Repository, name: str, removal: Removal) -> bool:
    """What the code had beside the old name is another thing. A large repository is not searched again for that."""
    if not is_small(repository):
        return True
    with contextlib.suppress(UnansweredError):
        parent = f"{removal.commit}^"
        listed = repository.git("grep", "-IlwFz", "--no-color", "-f", "-", parent, "--", stdin=f"{name}\n")
        return not any(is_code(each.removeprefix(f"{parent}:")) for each in listed.split("\0")[:-1])
    return False


def _may_be_lower(question: Question) -> bool:
    """Settings libraries read the variable TAX_RATE into the field tax_rate, and TypeScript is `typescript`."""
    return question.value.isupper() or question.package == IN_PROSE


def judge_tasks(repository: Repository, questions: list[Question]) -> Answers:
    for family in ("script", "make", "just"):
        if asked := [question for question in questions if family_of_runner(question.package) == family]:
            yield from _judge_family(repository, family, asked)


def _judge_family(repository: Repository, family: str, questions: list[Question]) -> Answers:
    def is_of_family(path: str) -> bool:
        return family_of_file(path) == family

    def names_in(blobs: list[str]) -> dict[str, set[str]]:
        return {blob: set(defined_in(family, text)) for blob, text in repository.texts(blobs).items()}

    def verdict(name: str, removal: Removal, change: Change, old_text: str, new_text: str) -> Verdict:
        before, after = defined_in(family, old_text), defined_in(family, new_text)
        added = [new for new in after if new not in before and new in defined]
        alike = [new for new in added if _likeness(before[name], after[new]) > 0.8 and before[name]]
        what = "the script" if family == "script" else f"the {family} target"
        return _gone(f"{what} `{name}`", removal, change, max(alike, key=lambda new: _likeness(name, new), default=""))

    blobs = [blob for path, blob in repository.files.items() if is_of_family(path)]
    defined = {name for names in names_in(blobs).values() for name in names}
    yield from ((question, CONFIRMED) for question in questions if question.value in defined)
    absent = [question for question in questions if question.value not in defined]
    for question, found in _Search(repository, is_of_family, names_in).answers(absent, verdict):
        # Where nothing defines such tasks, "just" and "make" are likelier to be words.
        yield question, None if found and found.name == DOUBTFUL and not found.day and not blobs else found


def renamed_to(name: str, before: str, after: str) -> str:
    """The new word that took the name's place on most of its lines, or on one if it is much like the name."""
    word = _JOINED_WORD if "-" in name else _WORD
    old, new = ({line.strip() for line in text.split("\n") if len(line) < 400} for text in (before, after))
    had = [line for line in sorted(old) if name in word.findall(line)][:20]
    added, known = sorted(new - old)[:2000], set(word.findall(before))
    fresh = {found for line in added for found in word.findall(line)} - known
    in_place: list[str] = [
        found for found in fresh if 2 * sum(line.replace(name, found) in new for line in had) > len(had)
    ]
    if len(in_place) == 1 and (len(had) > 1 or _likeness(name, in_place[0]) > 0.3):
        return in_place[0]
    leads = {line.partition(name)[0][-12:] for line in had}
    near = {
        found
        for line in added
        for found in fresh.intersection(word.findall(line))
        if line.partition(found)[0][-12:] in leads
    }
    # With only its likeness to go by, a name must keep its words: API_URL is very like API_KEY.
    kept = (found for found in sorted(near) if set(name_words(name)) <= set(name_words(found)))
    best = max(kept, key=lambda found: _likeness(name, found), default="")
    return best if _likeness(name, best) >= 0.7 else ""


def _may_be_older(question: Question, answer: Verdict | None) -> bool:
    """Whether its line's commit lacks it, and it is unlikely to be there by chance in another."""
    return answer.name in (UNHEARD_OF, DOUBTFUL) and not answer.day if answer else question.kind == "task"


def _unheard_of(question: Question) -> Verdict | None:
    name = question.value
    if question.kind == "task" and question.package not in ("npm", "make", "just"):  # the others run programs too
        return None
    if is_placeholder(name) or not (question.kind == "task" or is_spelled_as_code(name)):
        return None
    if question.kind == "task":
        return Verdict(DOUBTFUL, f"no file defines `{name}` for {question.package}", weight=0.3)
    return Verdict(UNHEARD_OF, f"no code has `{name}`, though it has the names beside it", weight=HINT)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:500].lower(), other[:500].lower()).ratio()


def _gone(what: str, removal: Removal, change: Change, successor: str) -> Verdict:
    evidence = f"{what} was removed from {change.path} {removal}"
    if successor:
        return Verdict(SUPERSEDED, f"{evidence}; it is probably `{successor}` now", successor, removal.day)
    return Verdict(EXPIRED, evidence, day=removal.day)
