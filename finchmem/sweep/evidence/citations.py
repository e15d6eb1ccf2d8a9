"""The paths, commits and versions that a text cites as they are now."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from finchmem.sweep.evidence import cues
from finchmem.text import links, markdown
from finchmem.text.negation import is_negated

_LONGEST_LINE = 4000
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z*`])|[。！？]|;\s")
_NOISE = re.compile(r"[a-z]{2,10}://\S+|~~[^~]{1,500}~~")
_TOKEN = re.compile(r"[^\s`'\"“”‘’(),;|=，、：（）]+")
_PATH = re.compile(r"(?:\./)?([\w.@+\[\] -]+(?:/[\w.@+\[\] -]+)*/?)(?::\d[\d:-]*|#L\d[\dL-]*|::?[A-Za-z_][\w:.]*)?")
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,9}$")
_CJK_EDGE = re.compile("^[\u3040-\u9fff\uac00-\ud7af]+(?=[A-Za-z])|(?<=[a-z/])[\u3040-\u9fff\uac00-\ud7af]+$")
_WORD = re.compile(r"[^\W\d_]+(?:'t)?")
_COMMIT = re.compile(
    r"(?<![\w/.#=:-])(?=[0-9a-f]{0,39}\d)(?=\d{0,39}[a-f])(?:[0-9a-f]{7,12}|[0-9a-f]{40})(?![\w/-])", re.A
)
_VERSION = re.compile(
    r"(?<![\w@/.-])(@?[A-Za-z][\w./-]{0,80}+)[`*]{0,3}(@|==| v| version |:? (?:is )?(?:pinned (?:to|at) )?)"
    r"[`*]{0,2}v?(\d{1,4}(?:\.\d{1,4}){0,2}+)(?:\.x)?(?![\w+%/-]|[.,:]\d)[`*]{0,2} ?([A-Za-z]*)",
    re.ASCII,
)
_NOT_A_CLAIM, _NOT_IN_USE = frozenset(cues.NOT_A_CLAIM.split()), frozenset(cues.NOT_IN_USE.split())
_ELSEWHERE, _AFTER_VERSION = frozenset(cues.ELSEWHERE.split()), frozenset(cues.AFTER_VERSION.split())
_COMMIT_WORDS, _OTHER_HASHES = frozenset(cues.COMMIT_WORDS.split()), frozenset(cues.OTHER_HASHES.split())


class Citation(NamedTuple):
    kind: str  # "path", "commit" or "version"
    value: str
    line: int
    package: str = ""  # what a version is of


def citations(text: str, first_line: int = 1) -> list[Citation]:
    """Each one once, at its first line."""
    found: dict[tuple[str, str, str], Citation] = {}
    under_history = False
    for number, read in enumerate(markdown.read(text), first_line):
        line = read.shown
        if read.level:
            under_history = _tells_history(line, _words(line))
        for sentence in _SENTENCE_END.split(_NOISE.sub(" ", line[:_LONGEST_LINE])):
            for kind, value, package in _cited(sentence, under_history):
                found.setdefault((kind, value, package), Citation(kind, value, number, package))
    return list(found.values())


def package_name(name: str) -> str:
    """One spelling for the names that prose and manifests give a package."""
    plain = name.lower().replace("_", "-").removesuffix(".js")
    return cues.ALIASES.get(plain, plain)


def _cited(sentence: str, under_history: bool) -> Iterator[tuple[str, str, str]]:
    words = _words(sentence)
    if words & _ELSEWHERE:
        return
    yield from (("commit", match[0], "") for match in _COMMIT.finditer(sentence) if _is_commit(sentence, match))
    if under_history or _tells_history(sentence, words):
        return
    yield from (("path", path, "") for path in _paths(sentence))
    versions = [] if words & _NOT_IN_USE else [match for match in _VERSION.finditer(sentence) if _is_version(match)]
    if versions and not is_negated(links.without_code(sentence)):
        yield from (("version", match[3], package_name(match[1])) for match in versions)


def _words(sentence: str) -> set[str]:
    """The words of the prose. One inside a name, as in `old/remove.py`, is no cue."""
    tokens = (token.strip(".:*!?") for token in links.without_code(sentence.replace("’", "'")).lower().split())
    return {word for token in tokens if not any(mark in token for mark in "/._") for word in _WORD.findall(token)}


def _tells_history(sentence: str, words: set[str]) -> bool:
    lower = sentence.lower()
    return bool(words & _NOT_A_CLAIM) or any(phrase in lower for phrase in cues.NOT_A_CLAIM_PHRASES)


def _paths(sentence: str) -> Iterator[str]:
    quoted = (sentence[start:end].strip("`") for start, end in links.code_spans(sentence))
    spaced = [code for code in quoted if " " in code and "/" in code.partition(" ")[0]]
    for token in [*spaced, *_TOKEN.findall(sentence)]:
        token = _CJK_EDGE.sub("", token.strip("*").rstrip(".:!?*]").lstrip("["))
        if not (match := _PATH.fullmatch(token.replace("\\", "/"))) or len(token) > 300:
            continue
        path = match[1]
        looks_like_one = "/" in path or _SUFFIX.search(path) or path in cues.FILES_WITHOUT_SUFFIX
        if looks_like_one and len(path) > 3 and not {".", "..", "...", ".git"} & set(path.split("/")):
            yield path


def _is_commit(sentence: str, match: re.Match[str]) -> bool:
    before = sentence[max(match.start() - 40, 0) : match.start()].lower()
    near = _WORD.findall(before)[-3:]
    cued = bool(_COMMIT_WORDS.intersection(near)) or any(phrase in before for phrase in cues.COMMIT_PHRASES)
    return cued and not _OTHER_HASHES.intersection(near[-1:] if "commit" not in near else ())


def _is_version(match: re.Match[str]) -> bool:
    name, joint, number, after = match.groups()
    if "." in number or joint in ("@", "==", " v", " version "):
        return True
    is_name = not name.islower() and not after.endswith("s")
    return len(number) <= 2 and (not after or after.lower() in _AFTER_VERSION or is_name)
