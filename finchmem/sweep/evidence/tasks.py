"""Package scripts and make and just targets: which a command runs, and which a file defines."""

import json
import re
from collections.abc import Iterator

from finchmem.text.plain import lazy_pattern

_RUNS = lazy_pattern(
    r"(?<![\w./-])(npm|pnpm|yarn|bun|make|just)((?: +(?:-[CfwF]|--filter|--prefix|--workspace|--cwd) +\S+| +-\S+)*)"
    r"( +run(?:-script)?(?= +\w))? +([A-Za-z_][\w:./-]{0,80}+)(?![=*<{])"
)
_NPM_WITHOUT_RUN = ("test", "start", "stop", "restart")
_MAKE_RULE = lazy_pattern(r"(?m)^([\w./-][\w./ -]{0,300})::?(?![=:])")
_JUST_RECIPE = lazy_pattern(r"(?m)^(?:alias +([\w-]+) *:=|@?([A-Za-z_][\w-]*)[^:\n]{0,300}:(?!=))")


def tasks_in(command: str) -> Iterator[tuple[str, str]]:
    """Each program with the task that it is told to run."""
    for runner, _, run, name in _RUNS.findall(command):
        if runner in ("make", "just"):
            yield runner, "run" if run else name.rstrip(".:")
        elif run or runner != "npm" or name in _NPM_WITHOUT_RUN:
            yield runner, name.rstrip(".:")


def family_of_runner(runner: str) -> str:
    return runner if runner in ("make", "just") else "script"


def family_of_file(path: str) -> str | None:
    name = path.rpartition("/")[2].lower()
    if name in ("makefile", "gnumakefile") or name.endswith(".mk"):
        return "make"
    if name == "justfile" or name.endswith((".just", ".justfile")):
        return "just"
    return "script" if name == "package.json" and "node_modules/" not in path else None


def defined_in(family: str, text: str) -> dict[str, str]:
    """Each task with what it does."""
    if family == "script":
        try:
            return {name: str(body) for name, body in json.loads(text.removeprefix("\ufeff"))["scripts"].items()}
        except (ValueError, KeyError, AttributeError, TypeError, RecursionError):
            return {}
    found: dict[str, str] = {}
    for rule in (_MAKE_RULE if family == "make" else _JUST_RECIPE).finditer(text):
        recipe = re.match(r"[^\n]*((?:\n[ \t][^\n]*)*)", text[rule.end() : rule.end() + 4000])
        found |= dict.fromkeys((rule[1] or rule[2]).split(), recipe[1].strip() if recipe else "")
    return found
