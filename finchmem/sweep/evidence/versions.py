"""Cited versions against the manifests. A range that allows the version is no contradiction."""

from collections.abc import Iterable

from finchmem.sweep.evidence.manifests import Requirement, requirements_in, requirements_on_disk
from finchmem.sweep.evidence.repository import Repository
from finchmem.sweep.evidence.verdict import CONFIRMED, SUPERSEDED, Verdict
from finchmem.text.plain import lazy_pattern

Version = tuple[int, ...]
_BOUND = lazy_pattern(r"(\^|~=|~|>=|<=|>|<|={1,3}|!=)?\s*v?(\d{1,9}(?:\.\d{1,9}){0,3})(?:\.[x*])*[\s,]*")


def judge_versions(
    repository: Repository, cited: Iterable[tuple[str, str]], *, thorough: bool
) -> dict[tuple[str, str], Verdict]:
    """Takes (package, version) pairs. A quick look asks the default branch only before it raises an alarm."""
    pairs = set(cited)
    if not pairs:
        return {}
    on_disk = requirements_on_disk(repository)
    if not thorough and all(verdict == CONFIRMED for verdict in _judged(pairs, on_disk).values()):
        return _judged(pairs, on_disk)
    uncommitted = [requirement for requirement in on_disk if requirement.manifest not in repository.files]
    # What another branch has added is not the project's yet.
    uncommitted = uncommitted if repository.head == repository.tip else []
    committed = repository.shared("requirements", lambda: requirements_in(repository, repository.files))
    return _judged(pairs, committed + uncommitted)


def was_in_use(repository: Repository, package: str, version: str, commit: str) -> bool:
    then = repository.shared(f"requirements {commit}", lambda: requirements_in(repository, repository.files_at(commit)))
    return CONFIRMED in _judged({(package, version)}, then).values()


def allows(wanted: str, version: str) -> bool | None:
    """Whether any release of `version` meets a requirement. None where the requirement is not understood."""
    cited, answers = _numbers(version), []
    for alternative in wanted[:200].split("||"):
        bounds = list(_BOUND.finditer(alternative))
        if not bounds or "".join(bound[0] for bound in bounds).strip() != alternative.strip():
            return None
        answers.append(all(_within(cited, bound[1] or "=", _numbers(bound[2])) for bound in bounds))
    return any(answers)


def _judged(pairs: set[tuple[str, str]], required: list[Requirement]) -> dict[tuple[str, str], Verdict]:
    by_package: dict[str, list[Requirement]] = {}
    for requirement in required:
        by_package.setdefault(requirement.package, []).append(requirement)
    named = {pair: name for pair in pairs for name in _spellings(pair[0]) if name in by_package}
    verdicts = {pair: _verdict(name, pair[1], by_package[name]) for pair, name in named.items()}
    return {pair: verdict for pair, verdict in verdicts.items() if verdict}


def _spellings(cited: str) -> tuple[str, ...]:
    """The likeliest last. A cited package may come with the word before it."""
    return cited.rpartition(" ")[2], cited.replace(" ", "-"), "@" + cited.replace(" ", "/")


def _verdict(package: str, version: str, required: list[Requirement]) -> Verdict | None:
    answers = {requirement: allows(requirement.wanted, version) for requirement in required}
    against = [requirement for requirement, answer in answers.items() if answer is False]
    if len(against) < len(answers):
        return CONFIRMED if any(answers.values()) else None
    first = against[0]
    evidence = f"it says {package} {version}, but {first.manifest} has {first.wanted}"
    bound = _BOUND.fullmatch(first.wanted)
    if not bound or (bound[1] or "=")[0] in "<>!" or len({requirement.wanted for requirement in against}) > 1:
        return Verdict(SUPERSEDED, evidence)
    return Verdict(SUPERSEDED, evidence, ".".join(bound[2].split(".")[: version.count(".") + 1]))


def _within(cited: Version, operator: str, bound: Version) -> bool:
    shared = min(len(cited), len(bound))
    ours, theirs = cited[:shared], bound[:shared]
    if operator == "<":
        return ours < theirs or (ours == theirs and any(bound[shared:]))
    if operator in ("<=", "!="):
        return operator == "!=" or ours <= theirs
    fixed = {
        ">": 0,
        ">=": 0,
        "^": next((at + 1 for at, number in enumerate(bound) if number), len(bound)),
        "~": 2,
        "~=": len(bound) - 1,
    }.get(operator, shared)
    return ours >= theirs and ours[:fixed] == theirs[:fixed]


def _numbers(version: str) -> Version:
    return tuple(int(number) for number in version.split("."))
