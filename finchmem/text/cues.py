"""A cue is what brings a memory to mind: a path, a command or an error. This matches cues with an action.

Each cue has keys, and so has each action. They can match only if they share one, so a table by key finds the few
cues that are worth trying. `cue_reading` finds the cues of a memory.
"""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from finchmem.text.shell import Run, Script, past_options
from finchmem.text.words import base_forms, words

PATH, COMMAND, ERROR = "path", "command", "error"
ANY = "*"  # as a command's program: `* deploy` is any program's task of that name, and `* --force` its flag

# They only look, so no word on their line is an action.
READERS = frozenset(
    "cat head tail less more bat grep egrep rg ag ack find fd ls tree wc stat file du diff echo printf which type man "
    "sed awk jq sort uniq cut tr cd pwd test [ [[ for read true sleep mkdir".split()
)
_GIT_READERS = frozenset("log show diff status grep blame ls-files rev-parse help".split())
_TEST_RUNNERS = frozenset("pytest jest vitest mocha rspec phpunit tox nox ctest unittest".split())
_SCRIPT_RUNNERS = frozenset("npm pnpm yarn bun".split())
_SHORT_FOR = {"i": "install", "ci": "install", "rm": "remove", "t": "test"}  # with those runners
MAIN_BRANCHES = ("main", "master")
_LEAST_SHARE = 0.6  # of a trigger's words, that an error must have
_WILD = frozenset("*?[")


class Cue(NamedTuple):
    kind: str
    pattern: str  # a glob, a command line, or the words of an error. A glob that starts with `./` starts at the project
    forbids: bool = False  # the memory says not to do this
    unless: Sequence[str] = ()  # command lines that already follow its advice

    @property
    def shown(self) -> str:
        return self.pattern.removeprefix("./") if self.kind == PATH else self.pattern


def keys_of(cue: Cue) -> set[str]:
    if cue.kind == ERROR:
        return error_keys(cue.pattern)
    if cue.kind == COMMAND:
        return {f"${_name(run.arguments[0]) if run.program == ANY else run.program}" for run in _wanted(cue.pattern)}
    parts = cue.pattern.lower().split("/")
    literal = [part for part in parts if part not in ("", ".", "~") and _WILD.isdisjoint(part)]
    ending = parts[-1].rpartition(".")[2]
    return {f"/{literal[-1]}" if literal else f"/*.{ending}" if "." in parts[-1] and ending.isalnum() else "/*"}


def path_keys(path: str) -> set[str]:
    parts = path.lower().split("/")
    return {"/*", f"/*.{parts[-1].rpartition('.')[2]}", *(f"/{part}" for part in parts)}


def run_keys(run: Run) -> set[str]:
    return {f"${name}" for name in (run.program, *_tasks(run), *map(_name, run.flags))}


def error_keys(text: str) -> set[str]:
    return {f"!{form}" for word in set(words(text)) for form in base_forms(word)}


def only_looks(run: Run) -> bool:
    if run.program in READERS or "--help" in run.arguments or run.arguments == ["--version"]:
        return True
    return run.program == "git" and not _GIT_READERS.isdisjoint(run.subcommands)


def matches_path(glob: str, path: str) -> bool:
    """As in `.gitignore`, a folder covers what is in it. `path` starts with `./` inside the project, else with `/`."""
    wanted, parts = glob.lower().rstrip("/").split("/"), path.lower().split("/")
    return _starts_with(parts, wanted if wanted[0] in (".", "") else ["**", *wanted])


def _starts_with(parts: list[str], wanted: list[str]) -> bool:
    reached = {0}
    for glob in wanted:
        if glob == "**":
            reached = set(range(min(reached), len(parts) + 1))
        elif not (reached := {at + 1 for at in reached if at < len(parts) and _is_named(parts[at], glob)}):
            return False
    return True


def _is_named(name: str, glob: str) -> bool:
    return name == glob or (not _WILD.isdisjoint(glob) and fnmatchcase(name, glob))  # `[id].tsx` is a real name


def matches_run(cue: Cue, run: Run) -> bool:
    wanted = next((wanted for wanted in _wanted(cue.pattern) if _is_like(run, wanted)), None)
    if not wanted:
        return False
    advice = (advised for line in cue.unless for advised in _wanted(line) if _is_like(run, advised))
    # The spelling may be the very advice, as in "`./gradlew`, never `gradle`".
    return not any(advised.spelling in (run.spelling, wanted.spelling, ANY) for advised in advice)


def matches_error(cue: Cue, error: set[str], command: set[str]) -> bool:
    """Most of the trigger's words are in the error or the command that gave it, given as their `error_keys`."""
    wanted = [error_keys(word) for word in cue.pattern.split()]
    in_error = sum(not forms.isdisjoint(error) for forms in wanted)
    found = sum(not (forms.isdisjoint(error) and forms.isdisjoint(command)) for forms in wanted)
    return in_error > 0 and found >= _LEAST_SHARE * len(wanted)


def _wanted(line: str) -> list[Run]:
    """The innermost commands of a line. Each knows its runners."""
    runs = Script(line).runs
    inner = [run for run in runs if not any(other.runner is run for other in runs)]
    # The second word of `pnpm vitest` is a program, but it cannot be told from that of `pnpm install`.
    outer = [run.runner if run.runner and _is_shorthand(run.runner, run) else run for run in inner]
    return [run for run in outer if run.program != "cd" and (run.program != ANY or run.arguments)]


def _is_shorthand(runner: Run, run: Run) -> bool:
    return runner.program in _SCRIPT_RUNNERS and run.program in map(str.lower, runner.subcommands)


def _is_like(run: Run, wanted: Run) -> bool:
    runner = None if "." in wanted.program else wanted.runner  # a script is the same however it is started
    if (runner and not _is_run_by(run, runner.program)) or "--help" in run.arguments:
        return False
    if "ci" in wanted.subcommands and "ci" not in run.subcommands:  # it is an install, but not every install is it
        return False
    rest, given, is_any = _operands(wanted), _operands(run), wanted.program == ANY
    if is_any:
        if only_looks(run) or (rest and rest.pop(0) not in _tasks(run)):
            return False
    elif run.program != wanted.program or run.arguments == ["--version"]:
        return False
    elif rest and _is_subcommand(wanted.arguments[0]):  # it must stand in that place: `git stash push` is no push
        if rest[0] not in given or rest[0] not in (given[0], *run.subcommands):
            return False
        given = given[given.index(rest.pop(0)) + 1 :]
    return (
        all(_has_flag(run, flag, exact=is_any) for flag in wanted.flags)
        and set(wanted.settings) <= set(run.settings)
        and all(_has_word(run, given, word) for word in rest)
    )


def _is_run_by(run: Run, program: str) -> bool:
    return run.runner is not None and (run.runner.program == program or _is_run_by(run.runner, program))


def _operands(run: Run) -> list[str]:
    """`npm run build`, `pnpm -F web build` and `yarn workspace web build` all have just `build`."""
    if run.program not in _SCRIPT_RUNNERS:
        return run.operands
    found = [word for word in past_options(run.arguments) if word[:1] != "-"]
    found = found[2:] if found[:1] == ["workspace"] else found
    found = found[1:] if found[:1] == ["run"] and found[1:] else found
    return [_SHORT_FOR.get(word, word) for word in found[:1]] + found[1:]


def _is_subcommand(word: str) -> bool:
    return word[:1].islower() and word.replace("-", "").isalpha()


def _tasks(run: Run) -> set[str]:
    """What a command is for, by its own names: `make deploy`, `npm run db:seed` and `./deploy.sh` each say so."""
    if only_looks(run) or run.program in ("git", "gh", "rm", "cp", "mv", "touch"):
        return set()
    names = [run.program, *run.subcommands, *_operands(run)[: 2 if run.program in ("nx", "turbo") else 1]]
    short = (name.rpartition("/")[2].lower() for name in names if " " not in name)
    return {part for name in short for part in (name, *re.split("[-:_.]", name))} | (
        {"test"} if run.program in _TEST_RUNNERS else set()
    )


def _has_word(run: Run, given: list[str], word: str) -> bool:
    if word.isupper() and word.isalpha():  # a statement for a database's client, wherever it is given
        return word.lower() in words(" ".join([*given, run.input[:2000]]))
    if run.program == "git" and "push" in run.subcommands:
        branches = [re.split("[:+]|heads/", branch)[-1] for branch in given[1:]]
        if word in MAIN_BRANCHES:  # with no branch named, it may well be that one
            return not branches or word in branches or "HEAD" in branches
        given = [*given[:1], *branches, *(branch.partition("/")[0] for branch in branches)]
    values = [*given, *filter(None, (flag.partition("=")[2] for flag in run.flags))]
    return any(_is_named(_plain(value), _plain(word)) for value in values)


def _plain(word: str) -> str:
    return word.lower().removeprefix("./").rstrip("/")


def _has_flag(run: Run, flag: str, exact: bool) -> bool:
    """`-rf` is `-f -r`. Unless `exact`, a long flag and its first letter stand for each other."""
    name, _, value = flag.partition("=")
    if value and flag not in run.flags and value not in run.arguments:
        return False
    given = [_name(word) for word in run.flags]
    letters = "".join(word[1:] for word in given if word[1] != "-" and len(word) <= 5)
    if any(fnmatchcase(word, name) if "*" in name else word == name for word in given):
        return True
    if exact:
        return False
    if name[1] == "-":
        forced = name.startswith("--force") and any(word[0] == "+" for word in run.operands)  # git's `+branch`
        return forced or (name[2] in letters and "-" not in name[2:]) or (name[2] in letters and name == "--no-verify")
    initials = "".join(word[2] for word in given if word[1] == "-" and "-" not in word[2:])
    initials += "A" * ("--all" in given)
    return all(letter in letters + initials or (letter == "r" and "R" in letters) for letter in name[1:])


def _name(flag: str) -> str:
    return flag.partition("=")[0] if flag.partition("=")[0].strip("-") else flag
