"""The cues of a memory: those of its frontmatter, or else the paths and commands that its statement names.

A statement may name a command to forbid it, to advise it or to say something about it. What it forbids is the cue,
if anything is. An agent that already follows the advice is told nothing.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from finchmem.text.command_words import span_command
from finchmem.text.cues import ANY, COMMAND, ERROR, PATH, Cue
from finchmem.text.mentions import ADVISED, AGAINST, NAMED, expanded, mentions_in
from finchmem.text.phrases import compiled, lowered
from finchmem.text.programs import COMMON_VERBS, DEEDS, EVERYDAY, FILE_KINDS, FILE_SUBJECTS, PROGRAMS, RIVALS
from finchmem.text.shell import Script
from finchmem.text.words import FILLER, base_forms, content_words

_LONGEST, _LONGEST_DOCUMENT = 600, 8000  # characters
_MOST = 40
_TASK_RUNNERS = ("make", "just", "task", "tox", "nox")
_COMMON_NAMES = frozenset(
    "src lib app apps packages test tests docs scripts readme index main package claude agents memory skill".split()
)
_ALSO_LISTS = ("git branch", "git config", "git stash", "git tag", "git worktree")
_RULES = ("constraint", "preference", "lesson", "decision")

_DIRECTIVE = r"\b(?:never|always|must|should|don't|do not|avoid|prefer|ask|needs?|use|only|before)\b"
_FORBIDDING = r"(?i)\b(?:never|don't|do not|must not)\b"
_ERROR_NAME = r"\b(?:E[A-Z]{4,}|[A-Z]+_[A-Z_]+|[A-Z]\w+(?:Error|Exception)|[A-Z]{1,4}\d{3,5})\b"
_SYMPTOM = (
    r"(?im)^(?:when(?:ever)?|if) ([^,;\n]{6,200})"
    r"|(?:error|with|says?|prints?|shows?|see|^):? ?[\"“`]([^\"”`]{6,200})[\"”`]"
)
_SAYS_NOTHING = FILLER | {"error", "fail", "failure", "command", "message", "appear", "throw", "raise", "report"}
_SUBJECT_WORDS = """
tests specs suite script task worktrees submodules tags pr prs pull request requests commit commits co-authored-by
branch branches names naming named dependency dependencies package packages library libraries
folder directory dir lock lockfiles edit modify touch change hand-edit delete
issue issues releases tag images bump dev hard
"""
_WORTH_READING = frozenset([*PROGRAMS, *FILE_KINDS, *FILE_SUBJECTS, *_SUBJECT_WORDS.split()])
_RUNNING, _DEEDS = frozenset(("run", "runs", "use", "call")), tuple(DEEDS)
_LEADS = frozenset("only never not don't avoid no before after when".split())


def cues_of(statement: str, description: str, type: str, meta: Mapping[str, Any]) -> list[Cue]:
    cues = [Cue(PATH, _anchored(glob), True) for given in listed(meta.get("paths")) for glob in expanded(given)]
    cues += [
        Cue(COMMAND, line.removesuffix(":*").removesuffix(" *"), True) for line in listed(meta.get("commands"), "\n")
    ]
    cues = cues or _cues_in_text(statement, description, type)
    if type == "lesson" or meta.get("trigger"):
        cues += _error_cues(str(meta.get("trigger") or ""), _opening(statement, description))
    return list(dict.fromkeys(cues))[:_MOST]


def listed(value: object, between: str = r",(?![^{]*\})") -> list[str]:
    """A frontmatter list, which may also be written as one line with commas."""
    items = (
        value if isinstance(value, list | tuple) else re.split(between, value[:5000]) if isinstance(value, str) else []
    )
    return [text for item in items if isinstance(item, str) and 0 < len(text := item.strip()) <= 300]


def globs_in(meta: Mapping[str, object]) -> list[str]:
    """The files that a rule is for, by the key of Claude Code, Cursor or Copilot."""
    return [glob for key in ("paths", "globs", "applyto") for glob in listed(meta.get(key))]


def _anchored(glob: str) -> str:
    """As in `.gitignore`, a glob with a slash inside starts at the project's top."""
    return f"./{glob}" if "/" in glob.rstrip("/") and not glob.startswith(("/", "~", "./", "**")) else glob


def _cues_in_text(statement: str, description: str, type: str) -> list[Cue]:
    """A document names much that it is not about. So past its opening, only what it forbids counts."""
    cues = _cues_in(_opening(statement, description), type)
    if len(statement) > _LONGEST:
        rules = (line for line in statement[:_LONGEST_DOCUMENT].split("\n") if compiled(_FORBIDDING).search(line))
        cues += [cue for line in rules for cue in _cues_in(line[:_LONGEST], type) if cue.forbids]
    return cues


def _opening(statement: str, description: str) -> str:
    """In a hand-written fact the description is often the claim, and the body only its detail."""
    first = statement if len(statement) <= _LONGEST else statement.partition("\n\n")[0]
    first = first if len(first) <= _LONGEST else ""
    return first if description.rstrip("…")[:60] in first else f"{description[:_LONGEST]}\n{first}"


def _may_name_something(text: str) -> bool:
    """Every memory passes here as it is indexed, and most name nothing."""
    if compiled(r"[`/]|--|[a-z]:[a-z]|under \w*_|\.\w|[a-z]file\b|[A-Z]{7}|DROP|VACUUM").search(text):
        return True
    found = compiled(r"[a-z0-9_-]+(?:'t)?").findall(text.lower())
    if not _WORTH_READING.isdisjoint(found) or (text[:1].islower() and text.endswith(".")):
        return True
    if not _RUNNING.isdisjoint(found) and (
        compiled(r"(?i)(?:never|not|n't) (?:run|call) |^run [a-z]+-").search(text)
        or any(
            word in ("run", "runs", "use") and after in COMMON_VERBS
            for word, after in zip(found, found[2:], strict=False)
        )
    ):
        return True
    led = [word for at, lead in enumerate(found) if lead in _LEADS for word in found[at + 1 : at + 4]]
    return any(word.startswith(_DEEDS) for word in (*found[:1], *led))


def _cues_in(text: str, type: str) -> list[Cue]:
    if not _may_name_something(text):
        return []
    is_rule = type in _RULES or bool(compiled(_DIRECTIVE).search(lowered(text)))
    mentions = mentions_in(text, is_rule)
    forbidden = [mention for mention in mentions if mention.stance == AGAINST]
    commands = [mention for mention in mentions if mention.kind == COMMAND]
    advice = tuple(mention.pattern for mention in commands if mention.stance == ADVISED)
    if forbidden:  # a program that is named beside a forbidden one is the way to go instead
        advice += tuple(line for _, line, stance in commands if stance == NAMED and " " not in line)
    options = [line for line in advice if line.startswith(f"{ANY} -") or f" {ANY} " in line]
    cues = [
        Cue(kind, pattern, True, _exceptions(pattern, advice) if kind == COMMAND else ())
        for kind, pattern, _ in forbidden
    ]
    if not any(cue.kind == PATH for cue in cues):
        cues += [
            Cue(PATH, mention.pattern)
            for mention in mentions
            if mention.kind == PATH and (is_rule or _is_specific(mention.pattern))
        ]
    if not forbidden:
        named = [mention.pattern for mention in commands if mention.stance == NAMED]
        # Beside a path or after a whole command, a program's bare name only explains.
        is_subject = is_rule and not cues and " " not in "".join(named[:1])
        named = [line for line in named if " " in line or (is_subject and (options or line not in EVERYDAY))]
        named += [line for line in advice if options and line in PROGRAMS]  # "pass --no-pager to git"
        named += [line for advised in advice for line in _other_ways(advised)] if is_rule else []
        cues += [Cue(COMMAND, line, False, _exceptions(line, advice)) for line in named]
    # Advice is about itself where it is about nothing else.
    return cues or [
        Cue(COMMAND, line, False, _exceptions(line, tuple(options)))
        for line in advice
        if " " in line and ANY not in line
    ]


def _is_specific(glob: str) -> bool:
    """Every project has a `src/` and a `README.md`, so a plain fact that names one is about no edit of it."""
    name = glob.strip("/*").lower()
    return "/" in name or (name.partition(".")[0] not in _COMMON_NAMES and not glob.startswith("*."))


def _exceptions(line: str, advice: tuple[str, ...]) -> tuple[str, ...]:
    """Advice excuses a command only where it is the more exact: "use git, never `git push -f`" excuses nothing."""
    own = set(line.split())
    listing = (f"{line} list", f"{line} --list") if line in _ALSO_LISTS else ()
    return (*(advised for advised in advice if not set(advised.split()) <= own), *listing)


def _other_ways(advised: str) -> Iterator[str]:
    """How an agent that does not know the advice would go about the same thing."""
    runs = Script(advised).runs
    if not runs or runs[0].program == ANY:
        return
    first, last = runs[0], runs[-1]
    if last is not first and last.program in PROGRAMS:
        yield last.program  # without its runner
    elif first.flags or first.settings:
        yield " ".join([first.program, *(word for word in first.arguments[:1] if word[0] != "-")])
    if "test" in first.operands[:2] and first.program in _TASK_RUNNERS:
        yield f"{ANY} test"
    if not first.arguments or first.arguments[0] in ("add", "install", "sync", "format", "check"):
        yield from (rival for rivals in RIVALS if first.program in rivals for rival in rivals if rival != first.program)


def _error_cues(trigger: str, text: str) -> list[Cue]:
    """From a lesson's trigger, or else from its "When ..." and from the errors that it quotes."""
    symptoms = [trigger] if trigger else [when or quoted for when, quoted in compiled(_SYMPTOM).findall(text)]
    symptoms = [symptom for symptom in symptoms if f"`{symptom}`" not in text or not span_command(symptom)]
    symptoms += compiled(r"[\"“`]([^\"”`]{6,})[\"”`]").findall(trigger)
    cues = [
        Cue(ERROR, name.lower())
        for name in compiled(_ERROR_NAME).findall(trigger or text)
        if not trigger or len(content_words(trigger)) <= 4 or "rror" not in name
    ]
    for symptom in symptoms:
        telling = [
            word for word in dict.fromkeys(content_words(symptom[:300])) if _SAYS_NOTHING.isdisjoint(base_forms(word))
        ]
        if len(telling) > 1 or (telling and trigger):
            cues.append(Cue(ERROR, " ".join(telling)))
    return cues
