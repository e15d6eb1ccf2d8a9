"""The paths and commands that a statement names, in code spans or in plain words, and its stance on each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from finchmem.text.command_words import (
    TASK,
    may_be_a_subcommand,
    other_verbs,
    prose_command,
    says_something,
    span_command,
)
from finchmem.text.cues import ANY, COMMAND, MAIN_BRANCHES, PATH, READERS
from finchmem.text.links import code_spans
from finchmem.text.negation import NEGATION, PROHIBITION
from finchmem.text.phrases import compiled, lowered
from finchmem.text.programs import (
    COMMON_VERBS,
    DEEDS,
    EVERYDAY,
    FILE_KINDS,
    FILE_SUBJECTS,
    NOUN_FIRST,
    PROGRAMS,
    RIVALS,
    STATEMENTS,
    SUBCOMMANDS,
    SUBJECTS,
)
from finchmem.text.words import base_forms

AGAINST, ADVISED, NAMED = "against", "advised", "named"
_MOST_GLOBS = 40
_KEPT_FOLDERS = frozenset("generated vendor vendored migration migrations snapshots fixtures".split())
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
_CHANGING = r"\b(?:edit|modify|touch|change|hand-edit|delete)(?:ing)? ((?:[a-z]+ ?){1,4})"
_FOLDER = r"([\w.-]+)`? (?:folder|directory|dir|package)\b|(?<=under )(\w*_\w+)"
_OR = r"(?:,? (?:or|and|nor)|,) (?:to )?(?:the )?|(?<=main)/(?=master)|(?<=master)/(?=main)"
# A name with words after it, as in "or run migrations", ends the list.
_BRANCH = r"[\w*.-]+(?:/[\w*.-]+)*"
_PUSHED_TO = (
    rf"(?i)push\w*(?: \S+){{0,3}}? (?:the |origin[ /])?((?:{_BRANCH}(?:{_OR}))*(?:main|master)\b"
    rf"(?:(?:{_OR}){_BRANCH}(?![\w*/.-])(?=$|,| (?:or|and|nor|branch\w*|\w+ly|without|unless|from|in|on)\b))*)"
)
_ENDING = r"(?!\.env|\.git|.*rc$)(?:[._][a-z]{1,9})?\.[a-z]{1,7}"
_OF_A_KIND = r"\bfiles?\b|\b(?:an?|any|each|every|new) \."
_PROGRAMS_PLACE = r"(?:(?:[Nn]ever|not|n't) (?:run|call) |^Run (?=[a-z]+-))([a-z][\w-]+)(?: ([a-z][\w-]+))?"
_ANY_SUBJECT = rf"\b(?:{'|'.join(SUBJECTS)})\b"
_FILE_NAME = (
    r"[\w*<>{}\[\].-]*[\w*>}\]]\.[a-z][a-z0-9]{0,9}|\.[a-z][\w.*-]*|[A-Z][a-z]+file|CODEOWNERS|LICENSE|CHANGELOG"
)


class Mention(NamedTuple):
    kind: str
    pattern: str
    stance: str


def mentions_in(text: str, is_rule: bool) -> list[Mention]:
    """Only a rule is also searched for what it names in other words, such as "before you commit"."""
    found = [mention for clause in _clauses(text) for mention in _mentions(clause, is_rule)]
    found += _denied_verbs(text, found)
    if is_rule and all(mention.pattern.startswith(f"{ANY} -") or mention.stance == ADVISED for mention in found):
        found += _unknown_programs(text, found)
    return found


def _denied_verbs(text: str, found: list[Mention]) -> list[Mention]:
    """The program goes without saying in "use systemctl reload, never restart"."""
    lines = [line.split() for kind, line, stance in found if kind == COMMAND and stance != AGAINST and line[0] != ANY]
    denied = compiled(r"\b(?:never|not) `?([a-z-]+)`?(?=$|[,.:;]| it\b| them\b)").findall(text) if lines else []
    return [
        Mention(COMMAND, f"{line[0]} {verb}", AGAINST)
        for verb in denied
        for line in lines
        if line[1:] and verb not in line and verb in SUBCOMMANDS.get(line[0], COMMON_VERBS)
    ]


def _unknown_programs(text: str, found: list[Mention]) -> list[Mention]:
    """Where nothing known is named, a word in a program's place may be one. A wrong guess matches nothing."""
    lines = []
    for first, second in compiled(_PROGRAMS_PLACE).findall(text):
        if says_something(first) and first not in PROGRAMS and first not in READERS:
            lines.append(f"{first} {second}" if may_be_a_subcommand(second) else f"{ANY} {first}")
    if all(mention.pattern.startswith(f"{ANY} -") for mention in found):
        quoted = compiled(r"`([a-z][a-z0-9-]+)`").findall(text)
        lines += [name for name in quoted if says_something(name) and name not in READERS and name not in PROGRAMS]
        if not lines and text.endswith(".") and (name := compiled(r"[a-z][a-z0-9_-]+(?= )").match(text)):
            # A written sentence starts with a capital, unless it starts with a program.
            lines += [name[0]] if says_something(name[0]) and name[0] not in READERS | PROGRAMS else []
        subject = compiled(r"([A-Za-z][\w-]+?)(?:ing)?\b").match(text) if found and not lines else None
        lines += [f"{ANY} {subject[1].lower()}"] if subject and says_something(subject[1].lower()) else []
    return [Mention(COMMAND, line, NAMED) for line in lines]


def expanded(glob: str) -> list[str]:
    globs = [glob]
    while len(globs) < _MOST_GLOBS and (group := re.search(r"\{([^{}]*,[^{}]*)\}", globs[0])):
        globs = [each.replace(group[0], choice.strip(), 1) for each in globs for choice in group[1].split(",")]
    return globs


def _clauses(text: str) -> Iterator[str]:
    masked, start = text, 0
    for left, right in code_spans(text):
        masked = masked[:left] + "x" * (right - left) + masked[right:]
    for end in compiled(_CLAUSE_END).finditer(masked):
        yield text[start : end.start()]
        start = end.end()
    yield text[start:]


def _mentions(clause: str, is_rule: bool) -> Iterator[Mention]:
    prose = lowered(compiled("`[^`]+`").sub(lambda span: "x" * len(span[0]), clause))
    tokens = [(found.start(), _bare(found[0])) for found in compiled(_TOKEN).finditer(clause)]
    branches = _branches(clause)  # `release/*` looks like a folder
    names = [(at, token.strip("`")) for at, token in tokens if token.strip("`").removeprefix("origin/") not in branches]
    commands = list(_commands(tokens, prose))
    ran = {word for mention in commands if " " in mention.pattern for word in mention.pattern.split()[:2]}
    names = [(at, name) for at, name in names if name not in ran or "/" in name]  # `manage.py flush` is no edit of it
    paths = [Mention(PATH, glob, _stance(prose, at)) for at, name in names for glob in _globs(name, prose)]
    yield from paths + commands
    if compiled(r"\b(?:tests|specs) (?:in|under) ").search(prose):  # then running them counts too
        yield from (Mention(COMMAND, f"{ANY} test *{path.pattern.rstrip('/')}*", NAMED) for path in paths)
    if is_rule and not paths:
        yield from _files_in_words(clause, prose)
    if is_rule:
        is_open = not any(stance == AGAINST and f" a {line}" not in prose for _, line, stance in paths + commands)
        yield from _deeds(prose, clause, may_forbid=is_open and not paths)
        yield from _subjects(prose) if is_open else ()


def _branches(clause: str) -> list[str]:
    """Where a push goes, if the main branch is among them. Any other name alone may be a remote's, or no name."""
    pushed = compiled(_PUSHED_TO).search(clause.replace("`", "")) if "push" in clause.lower() else None
    listed = [name.rstrip(".") for name in compiled(_OR).split(pushed[1])] if pushed else []
    names = [name for name in listed if says_something(name) or name in MAIN_BRANCHES]
    return names if any(name in MAIN_BRANCHES for name in names) else []


def _bare(token: str) -> str:
    """Without the full stop after it or the marks of bold around it. `**/a` and `a/**` are globs."""
    if token.isalnum():
        return token
    token = compiled(r"^\*\*(?!/)|(?<!/)\*\*$").sub("", token.rstrip(".:'").removesuffix("'s")).rstrip(".:")
    folder, _, name = token.rpartition("/")
    return name if folder in (".", "bin") and name in PROGRAMS else token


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
    if token.isalnum() and token.islower():
        return []
    token = compiled(r":\d[\d:-]*$").sub("", token).removeprefix("./")
    if " " in token or "://" in token or token[:1] in "-$@" or not compiled("[A-Za-z]{2}").search(token):
        return []
    if compiled(_ENDING).fullmatch(token) and compiled(_OF_A_KIND).search(prose):
        return [f"*{token}"]
    if "=" in token or ("/" not in token and not compiled(_FILE_NAME).fullmatch(token)):
        return []
    token = compiled(r"<[^<>]*>|\{\w*\}").sub("*", token)
    return expanded(f"{token}*" if token in ("CHANGELOG", "Dockerfile") else token)


def _files_in_words(clause: str, prose: str) -> Iterator[Mention]:
    for found in compiled(_FOLDER).finditer(clause):
        if says_something((name := found[1] or found[2]).lower()):
            yield Mention(PATH, f"{name}/", _stance(prose, found.start()))
    for found in compiled(
        r"\block ?files?\b|\b([a-z]+) (?:files|scripts|code|templates|modules|schema|spec|icons)\b"
    ).finditer(prose):
        yield from (
            Mention(PATH, glob, _stance(prose, found.start())) for glob in FILE_KINDS.get(found[1] or "lockfile", ())
        )
    subject = compiled(r"\s*(?:\w+ )?(\w+) (?:is|are|must|should|need|never|always|stay|use|get|have)").match(prose)
    if subject and subject[1] in FILE_SUBJECTS:
        yield Mention(PATH, FILE_SUBJECTS[subject[1]], NAMED)
    for found in compiled(_CHANGING).finditer(prose):
        if _stance(prose, found.start()) == AGAINST:  # "never edit applied migrations" means a folder of that name
            for word in _KEPT_FOLDERS.intersection(found[1].split()):
                yield Mention(PATH, f"*{word.removesuffix('ed').removesuffix('s')}*/*", AGAINST)


def _commands(tokens: list[tuple[int, str]], prose: str) -> Iterator[Mention]:
    """Commands in code spans and in plain words."""
    found: list[Mention] = []
    apart: list[Mention] = []
    taken = 0
    for number, (at, token) in enumerate(tokens):
        if number < taken:
            continue
        line = span_command(token.strip("`")) if token[:1] == "`" else ""
        following = [word for _, word in tokens[number : number + 8]]
        if token.lower() in PROGRAMS or _leads_a_command(following, prose[:at]):
            unbroken = len(prose[at:].partition(", ")[0].split())
            said, used = prose_command(following[:unbroken], is_run=prose[:at].endswith(("run ", "running ")))
            taken = number + used
            if said[1:]:
                line = " ".join(said)
            elif said and (verbs := _verbs_for(said[0], prose, at)):
                found += [Mention(COMMAND, each, _stance(prose, max(at, where))) for where, each in verbs]
            else:
                line = _bare_program("".join(said), prose, at)
            found += [Mention(COMMAND, other, _stance(prose, at)) for other in other_verbs(said, following)]
        elif compiled(r"[a-z]+(?::[a-z][a-z_-]*)+").fullmatch(token):  # a task, such as db:reset
            line = f"{ANY} {token}"
        if line:
            found.append(Mention(COMMAND, line, _stance(prose, at)))
        elif compiled(r"--?[a-zA-Z][\w=/:. -]*|[A-Z_]{2,}=\S+|[A-Z]{4,}(?: [A-Z]+)*").fullmatch(token.strip("`")):
            apart.append(Mention(COMMAND, token.strip("`"), _stance(prose, at)))
    yield from _with_options(found, apart)


def _with_options(found: list[Mention], apart: list[Mention]) -> Iterator[Mention]:
    """An option that stands apart belongs to the clause's commands."""
    forbidden = [
        option.pattern for option in apart if option.stance == AGAINST and "=" not in option.pattern.split("-")[0]
    ]
    for mention in found:
        # Capitals are a statement such as FLUSHALL only for a program that takes statements.
        own = [option for option in forbidden if option[0] == "-" or compiled("sql|cli$|sh$").search(mention.pattern)]
        plain, has_flag, _ = mention.pattern.partition(" -")
        yield from (Mention(COMMAND, f"{plain} {option}", AGAINST) for option in own)
        if has_flag or not own:
            yield mention
    for _, option, stance in apart:
        if option[0] != "-" and "=" in option and stance != AGAINST:
            for line in [f"{ANY} test", *(mention.pattern for mention in found)]:
                yield Mention(COMMAND, f"{option} {line}", ADVISED)
        elif stance == AGAINST and not found and option[0] != "-":
            clients = sorted(STATEMENTS.get(option.split()[0], ()))
            yield from (Mention(COMMAND, f"{client} {option}", AGAINST) for client in clients)
        elif option[0] == "-" and (stance == ADVISED or (stance == AGAINST and not found and option[1] == "-")):
            yield Mention(COMMAND, f"{ANY} {option}", stance)


def _leads_a_command(following: list[str], before: str) -> bool:
    """An unknown program shows by its place and what follows, as in "swiftlint --fix reorders imports"."""
    word, after = [*following, ""][:2]
    if not (after.startswith("--") or after in COMMON_VERBS or ("." in word and compiled(TASK).fullmatch(after))):
        return False
    is_named = compiled(r"[a-z][a-z0-9_-]*(?:\.py|\.sh)?").fullmatch(word) and says_something(word)
    is_placed = not before or before.split()[-1:] in (["run"], ["runs"], ["use"], ["plain"], ["bare"])
    return bool(is_named) and is_placed and not compiled(_ADVISING).fullmatch(word)


def _is_meant_whole(program: str, prose: str, at: int) -> bool:
    """Whether a bare name stands for every use of the program, as in "use pnpm" or "never yarn"."""
    if program in RIVALS[0] or "sql" in program or compiled(r"\s--?[a-z]").search(prose):
        return True
    chosen = r"(?:never|not|n't|no|avoid|of|than|over|or|nor|us(?:e|ing)|run|call|prefer|bare|plain) $"
    return program != "git" and bool(compiled(chosen).search(prose[:at]))


def _verbs_for(program: str, prose: str, at: int) -> list[tuple[int, str]]:
    """A bare name with the clause's verb: "nobody pushes them with docker". Forbidding one use forbids no other."""
    if program == "git" or _is_meant_whole(program, prose, at):
        return []  # what is done with git is found by `_deeds`
    if program in EVERYDAY and _stance(prose, at) != AGAINST:
        return []
    own, second = SUBCOMMANDS.get(program, frozenset()), NOUN_FIRST.get(program, frozenset())
    forms = ((word.start(), form) for word in compiled(r"\S+(?<![,)])").finditer(prose) for form in base_forms(word[0]))
    verbs = [(where, form) for where, form in forms if form in own or form in second]
    return [(where, f"{program} {verb}" if verb in own else f"{program} ?* {verb}") for where, verb in verbs[:1]]


def _bare_program(program: str, prose: str, at: int) -> str:
    if program not in EVERYDAY or _is_meant_whole(program, prose, at):
        return program
    is_rival = any(program in rivals for rivals in RIVALS[:2])
    return program if is_rival or (program != "git" and _stance(prose, at) != AGAINST) else ""


def _deeds(prose: str, clause: str, may_forbid: bool) -> Iterator[Mention]:
    """Commands that are named by what they do: "never force-push", "before you commit", "open pull requests"."""
    prose = prose.replace("force push", "force-push").replace("hard reset", "hard-reset").strip()
    verbs = "|".join(DEEDS)
    between = rf"you|ever|a|an|any|every|each|run|running|(?:{verbs})\w* or"
    lead = rf"(?:(never|not|n't|avoid|no|instead of|rather than)|before|after|when)(?: (?:{between}))*"
    for found in compiled(rf"{lead} (?=({verbs})[tg]?(?:e|es|s|ing|ions?|ments?)?(?![\w-])(.{{0,30}}))").finditer(
        prose
    ):
        branches = _branches(clause.strip()[found.end() :]) if "push" in found[2] else []
        lines = (
            ("gh pr merge",)
            if found[2] == "merg" and compiled(r"pull req|\bprs?\b").search(found[3])
            else DEEDS[found[2]]
        )
        for line in lines if may_forbid or not found[1] else ():
            for each in [f"{line} {branch}" for branch in branches] or [line]:
                yield Mention(COMMAND, each, AGAINST if found[1] else NAMED)
    if opening := compiled(rf"(?:only )?({verbs})(?:e? (?:only|to|from|with|on|after|when|once)|[tg]?ing)\b").match(
        prose
    ):
        yield from (Mention(COMMAND, line, NAMED) for line in DEEDS[opening[1]] if may_forbid)
    for found in compiled(r"\bthe ([a-z][a-z0-9-]+) (?:script|task|target|command)\b").finditer(prose):
        if says_something(found[1]) and found[1].strip("x"):  # a code span is masked with x
            yield Mention(COMMAND, f"{ANY} {found[1]}", _stance(prose, found.start()))
    for found in compiled(r"\b([a-z][a-z0-9]+) (?:tests|specs|suite)\b").finditer(prose):
        if says_something(found[1]) and found[1] not in PROGRAMS and found[1] != "test":
            yield Mention(COMMAND, f"{ANY} test *{found[1]}*", NAMED)


def _subjects(prose: str) -> Iterator[Mention]:
    prose = prose.strip()
    for subject, lines in SUBJECTS.items() if compiled(_ANY_SUBJECT).search(prose) else ():
        if about := compiled(rf"\b(?:{subject})\b").search(prose):
            is_advice = prose[: about.start()].endswith(", ")  # as in "never push, open a pull request"
            stance = AGAINST if _stance(prose, about.start()) == AGAINST and not is_advice else NAMED
            yield from (Mention(COMMAND, line, stance) for line in lines)
