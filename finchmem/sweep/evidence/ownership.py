"""Whether a name is the repository's own. One that the code only used outlives it, so its going proves nothing."""

import re

from finchmem.sweep.evidence.vocabulary import is_code
from finchmem.text.plain import lazy_pattern

_BORROWED = lazy_pattern(r"(?:^|/)(?:vendor|third_party|site-packages|Pods|dist)/")
# Agents and editors keep their settings under hidden names. The project's own build and CI do too.
_OF_A_TOOL = lazy_pattern(
    r"(?:^|/)(?:\.(?!(?:github|gitlab|circleci|buildkite|husky|githooks|devcontainer|config|cargo)/)[^/]+/"
    r"|\.\w+(?:rules|modes)$|\.?mcp\.json$|opencode\.json$)"
)
_SCRIPTS = (".py", ".sh", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".vue", ".rb", ".ps1")
_IMPORT = lazy_pattern(
    rb"(?m)^[ \t]*+(?:import (?:type |\w+, )?\{[^{}]*+\}|from [\w.]++ import \([^()]*+\)|use [\w:]++\{[^;]*+;"
    rb"|(?:import|use|using) [^(\n]*+$|from [\w.]++ import .*+|(?:const|let|var) [^=\n]++= require\(.*+)"
)
# What stands on its line before a name: one that is declared, one that is only used, and a type.
_DECLARING = lazy_pattern(rb"(?:\w|[\w>\]][>\]?*&]|^\s*func \([^()]*\)|^\s*function .*=)[ \t]+[*&]?$")
_USING = lazy_pattern(
    rb"(?:\b(?:return|await|new|throw|raise|yield|if|elif|else|while|in|not|and|or|with|assert|typeof|instanceof"
    rb"|except|extends|implements)[ \t]+!?|</?|^\s*@|(?:class(?:Name)?|[Ii]con)=[\"'][^\"']*)$"
)
_MEMBER = lazy_pattern(rb"[\w)\]?](?<!self)(?<!this)(?<!exports)(?<!prototype)\.$")
_ANNOTATING = lazy_pattern(rb"(?:[:|]|->|\bas) $|^\s*\[$")
_BODY = lazy_pattern(rb"\((?>(?:[^()]|\([^()]*+\))*)\)\s*+(?::[^;{}=\n]++|async\s*+)?(?:\{|=>)")
_AROUND = 400  # bytes


def is_the_projects(path: str) -> bool:
    """Its own code or settings, and not a library's copy or another tool's rules. A hook's script is code."""
    return is_code(path) and not _BORROWED.search(path) and (path.endswith(_SCRIPTS) or not _OF_A_TOOL.search(path))


def declares(name: str, code: bytes) -> bool:
    """Whether this file, without its comments, does more with the name than import it, call it or reach for it."""
    word = re.compile(re.escape(name.encode()) + rb"(?!\w)(?<!\w.{%d})" % len(name))
    if any(word.search(statement) for statement in _IMPORT.findall(code)):
        return False
    for found in word.finditer(code):
        before = code[max(0, found.start() - 80) : found.start()].rpartition(b"\n")[2]
        if not _is_a_use(name, before, code[found.end() : found.end() + _AROUND]):
            return True
    return False


def _is_a_use(name: str, before: bytes, after: bytes) -> bool:
    if name.isupper():  # an environment variable is only ever read
        return False
    if _USING.search(before) or _MEMBER.search(before) or (name[0].isupper() and _ANNOTATING.search(before)):
        return True
    if _DECLARING.search(before) or before.endswith((b"'", b'"')):
        return False
    if after.startswith(b"("):
        return bool(before.strip() or not _BODY.match(after))
    return bool(re.match(rb"\.[A-Za-z]", after))
