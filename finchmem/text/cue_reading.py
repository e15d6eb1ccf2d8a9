"""The cues of a memory: those of its frontmatter, or else the paths and commands that its statement names.

A statement may name a command to forbid it, to advise it or to say something about it. What it forbids is the cue,
if anything is. An agent that already follows the advice is told nothing.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from finchmem.text.cues import ANY, COMMAND, ERROR, PATH, Cue, only_looks
from finchmem.text.links import code_spans
from finchmem.text.negation import NEGATION, PROHIBITION
from finchmem.text.phrases import compiled, fold
from finchmem.text.programs import ALSO_WORDS, DEEDS, EVERYDAY, FILE_KINDS, PROGRAMS, RIVALS, SUBCOMMANDS, SUBJECTS
from finchmem.text.shell import Script
from finchmem.text.words import FILLER, base_forms, content_words

AGAINST, ADVISED, NAMED = "against", "advised", "named"
_LONGEST, _LONGEST_DOCUMENT = 600, 8000  # characters
_MOST = 40
_SECOND_VERBS = ("rm", "mv", "pop", "drop", "clear", "delete", "prune", "redo", "rollback")
_TASK_RUNNERS = ("make", "just", "task", "tox", "nox")
_RULES = ("constraint", "preference", "lesson", "decision")

_CLAUSE_END = (
    r"[;:!?.](?:\s|$)|\s[—–-]+\s|—|[\n；。，]"
    r"|,\s(?=(?:and |but )?(?:so|use|run|always|which|or the)\b)|\bbecause\b"
)
_TOKEN = r"`[^`]+`|[A-Z]{4,}(?: [A-Z]{2,})+\b|[A-Za-z0-9_.~*/@<{$-][A-Za-z0-9_.~*/@<>{}\[\]=+:$'-]*"
_REJECTING = r"\b(?:instead of|rather than|over|stop using)\b"
_ADVISING = r"\b(?:us(?:e|es|ing)|run|prefer\w*|always|with|via|through|needs?|pass|set|unless|only)\b|使用|用"
_OCCASION = r"\b(?:before|after|when(?:ever)?|if|while|until)\b"
_BANNED_AFTER = (
    r"(?:is|are) (?:\w+ )?(?:forbidden|banned|prohibited|not allowed|off.limits|never)"
    r"|(?:must|should|may) (?:not|never)"
)
_DIRECTIVE = r"\b(?:never|always|must|should|don't|do not|avoid|prefer|ask|needs?|use|only|before)\b"
_FORBIDDING = r"(?i)\b(?:never|don't|do not|must not)\b"
_CHANGING = r"\b(?:edit|modify|touch|change|hand-edit|delete)(?:ing)? ((?:[a-z]+ ?){1,4})"
_FOLDER = r"([\w.-]+)`? (?:folder|directory|dir|package)\b"
_FILE_NAME = (
    r"[\w*<>{}\[\].-]*[\w*>}\]]\.[a-z][a-z0-9]{0,9}|\.[a-z][\w.*-]*|[A-Z][a-z]+file|CODEOWNERS|LICENSE|CHANGELOG"
)
_ERROR_NAME = r"\b(?:E[A-Z]{4,}|[A-Z]+_[A-Z_]+|[A-Z]\w+(?:Error|Exception)|[A-Z]{1,4}\d{3,5})\b"
_SYMPTOM = (
    r"(?im)^(?:when(?:ever)?|if) ([^,;\n]{6,200})"
    r"|(?:error|with|says?|prints?|shows?|see|^):? ?[\"“`]([^\"”`]{6,200})[\"”`]"
)
_SAYS_NOTHING = FILLER | {"error", "fail", "failure", "command", "message", "appear", "throw", "raise", "report"}
_WORTH_READING = frozenset(
    {*PROGRAMS, *FILE_KINDS, "tests", "suite", "pr", "prs", "folder", "directory", "dir", "lockfiles", "lock"}
    | set("pull request requests commits branches dependency dependencies packages libraries co-authored-by".split())
    | set("edit modify touch change hand-edit delete names naming named commit branch package library".split())
)
_LEADS = frozenset("only never not don't avoid no before after when".split())


class _Mention(NamedTuple):
    kind: str
    pattern: str
    stance: str


def cues_of(statement: str, description: str, type: str, meta: Mapping[str, Any]) -> list[Cue]:
    cues = [Cue(PATH, _anchored(glob), True) for given in listed(meta.get("paths")) for glob in _expanded(given)]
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


def _expanded(glob: str) -> list[str]:
    globs = [glob]
    while len(globs) < _MOST and (group := re.search(r"\{([^{}]*,[^{}]*)\}", globs[0])):
        globs = [each.replace(group[0], choice.strip(), 1) for each in globs for choice in group[1].split(",")]
    return globs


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
    if compiled(r"[`/]|--|\.\w|[a-z]file\b|[A-Z]{7}").search(text):
        return True
    found = compiled(r"[a-z0-9_'-]+").findall(text.lower())
    if not _WORTH_READING.isdisjoint(found):
        return True
    led = (found[at + 1 : at + 4] for at, word in enumerate(found) if word in _LEADS)
    return any(word.startswith(tuple(DEEDS)) for following in (found[:1], *led) for word in following)


def _cues_in(text: str, type: str) -> list[Cue]:
    if not _may_name_something(text):
        return []
    is_rule = type in _RULES or bool(compiled(_DIRECTIVE).search(fold(text)))
    mentions = [found for clause in _clauses(text) for found in _mentions(clause, is_rule)]
    forbidden = [mention for mention in mentions if mention.stance == AGAINST]
    commands = [mention for mention in mentions if mention.kind == COMMAND]
    advice = tuple(mention.pattern for mention in commands if mention.stance == ADVISED)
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
        is_subject = is_rule and not cues  # beside a path, a program's bare name only explains
        named = [line for line in named if " " in line or (is_subject and (options or line not in EVERYDAY))]
        named += [line for line in advice if options and line in PROGRAMS]  # "pass --no-pager to git"
        named += [line for advised in advice for line in _other_ways(advised)] if is_rule else []
        cues += [Cue(COMMAND, line, False, _exceptions(line, advice)) for line in named]
    return cues


def _exceptions(line: str, advice: tuple[str, ...]) -> tuple[str, ...]:
    """Advice excuses a command only where it is the more exact: "use git, never `git push -f`" excuses nothing."""
    own = set(line.split())
    return tuple(advised for advised in advice if not set(advised.split()) <= own)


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


def _clauses(text: str) -> Iterator[str]:
    masked, start = text, 0
    for left, right in code_spans(text):
        masked = masked[:left] + "x" * (right - left) + masked[right:]
    for end in compiled(_CLAUSE_END).finditer(masked):
        yield text[start : end.start()]
        start = end.end()
    yield text[start:]


def _mentions(clause: str, is_rule: bool) -> Iterator[_Mention]:
    prose = fold(compiled("`[^`]+`").sub(lambda span: "x" * len(span[0]), clause))
    tokens = [(found.start(), _bare(found[0])) for found in compiled(_TOKEN).finditer(clause)]
    paths = [
        _Mention(PATH, glob, _stance(prose, at)) for at, token in tokens for glob in _globs(token.strip("`"), prose)
    ]
    commands = list(_commands(tokens, prose))
    yield from paths + commands
    if compiled(r"\b(?:tests|specs) (?:in|under) ").search(prose):  # then running them counts too
        yield from (_Mention(COMMAND, f"{ANY} test *{path.pattern.rstrip('/')}*", NAMED) for path in paths)
    if is_rule and not paths:
        yield from _files_in_words(clause, prose)
    if is_rule:
        is_open = not paths and not any(mention.stance == AGAINST for mention in commands)
        yield from _deeds(prose, may_forbid=is_open)


def _bare(token: str) -> str:
    """Without the full stop after it or the marks of bold around it. `**/a` and `a/**` are globs."""
    return compiled(r"^\*\*(?!/)|(?<!/)\*\*$").sub("", token.rstrip(".:'")).rstrip(".:")


def _stance(prose: str, at: int) -> str:
    """By the nearest word before it that takes a side. In "never use X" that is `never`."""
    before = prose[:at]
    denials = [*NEGATION.finditer(before), *PROHIBITION.finditer(before), *compiled(_REJECTING).finditer(before)]
    denied = max((found.end() for found in denials), default=-1)
    occasion = max((found.end() for found in compiled(_OCCASION).finditer(before)), default=-1)
    if denied > occasion:
        between = before[denied:]
        if before[:denied].endswith("without") or compiled(r"\b(?:forget|unless|except|but)\b").search(between):
            return ADVISED
        if not compiled(r"\b(?:when|if)\b").search(before[:denied]) or "," in before[:denied]:
            return AGAINST if len(between.split()) <= 8 else NAMED
    if occasion >= 0 and "," not in before[occasion:]:
        return NAMED
    if compiled(_BANNED_AFTER).search(prose, at):
        return AGAINST
    return ADVISED if compiled(_ADVISING).search(" ".join(before.split()[-3:])) else NAMED


def _globs(token: str, prose: str) -> list[str]:
    token = compiled(r":\d[\d:-]*$").sub("", token).removeprefix("./")
    if " " in token or "://" in token or token[:1] in "-$@" or not compiled("[A-Za-z]{2}").search(token):
        return []
    if compiled(r"\.[a-z]{1,5}").fullmatch(token) and token != ".env" and compiled(r"\bfiles?\b").search(prose):
        return [f"*{token}"]
    if "=" in token or ("/" not in token and not compiled(_FILE_NAME).fullmatch(token)):
        return []
    token = compiled(r"<[^<>]*>|\{\w*\}").sub("*", token)
    return _expanded(f"{token}*" if token in ("CHANGELOG", "Dockerfile") else token)


def _is_specific(glob: str) -> bool:
    """Every project has a `src/` and a `README.md`, so a plain fact that names one is about no edit of it."""
    return "/" in glob.strip("/*")


def _files_in_words(clause: str, prose: str) -> Iterator[_Mention]:
    for found in compiled(_FOLDER).finditer(clause):
        if content_words(found[1]) and found[1].lower() not in FILLER:
            yield _Mention(PATH, f"{found[1]}/", _stance(prose, found.start()))
    for found in compiled(r"\block ?files?\b|\b([a-z]+) (?:files|scripts|code)\b").finditer(prose):
        yield from (
            _Mention(PATH, glob, _stance(prose, found.start())) for glob in FILE_KINDS.get(found[1] or "lockfile", ())
        )
    for found in compiled(_CHANGING).finditer(prose):
        if _stance(prose, found.start()) == AGAINST:  # "never edit applied migrations" means a folder of that name
            for word in {
                "generated",
                "vendor",
                "vendored",
                "migration",
                "migrations",
                "snapshots",
                "fixtures",
            }.intersection(found[1].split()):
                yield _Mention(PATH, f"*{word.removesuffix('ed').removesuffix('s')}*/*", AGAINST)


def _commands(tokens: list[tuple[int, str]], prose: str) -> Iterator[_Mention]:
    """Commands in code spans and in plain words. An option that stands apart belongs to the clause's command."""
    found: list[_Mention] = []
    apart: list[_Mention] = []
    taken = 0
    for number, (at, token) in enumerate(tokens):
        if number < taken:
            continue
        line = _span_command(token.strip("`")) if token[:1] == "`" else ""
        if token.lower() in PROGRAMS:
            said = _prose_command([word for _, word in tokens[number : number + 8]])
            line, taken = " ".join(said), number + len(said)
        if line:
            found.append(_Mention(COMMAND, line, _stance(prose, at)))
        elif compiled(r"--?[a-zA-Z][\w=/:. -]*|[A-Z_]{2,}=\S+|[A-Z]{4,}(?: [A-Z]+)*").fullmatch(token.strip("`")):
            apart.append(_Mention(COMMAND, token.strip("`"), _stance(prose, at)))
    forbidden = [
        option.pattern for option in apart if option.stance == AGAINST and "=" not in option.pattern.split("-")[0]
    ]
    for mention in found:
        # Capitals are a statement such as FLUSHALL only for a program that takes statements.
        own = [option for option in forbidden if option[0] == "-" or compiled("sql|cli$|sh$").search(mention.pattern)]
        yield from [_Mention(COMMAND, f"{mention.pattern} {option}", AGAINST) for option in own] or [mention]
    for _, option, stance in apart:
        if option[0] != "-" and "=" in option and stance != AGAINST:
            yield _Mention(COMMAND, f"{option} {ANY} test", ADVISED)
        elif option[0] == "-" and (stance == ADVISED or (stance == AGAINST and not found and option[1] == "-")):
            yield _Mention(COMMAND, f"{ANY} {option}", stance)


def _span_command(code: str) -> str:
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


def _prose_command(said: list[str]) -> list[str]:
    """A program's name with the subcommands and flags that follow it."""
    program = said[0].lower()
    line = [program]
    for word in said[1:]:
        verb = next((form for form in base_forms(word) if form in SUBCOMMANDS.get(program, ())), None)
        goes_on = line[-1] == "run" or (word == "run" and program in RIVALS[0]) or (line[1:] and word in _SECOND_VERBS)
        if not (verb or goes_on or compiled(r"--?[a-zA-Z]\S*").fullmatch(word)):
            break
        line.append(verb or word)
    return [] if program in ALSO_WORDS and not line[1:] else line


def _deeds(prose: str, may_forbid: bool) -> Iterator[_Mention]:
    """Commands that are named by what they do: "never force-push", "before you commit", "open pull requests"."""
    prose = prose.replace("force push", "force-push").strip()
    verbs = "|".join(DEEDS)
    between = rf"you|ever|a|an|any|every|each|run|running|(?:{verbs})\w* or"
    lead = rf"(?:(never|not|n't|avoid|no)|before|after|when)(?: (?:{between}))*"
    for found in compiled(rf"{lead} (?=({verbs})[tg]?(?:e|es|s|ing|ions?|ments?)?(?![\w-])(.{{0,30}}))").finditer(
        prose
    ):
        branch = compiled(r"\b(main|master)\b").search(found[3]) if "push" in found[2] else None
        for line in DEEDS[found[2]] if may_forbid or not found[1] else ():
            yield _Mention(COMMAND, f"{line} {branch[1]}" if branch else line, AGAINST if found[1] else NAMED)
    if opening := compiled(rf"(?:only )?({verbs})e? (?:only|to|from|with|on|after|when|once)\b").match(prose):
        yield from (_Mention(COMMAND, line, NAMED) for line in DEEDS[opening[1]] if may_forbid)
    for subject, lines in SUBJECTS.items():
        if may_forbid and (about := compiled(rf"\b(?:{subject})\b").search(prose)):
            stance = AGAINST if _stance(prose, about.start()) == AGAINST else NAMED
            yield from (_Mention(COMMAND, line, stance) for line in lines)
    for found in compiled(r"\b([a-z][a-z0-9]+) tests\b").finditer(prose):
        if content_words(found[1]) and found[1] not in FILLER and found[1] not in PROGRAMS:
            yield _Mention(COMMAND, f"{ANY} test *{found[1]}*", NAMED)


def _error_cues(trigger: str, text: str) -> list[Cue]:
    """From a lesson's trigger, or else from its "When ..." and from the errors that it quotes."""
    symptoms = [trigger] if trigger else [when or quoted for when, quoted in compiled(_SYMPTOM).findall(text)]
    symptoms = [symptom for symptom in symptoms if f"`{symptom}`" not in text or not _span_command(symptom)]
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
