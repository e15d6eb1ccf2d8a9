"""Names that the code still has, but perhaps not as it had them. These are reasons to suspect a line, and no proof."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from finchmem.sweep.evidence.repository import Repository
from finchmem.sweep.evidence.rewritten import share_rewritten
from finchmem.sweep.evidence.verdict import DOUBTFUL, REWRITTEN, Answers, Question, Verdict
from finchmem.sweep.evidence.vocabulary import DATA, is_code, is_small, without_comments, words_in
from finchmem.text.plain import lazy_pattern

_MOST_LINES = 400  # of one definition
_MUCH = 0.4
_KEYWORDS = b"def|class|function|fn|func|fun|interface|struct|enum|trait|type|record|object|const|val"
_DEFINES = lazy_pattern(
    rb"(?m)^[ \t]{0,4}+(?:[a-z()]{3,12} ){0,4}(?:%b) (?:\([^()\n]{1,80}\) )?([A-Za-z_]\w{3,99})"
    rb"|^([A-Z][A-Z\d_]{3,99})(?::[^=\n]{1,60})? ?= " % _KEYWORDS
)
_SET_TO = lazy_pattern(r"[^=]*= *-?(\d[\d._]*)[fFL]?;? *(?:$|#|//|/\*)")


class _Code(NamedTuple):
    homes: dict[bytes, str]  # the file that defines each name; "" where several do
    in_comments: dict[bytes, str]  # a file for each word that only comments have


def names_defined(code: bytes) -> list[bytes]:
    return [by_keyword or constant for by_keyword, constant in _DEFINES.findall(code)]


def judge_definitions(repository: Repository, questions: list[Question]) -> Answers:
    """A question's value is a name, or `Owner.member`."""
    code = repository.shared("definitions", lambda: _read_code(repository))
    files = {
        question: file
        for question in questions
        if question.commits and (name := question.value.partition(".")[0].encode())
        if (file := code.homes.get(name) or code.in_comments.get(name))
    }
    earlier = {question: blob for question, file in files.items() if (blob := _then(repository, question, file))}
    data = dict(repository.read([*earlier.values(), *(repository.files[files[question]] for question in earlier)]))
    for question in questions:
        if earlier.get(question) in data:
            file = files[question]
            yield question, _doubt(question, file, data[earlier[question]], data[repository.files[file]], code)
        else:
            yield question, None


def judge_values(repository: Repository, questions: list[Question]) -> Answers:
    """Citations such as `RETRY_LIMIT = 3`. A number that differs only in its zeros may be in another unit."""
    homes = repository.shared("definitions", lambda: _read_code(repository)).homes
    files = {question: file for question in questions if (file := homes.get(question.value.encode()))}
    data = dict(repository.read(repository.files[file] for file in files.values()))
    for question in questions:
        name, said, file = question.value, question.package, files.get(question, "")
        found = _SET_TO.match("".join(_definition(name, data.get(repository.files.get(file, ""), b""))[:1]))
        if found and _digits(found[1]) != _digits(said):
            yield question, Verdict(DOUBTFUL, f"it says `{name}` is {said}, but {file} has {found[1]}", weight=0.7)
        else:
            yield question, None


def _digits(number: str) -> str:
    return re.sub(r"\D", "", number).strip("0")


def _doubt(question: Question, file: str, before: bytes, after: bytes, code: _Code) -> Verdict | None:
    name, _, member = question.value.partition(".")
    since = f"since {question.written.day}"
    if name.encode() in code.in_comments:
        was_code = not member and name.encode() in words_in(without_comments(before))
        evidence = f"`{name}` has left the code {since}; only comments have it"
        return Verdict(DOUBTFUL, evidence, weight=0.7) if was_code else None
    old, new = _definition(name, before), _definition(name, after)
    if member:
        is_lost = member.encode() in words_in("\n".join(old).encode()) - words_in(after)
        return Verdict(DOUBTFUL, f"`{name}` in {file} has lost `{member}` {since}", weight=0.6) if is_lost else None
    share = share_rewritten(old, new, fewest=5)
    evidence = f"{share:.0%} of `{name}` in {file} has been rewritten {since}"
    return Verdict(REWRITTEN, evidence, weight=0.05 + share / 5) if share >= _MUCH else None


def _definition(name: str, data: bytes) -> list[str]:
    """Its first line, and what is indented under it."""
    found = next((match for match in _DEFINES.finditer(data) if (match[1] or match[2]) == name.encode()), None)
    if not found:
        return []
    first, *rest = data[found.start() :].decode("utf-8", "replace").split("\n", _MOST_LINES)[:_MOST_LINES]
    depth = len(first) - len(first.lstrip())
    body = takewhile(lambda line: not line[: depth + 1].strip(" \t\r){"), rest)
    return [line.strip() for line in (first, *body) if line.strip()]


def _then(repository: Repository, question: Question, file: str) -> str:
    """The blob that a file had, perhaps in another folder. "" where it is the same, or was not there."""
    commit = question.commits[-1]

    def blobs() -> Iterator[tuple[str, str]]:
        for path, old, new in repository.changed_since(commit):
            yield path if new else "/" + path.rpartition("/")[2], old

    earlier = repository.shared(f"blobs {commit}", lambda: dict(blobs()))
    return earlier[file] or earlier.get("/" + file.rpartition("/")[2], "") if file in earlier else ""


def _read_code(repository: Repository) -> _Code:
    paths = {blob: path for path, blob in repository.files.items() if is_code(path) and not path.endswith(DATA)}
    homes: dict[bytes, str] = {}
    commented: dict[bytes, str] = {}
    in_code: set[bytes] = set()
    for blob, data in repository.read(paths if is_small(repository) else ()):
        if not (words := words_in(data)):
            continue
        for name in names_defined(data):
            homes[name] = "" if name in homes else paths[blob]
        own = words_in(without_comments(data, keep_strings=True))
        in_code |= own
        commented |= dict.fromkeys(words - own, paths[blob])
    return _Code(homes, {word: path for word, path in commented.items() if word not in in_code})
