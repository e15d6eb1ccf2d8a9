"""How far a command reaches, in a code span or in plain words that start with a program's name."""

from collections.abc import Iterator
from itertools import pairwise

from finchmem.text.cues import ANY, only_looks
from finchmem.text.phrases import compiled
from finchmem.text.programs import ALSO_WORDS, COMMON_VERBS, GROUPS, PROGRAMS, RIVALS, SUBCOMMANDS
from finchmem.text.shell import Script
from finchmem.text.words import FILLER, STOPWORDS, base_forms

_SECOND_VERBS = ("rm", "mv", "pop", "drop", "clear", "delete", "prune", "redo", "rollback")
_HAVE_SUBCOMMANDS = frozenset(SUBCOMMANDS) - ALSO_WORDS
TASK = r"[a-z]+[-:.][a-z:_-]+"  # `filter-branch`, `db:reset`


def span_command(code: str) -> str:
    """The command in a code span, up to its first placeholder; empty where the span holds something else."""
    line = compiled(r"\s(?:[<\[{]|\.\.\.|…|[\"']|\$|\|)").split(code.removeprefix("$ "))[0].strip()
    runs = Script(line).runs
    if not runs or (only_looks(runs[0]) and not runs[0].flags) or (runs[0].program == "git" and only_looks(runs[0])):
        return ""
    if runs[0].program in PROGRAMS:
        return line
    if compiled(r"[a-z]+(?::[a-z][a-z-]*)+").fullmatch(line):  # a task, such as `db:reset`
        return f"{ANY} {line}"
    looks_like_one = compiled(r"(?:[A-Z_]+=\S+ )*[a-z./][\w./-]* [a-z./-][\w./:=@*+ -]*").fullmatch(line)
    return line if looks_like_one else ""


def prose_command(said: list[str], is_run: bool) -> tuple[list[str], int]:
    """A program's name with the subcommands and flags that follow it, and how many words that takes."""
    program = said[0].lower()
    line, used = [program], 1
    for word, after in pairwise([*said[1:], ""]):
        if not (word == "with" and after.startswith("-")):  # "rsync with --delete"
            verb = next((form for form in base_forms(word) if form in SUBCOMMANDS.get(program, ())), None)
            # Any word may be the subcommand of what is run, or the value of a flag that ends the clause.
            is_placed = (is_run and line == [program] and program in _HAVE_SUBCOMMANDS) or (
                not after and line[-1].startswith("--")
            )
            if not (verb or _goes_on(line, word) or (is_placed and may_be_a_subcommand(word))):
                break
            line.append(verb or word)
        used += 1
    return ([], 0) if program in ALSO_WORDS and not line[1:] else (line, used)


def _goes_on(line: list[str], word: str) -> bool:
    """Whether a word that is no known subcommand still belongs to the command."""
    if (line[-1] == "run" and line[0] in RIVALS[0]) or compiled(r"--?[a-zA-Z]\S*").fullmatch(word):
        return True
    if line[1:] and line[-1] not in GROUPS:
        return word in _SECOND_VERBS
    if line[0] in ("just", "next", "python", "node", "sudo", "service", "pytest", "jest", "rspec") or line == ["go"]:
        return False
    has_tasks = line[0] in SUBCOMMANDS or line[0] not in PROGRAMS or bool(line[1:])
    is_task = has_tasks and (word in GROUPS or compiled(TASK).fullmatch(word))
    return bool(is_task) or word in COMMON_VERBS or (line == ["chmod"] and word.isdigit())


def other_verbs(line: list[str], said: list[str]) -> Iterator[str]:
    """The rest of a list of subcommands, as in "terraform apply or destroy"."""
    for word in said[2:] if len(line) == 2 else ():
        if word in SUBCOMMANDS.get(line[0], ()):
            yield f"{line[0]} {word}"
        elif word not in ("or", "nor"):
            return


def may_be_a_subcommand(word: str) -> bool:
    return word.islower() and word[0].isalpha() and says_something(word) and not word.endswith(("s", "ed", "ing"))


def says_something(word: str) -> bool:
    return bool(word) and word not in STOPWORDS and word not in FILLER and not word.endswith("ly")
