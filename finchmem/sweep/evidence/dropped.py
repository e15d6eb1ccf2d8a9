"""Prose that speaks of a package or a module which the project has dropped since, without citing it as code."""

from collections.abc import Iterable, Iterator

from finchmem.sweep.evidence.citations import SHORTEST_NAME, name_words
from finchmem.sweep.evidence.manifests import packages_in
from finchmem.sweep.evidence.repository import Repository
from finchmem.sweep.evidence.verdict import DOUBTFUL, HINT, Answers, Question, Verdict
from finchmem.sweep.evidence.vocabulary import DATA, is_code, is_small

_LONGEST = 5  # words of a name


def judge_prose(repository: Repository, questions: list[Question]) -> Answers:
    """A question's value is the `name_words` of a sentence."""
    commits = {commit for question in questions for commit in question.commits[-1:]} if is_small(repository) else ()
    dropped = {commit: _dropped_since(repository, commit) for commit in commits}
    for question in questions:
        names = dropped.get("".join(question.commits[-1:]))
        found = next((names[run] for run in _runs([question.value.split()]) if run in names), None) if names else None
        yield question, found and found._replace(evidence=f"{found.evidence} since {question.written.day}")


def _dropped_since(repository: Repository, commit: str) -> dict[str, Verdict]:
    """By the words of each name. One word alone says too little of a module, and may be all of a package's name."""
    changes = [change for change in repository.changed_since(commit) if change.old]
    packages = packages_in(repository, {change.path: change.old for change in changes})
    deleted = [change.path for change in changes if not change.new and _is_source(change.path)]
    if not packages and not deleted:
        return {}
    alive = repository.shared("living names", lambda: _living_names(repository))
    found = {
        name: Verdict(DOUBTFUL, f"it speaks of {part}, which has left the code", weight=HINT)
        for path in deleted
        for part in path.split("/")
        if " " in (name := " ".join(name_words(part.partition(".")[0])))
    }
    for package in sorted(packages):
        name = " ".join(name_words(package.partition("/")[0] if package.startswith("@") else package))
        if len(name) >= SHORTEST_NAME:
            found[name] = Verdict(DOUBTFUL, f"it speaks of {package}, which has left the manifests", weight=0.5)
    return {name: verdict for name, verdict in found.items() if name not in alive}


def _living_names(repository: Repository) -> set[str]:
    parts = {part for path in repository.files if is_code(path) for part in path.split("/")}
    return set(_runs(map(name_words, parts | packages_in(repository, repository.files))))


def _is_source(path: str) -> bool:
    return is_code(path) and not path.endswith(DATA) and "test" not in name_words(path)


def _runs(names: Iterable[list[str]]) -> Iterator[str]:
    for words in names:
        for length in range(min(_LONGEST, len(words)), 0, -1):
            yield from (" ".join(words[start : start + length]) for start in range(len(words) - length + 1))
