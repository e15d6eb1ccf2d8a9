"""The paths, names, tasks, commits and versions that a text cites as they are now."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from finchmem.sweep.evidence import cues
from finchmem.sweep.evidence.tasks import tasks_in
from finchmem.text import links, markdown
from finchmem.text.negation import is_negated, is_negated_at
from finchmem.text.plain import lazy_pattern

Cited = tuple[str, str, str]  # a citation's kind, value and package
SHORTEST_NAME = 4
IN_PROSE = "prose"  # of a name such as TypeScript, which nothing but its capitals marks as code
VERSIONS = ("version", "mention")  # the kinds of citation: one that is stated, and one in passing

_CLAIMS, _HEDGES, _TELLS_HISTORY = range(3)  # the stance of a sentence
_HEDGING = frozenset(cues.HEDGES.split())
_LONGEST_LINE = 4000
_SENTENCE_END = lazy_pattern(r"(?<=[.!?])\s+(?=[A-Z*`])|[。！？]|;\s")
_NOISE = lazy_pattern(r"[a-z]{2,10}://\S+|~~[^~]{1,500}~~")
_TOKEN = lazy_pattern(r"[^\s`'\"“”‘’(),;|=，、：（）]+")
_PATH = lazy_pattern(r"(?:\./)?([\w.@+\[\] -]+(?:/[\w.@+\[\] -]+)*/?)(:\d[\d:–-]*|#L\d[\dL-]*|::?[A-Za-z_][\w:.]*)?")
_TREE_ENTRY = lazy_pattern(r"([\s│|├└─┣┗┃━`+\\-]{0,200}+)([\w.@\[(][\w.@+\[\]()/-]{0,200}+)(?:$|\s+(?=[^\w\s])|\s\s)")
_BRANCH = lazy_pattern(r"[├└┣┗]|[|`+\\]--")
_REPORT = lazy_pattern(rf"(?i)\W*+(?:\d+\.\W++)?(?:successfully \w+|{cues.WORK_DONE}) (?!by |in |with |as )[^:]")
_IN_A_SCOPE = lazy_pattern(r"(?i)\s*(?:- |(?:paths|globs|applyTo|commands):)")
_UPWARDS = lazy_pattern(r"(?<=\]\()(?:\.\./)+")  # in a link, which unlike an import is to a whole file's name
_DATED_ENTRY = lazy_pattern(r"[*(\[]{0,3}\d{4}-\d\d-\d\d\b")
_CLOSED_ON_A_DAY = lazy_pattern(rf"(?i)\W*+(?:recently )?(?:{cues.CLOSED_STATUS})(?![a-z])[^.:`]{{0,30}}\b20\d\d\b")
_LINE_NUMBER = lazy_pattern(r"(?::|#L)\d{1,6}(?:[–-]L?\d{1,6})?")
_LINES_IN_WORDS = lazy_pattern(r"[`*,( ]{1,5}(?:at |on |around )?lines? ~?(\d{1,6}(?:[–-]\d{1,6})?)\b")
_LENGTH = lazy_pattern(rf"[`*]{{0,3}}[ (:,#—–-]{{1,40}}(~?\d[\d,]{{1,6}}) ?(?:{cues.LINES})(?![a-z])")
_ROUTE = lazy_pattern(r"(@?/|(?:\.\./)+)?([\w.-]++(?>(?:/[\w.-]++(?![*{<]))*))(/[*{<:\[]|/?$|\?\w)")
_VALUE = lazy_pattern(
    r"(?<!\w)([A-Z][A-Z\d]*+(?>(?:_[A-Z\d]++)+))[`*]*+(?: ?[=:(] ?| is | (?=\d))(?:default:? )?[`*]*+"
    r"(\d[\d_]*+(?>(?:[.,]\d++)*))(?=[`*),;]|\.?\s*$|\s+#)"
)
_MEMBER = lazy_pattern(r"(?<![\w./])([A-Z]\w{3,99})(?:\.|::|#)([A-Za-z_]\w{3,99})", re.ASCII)
_NAME = lazy_pattern(r"(?<![\w])[A-Za-z_]\w{0,99}(?:-\w{1,40}){0,6}", re.ASCII)
_SPELLED_AS_CODE = lazy_pattern(r"[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|[A-Z]{2}[a-z]{2}")
_FILE_NAME = lazy_pattern(r"\w\.[a-z]{1,4}(?![\w(]|\.\w)")
_SUFFIX = lazy_pattern(r"\.[a-z][a-z0-9]{0,9}$")
_CJK_EDGE = lazy_pattern("^[\u3040-\u9fff\uac00-\ud7af]+(?=[A-Za-z])|(?<=[a-z/])[\u3040-\u9fff\uac00-\ud7af]+$")
_WORD = lazy_pattern(r"[^\W\d_]+(?:'t)?")
_COMMIT = lazy_pattern(
    r"(?<![\w/.#=:-])(?=[0-9a-f]{0,39}\d)(?=\d{0,39}[a-f])(?:[0-9a-f]{7,12}|[0-9a-f]{40})(?![\w/-])", re.A
)
_VERSION = lazy_pattern(
    r"(?<![\w@/.-])(@?[A-Za-z][\w./-]{0,80}+)[`*]{0,3}(@|==| v| version |:? (?:is )?(?:pinned (?:to|at) )?)"
    r"[`*]{0,2}v?(\d{1,4}(?>(?:\.\d{1,4}){0,2}))(?:\.x)?(?![\w+%/-]|[.,:]\d)[`*]{0,2} ?([A-Za-z]*)",
    re.ASCII,
)
_NOT_A_CLAIM, _NOT_IN_USE = frozenset(cues.NOT_A_CLAIM.split()), frozenset(cues.NOT_IN_USE.split())
_ELSEWHERE, _AFTER_VERSION = frozenset(cues.ELSEWHERE.split()), frozenset(cues.AFTER_VERSION.split())
_COMMIT_WORDS, _OTHER_HASHES = frozenset(cues.COMMIT_WORDS.split()), frozenset(cues.OTHER_HASHES.split())


class Citation(NamedTuple):
    """Its kind is "path", "route" (part of a path), "place" (a file's line), "size" (its length), "name", "member",
    "value" (a constant's), "task", "commit", one of VERSIONS or "prose" (words that may spell a name)."""

    kind: str
    value: str
    line: int
    package: str = ""  # what a version is of, the program that runs a task, a length, a value or IN_PROSE
    hedged: bool = False  # its sentence may speak of the past
    weak: bool = False  # it stands in a sample of code, or in a sentence that tells history

    @property
    def subject(self) -> Cited:
        return self.kind, self.value, self.package


def citations(text: str, first_line: int = 1) -> list[Citation]:
    """Each one once a line."""
    found: dict[tuple[Cited, int], Citation] = {}
    stances: dict[int, int] = {}  # of each heading and list item, by its line
    lines = markdown.read(text)
    drawn: dict[int, list[str]] = {}
    for place, path in _drawn_paths(lines):
        drawn.setdefault(place, []).append(path)
    of_the_note = _TELLS_HISTORY if _opens_as_a_report(lines) else _CLAIMS
    for number, read in enumerate(lines, first_line):
        line = _UPWARDS.sub("", _NOISE.sub(" ", _unwrapped(lines, number - first_line)[:_LONGEST_LINE]))
        leads = read.level or line.rstrip("* ").endswith((":", "："))
        stances[read.number] = _stance(line, _words(line)) if leads else _CLAIMS
        if read.kind != "code" and _CLOSED_ON_A_DAY.match(read.content):
            stances[read.number] = _TELLS_HISTORY
        above = (*(heading.number for heading in read.headings), *read.parents)
        least = max(of_the_note, *(stances.get(place, _CLAIMS) for place in (*above, read.number)))
        if read.kind == "fence" or _DATED_ENTRY.match(read.content):
            continue
        is_example = read.kind == "code" and read.language not in cues.NOT_EXAMPLES
        for sentence in _SENTENCE_END.split(line):
            words = _words(sentence)
            is_done = read.kind in ("text", "item") and _REPORT.match(sentence)
            stance = _TELLS_HISTORY if is_done else max(least, _stance(sentence, words))
            hedged, weak = stance != _CLAIMS, is_example or stance == _TELLS_HISTORY
            for cited in _cited(sentence, words, hedged, is_code=read.kind == "code"):
                found.setdefault((cited, number), Citation(cited[0], cited[1], number, cited[2], hedged, weak))
        if read.number in drawn and (stance := max(least, _stance(line, _words(line)))) != _TELLS_HISTORY:
            for path in drawn[read.number]:
                found.setdefault((("path", path, ""), number), Citation("path", path, number, "", stance == _HEDGES))
    return list(found.values())


def scope_citations(head: str, meta: Mapping[str, Any]) -> list[Citation]:
    """What frontmatter says that a rule is for. With that gone, the rule never comes up again."""
    from finchmem.text.cue_reading import globs_in, listed  # a hook reads citations too, and must start quickly

    cited = [(glob, ("path", fixed, "")) for glob in globs_in(meta) if "/" in (fixed := _before_wildcards(glob))]
    for command in listed(meta.get("commands"), "\n"):
        cited += [(command, ("task", name, runner)) for runner, name in tasks_in(command)]
    lines = [(number, line) for number, line in enumerate(head.split("\n"), 1) if _IN_A_SCOPE.match(line)]
    found = (
        Citation(kind, value, number, package)
        for number, line in lines
        for written, (kind, value, package) in cited
        if written in line
    )
    return list(dict.fromkeys(found))


def _before_wildcards(glob: str) -> str:
    fixed, *rest = re.split(r"[*?{]", glob.removeprefix("./"), maxsplit=1)
    return "" if fixed.startswith(("/", "~", "!", "..")) else fixed[: fixed.rfind("/") + 1] if rest else fixed


def package_name(name: str) -> str:
    """One spelling for the names that prose and manifests give a package."""
    plain = name.lower().replace("_", "-").removesuffix(".js")
    return cues.ALIASES.get(plain, plain)


def is_spelled_as_code(name: str) -> bool:
    return bool(_SPELLED_AS_CODE.search(name))


def name_words(text: str) -> list[str]:
    """The same for `FeeCategory`, `fee-categories` and "fee categories"."""
    return [re.sub(r"(?:ies|y|s)$", "", word.lower()) for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", text)]


def tells_history(text: str) -> bool:
    return _stance(text, _words(text)) == _TELLS_HISTORY


def _opens_as_a_report(lines: list[markdown.Line]) -> bool:
    """Under its title it says "Implemented ...", so all of it tells what was done."""
    first = next((line for line in lines if line.content and not line.level), None)
    return bool(first and first.headings and first.kind == "text" and _REPORT.match(first.content))


def _unwrapped(lines: list[markdown.Line], at: int) -> str:
    """A line with what its paragraph's wrapping has cut off: a negation before it, and a plain word after it."""
    line, after = lines[at], lines[at + 1 : at + 2]
    if line.kind not in ("text", "item"):
        return line.shown
    before = lines[at - 1].shown.rstrip() if at and line.continues else ""
    is_denied = before[-1:].isalpha() and is_negated_at(f"{before} ", len(before) + 1, words_between=0)
    word = re.match(r"[a-z]+(?= |[.,]?$)", after[0].content) if after and after[0].continues else None
    return "not " * is_denied + line.shown + (f" {word[0]}" if word else "")


def _is_warned_against(sentence: str, token: str, words_between: int) -> bool:
    """Such a thing need not exist: "`a`, not `b`"."""
    plain, at = sentence.replace("`", " "), sentence.find(token)
    return is_negated_at(plain, at, words_between=words_between) or plain[:at].rstrip(" *").endswith(cues.RATHER)


def _cited(sentence: str, words: set[str], hedged: bool, is_code: bool) -> Iterator[Cited]:
    if words & _ELSEWHERE:
        return
    yield from (("commit", match[0], "") for match in _COMMIT.finditer(sentence) if _is_commit(sentence, match))
    code = [sentence] if is_code else [sentence[start:end].strip("` ") for start, end in links.code_spans(sentence)]
    tasks = [("task", name, runner) for span in code for runner, name in tasks_in(span)]
    tasks += [("task", name, runner) for runner, name in tasks_in(sentence) if f"{runner} run " in sentence]
    yield from (*_paths(sentence), *_routes(sentence), *tasks)
    for name in _names(sentence, [] if is_code else code):
        if all(name not in task[1] for task in tasks):
            yield "name", name, IN_PROSE if name.isalpha() and not any(name in span for span in code) else ""
            yield from [("size", name, length[1])] if (length := _LENGTH.match(sentence.partition(name)[2])) else ()
    yield from (("member", ".".join(pair), "") for span in code for pair in _MEMBER.findall(span))
    if hedged:
        return
    yield from (("value", name, number) for name, number in _VALUE.findall(sentence))
    yield from [("prose", spelled, "")] if (spelled := " ".join(name_words(sentence))) else ()
    versions = [] if words & _NOT_IN_USE else [match for match in _VERSION.finditer(sentence) if _is_version(match)]
    for match in versions if versions and not is_negated(links.without_code(sentence)) else ():
        # "Lucide React" is a package of its own.
        before = re.search(r"\b[A-Z][a-z]+ $", sentence[: match.start()][-40:]) if match[1][0].isupper() else None
        is_in_passing = match[4].islower() and match[4] not in _AFTER_VERSION - {"now"}
        yield VERSIONS[is_in_passing], match[3], (before[0].lower() if before else "") + package_name(match[1])


def _names(sentence: str, code: list[str]) -> Iterator[str]:
    """Whatever is spelled as only code is, and any word that stands alone in backticks or is called."""
    alone = {span.removesuffix("()").lstrip("$@.-") for span in code}
    for token in _TOKEN.findall(sentence):
        if "/" in token or _FILE_NAME.search(token) or re.fullmatch(r"#[0-9A-Fa-f]+", token):
            continue
        for name in _NAME.findall(token):
            is_code = name in alone or f"--{name}" in token or any(f"{name}(" in span for span in code)
            parts = [name] if is_code else [*filter(_SPELLED_AS_CODE.search, name.split("-"))]
            for part in parts if parts and not _is_warned_against(sentence, token, 1) else ():
                if len(part) >= SHORTEST_NAME and f"{part}*" not in token.replace("**", "") and part[-1] != "_":
                    yield part


def _words(sentence: str) -> set[str]:
    """The words of the prose. One inside a name, as in `old/remove.py`, is no cue."""
    tokens = (token.strip(".:*!?") for token in links.without_code(sentence.replace("’", "'")).lower().split())
    return {word for token in tokens if not any(mark in token for mark in "/._") for word in _WORD.findall(token)}


def _stance(sentence: str, words: set[str]) -> int:
    lower = sentence.lower()
    if words & _NOT_A_CLAIM or any(phrase in lower for phrase in cues.NOT_A_CLAIM_PHRASES):
        return _TELLS_HISTORY
    return _HEDGES if words & _HEDGING or any(phrase in lower for phrase in cues.HEDGE_PHRASES) else _CLAIMS


def _paths(sentence: str) -> Iterator[Cited]:
    quoted = (sentence[start:end].strip("`") for start, end in links.code_spans(sentence))
    spaced = [code for code in quoted if " " in code and "/" in code.partition(" ")[0]]
    for token in [*spaced, *_TOKEN.findall(sentence)]:
        token = _CJK_EDGE.sub("", token.strip("*").rstrip(".:!?*]").lstrip("["))
        token = re.sub(r"^(?:mdc:|@(?=\w.*\.md$))", "", token)  # a link of Cursor's, an import of Claude Code's
        if not (match := _PATH.fullmatch(token.replace("\\", "/"))) or len(token) > 300:
            continue
        path = match[1]
        looks_like_one = "/" in path or _SUFFIX.search(path) or path in cues.FILES_WITHOUT_SUFFIX
        if looks_like_one and len(path) > 3 and not {".", "..", "...", ".git"} & set(path.split("/")):
            if _is_warned_against(sentence, token, 0):
                continue
            yield "path", path, ""
            if number := _LINE_NUMBER.match(token, len(token) - len(match[2] or "")):
                yield "place", path + number[0], ""
            if length := _LENGTH.match(sentence.partition(path)[2]):
                yield "size", path, length[1]
            for told in _LINES_IN_WORDS.finditer(sentence) if "line" in sentence else ():
                if sentence.endswith(path, 0, told.start()):
                    yield "place", f"{path}:{told[1]}", ""


def _routes(sentence: str) -> Iterator[Cited]:
    """What may be part of a path: `/api/orders`, `@/lib/tax`, `../docs/tax.md`, or the folders of `src/jobs/*.py`."""
    for token in _TOKEN.findall(sentence) if "/" in sentence else ():
        match = _ROUTE.match(token.strip("*").rstrip(".:!?*"))
        if match and (match[1] or match[3][1:]):
            yield from [("route", match[2], "")] if "/" in match[2] else ()
            # A server spells its routes in its code.
            words = match[2].split("/") if match[1] == "/" else ()
            yield from (("name", word, "") for word in words if re.fullmatch(r"[a-z]+(?:-[a-z]+)+", word))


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


def _drawn_paths(lines: list[markdown.Line]) -> Iterator[tuple[int, str]]:
    """Of each line in a drawing of folders: with the tree's top and without, since that may be the repository."""
    above: list[tuple[int, str]] = []  # the column and name of each folder that is open
    for line in lines:
        if line.kind != "code":
            above = []
        elif entry := _TREE_ENTRY.match(line.shown):
            column, name, is_branch = len(entry[1]), entry[2], _BRANCH.search(entry[1])
            above = [(start, folder) for start, folder in above if start < column]
            folders = [folder.removeprefix("./").rstrip("/") for _, folder in above if folder.strip("./")]
            is_inside = not any(".." in part for part in (*folders, name))
            if is_inside and (is_branch or all(folder.endswith("/") for _, folder in above)):
                yield from ((line.number, "/".join([*part, name])) for part in (folders, folders[1:]) if part)
            above.append((column, name))
