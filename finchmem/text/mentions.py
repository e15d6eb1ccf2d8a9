"""The paths and commands that a statement names, in code spans or in plain words, and its stance on each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from finchmem.text.cues import ANY, COMMAND, MAIN_BRANCHES, PATH, READERS, only_looks
from finchmem.text.links import code_spans
from finchmem.text.negation import NEGATION, PROHIBITION
from finchmem.text.phrases import compiled, lowered
from finchmem.text.programs import (
    ALSO_WORDS,
    COMMON_VERBS,
    DEEDS,
    EVERYDAY,
    FILE_KINDS,
    NOUN_FIRST,
    PROGRAMS,
    RIVALS,
    SUBCOMMANDS,
    SUBJECTS,
)
from finchmem.text.shell import Script
from finchmem.text.words import FILLER, STOPWORDS, base_forms

AGAINST, ADVISED, NAMED = "against", "advised", "named"
_MOST_GLOBS = 40
_KEPT_FOLDERS = frozenset("generated vendor vendored migration migrations snapshots fixtures".split())
_SECOND_VERBS = ("rm", "mv", "pop", "drop", "clear", "delete", "prune", "redo", "rollback")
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
_FOLDER = r"([\w.-]+)`? (?:folder|directory|dir|package)\b"
_OR = r"(?:,? (?:or|and|nor)|,) (?:to )?(?:the )?|(?<=main)/(?=master)|(?<=master)/(?=main)"
# A name with words after it, as in "or run migrations", ends the list.
_BRANCH = r"[\w*.-]+(?:/[\w*.-]+)*"
_PUSHED_TO = (
    rf"(?i)push\w*(?: \S+){{0,3}}? (?:the |origin[ /])?((?:{_BRANCH}(?:{_OR}))*(?:main|master)\b"
    rf"(?:(?:{_OR}){_BRANCH}(?![\w*/.-])(?=$|,| (?:or|and|nor|branch\w*|\w+ly|without|unless|from|in|on)\b))*)"
)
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
    if is_rule and all(mention.pattern.startswith(f"{ANY} -") for mention in found):
        found += _unknown_programs(text, has_options=bool(found))
    return found


def _unknown_programs(text: str, has_options: bool) -> Iterator[Mention]:
    """Where nothing known is named, a word in a program's place may be one. A wrong guess matches nothing."""
    for first, second in compiled(r"(?:[Nn]ever|not|n't) (?:run|call) ([a-z][\w-]+)(?: ([a-z][\w-]+))?").findall(text):
        if _says_something(first):
            yield Mention(COMMAND, f"{first} {second}" if _says_something(second) else first, NAMED)
    for name in compiled(r"`([a-z][a-z0-9-]+)`").findall(text):
        if _says_something(name) and name not in READERS and name not in PROGRAMS:
            yield Mention(COMMAND, name, NAMED)
    if has_options and (subject := compiled(r"[A-Za-z][\w-]+").match(text)) and _says_something(subject[0].lower()):
        yield Mention(COMMAND, f"{ANY} {subject[0].lower()}", NAMED)


def _says_something(word: str) -> bool:
    return bool(word) and word not in STOPWORDS and word not in FILLER and not word.endswith("ly")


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
    paths = [Mention(PATH, glob, _stance(prose, at)) for at, name in names for glob in _globs(name, prose)]
    commands = list(_commands(tokens, prose))
    yield from paths + commands
    if compiled(r"\b(?:tests|specs) (?:in|under) ").search(prose):  # then running them counts too
        yield from (Mention(COMMAND, f"{ANY} test *{path.pattern.rstrip('/')}*", NAMED) for path in paths)
    if is_rule and not paths:
        yield from _files_in_words(clause, prose)
    if is_rule:
        is_open = not paths and not any(mention.stance == AGAINST for mention in commands)
        yield from _deeds(prose, clause, may_forbid=is_open)


def _branches(clause: str) -> list[str]:
    """Where a push goes, if the main branch is among them. Any other name alone may be a remote's, or no name."""
    pushed = compiled(_PUSHED_TO).search(clause.replace("`", "")) if "push" in clause.lower() else None
    listed = [name.rstrip(".") for name in compiled(_OR).split(pushed[1])] if pushed else []
    names = [name for name in listed if _says_something(name) or name in MAIN_BRANCHES]
    return names if any(name in MAIN_BRANCHES for name in names) else []


def _bare(token: str) -> str:
    """Without the full stop after it or the marks of bold around it. `**/a` and `a/**` are globs."""
    return compiled(r"^\*\*(?!/)|(?<!/)\*\*$").sub("", token.rstrip(".:'").removesuffix("'s")).rstrip(".:")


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
    return expanded(f"{token}*" if token in ("CHANGELOG", "Dockerfile") else token)


def _files_in_words(clause: str, prose: str) -> Iterator[Mention]:
    for found in compiled(_FOLDER).finditer(clause):
        if _says_something(found[1].lower()):
            yield Mention(PATH, f"{found[1]}/", _stance(prose, found.start()))
    for found in compiled(r"\block ?files?\b|\b([a-z]+) (?:files|scripts|code)\b").finditer(prose):
        yield from (
            Mention(PATH, glob, _stance(prose, found.start())) for glob in FILE_KINDS.get(found[1] or "lockfile", ())
        )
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
        if token.lower() in PROGRAMS or _leads_a_flag(following, prose[:at]):
            said = _prose_command(following)
            line, taken = " ".join(said) if said[1:] else _narrowed(said, prose, at), number + len(said)
            taken += following[1:2] == ["with"] and len(said) > 1
            found += [Mention(COMMAND, other, _stance(prose, at)) for other in _other_verbs(said, following)]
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
        elif option[0] == "-" and (stance == ADVISED or (stance == AGAINST and not found and option[1] == "-")):
            yield Mention(COMMAND, f"{ANY} {option}", stance)


def _leads_a_flag(following: list[str], before: str) -> bool:
    """An unknown program shows by its place and its flag, as in "swiftlint --fix reorders imports"."""
    word, flag = [*following, ""][:2]
    is_named = word.islower() and word.replace("-", "").isalnum() and word[0] != "-" and _says_something(word)
    is_placed = before.split()[-1:] in ([], ["run"], ["use"]) and not compiled(_ADVISING).fullmatch(word)
    return is_named and is_placed and flag.startswith("--")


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


def _prose_command(said: list[str]) -> list[str]:
    """A program's name with the subcommands and flags that follow it."""
    program = said[0].lower()
    line = [program]
    is_joined = said[1:2] == ["with"] and "".join(said[2:3]).startswith("-")  # "rsync with --delete"
    for word in said[2 if is_joined else 1 :]:
        verb = next((form for form in base_forms(word) if form in SUBCOMMANDS.get(program, ())), None)
        if not verb and not _goes_on(line, word):
            break
        line.append(verb or word)
    return [] if program in ALSO_WORDS and not line[1:] else line


def _other_verbs(line: list[str], said: list[str]) -> Iterator[str]:
    """The rest of a list of subcommands, as in "terraform apply or destroy"."""
    for word in said[2:] if len(line) == 2 else ():
        if word in SUBCOMMANDS.get(line[0], ()):
            yield f"{line[0]} {word}"
        elif word not in ("or", "nor"):
            return


def _goes_on(line: list[str], word: str) -> bool:
    """Whether a word that is no known subcommand still belongs to the command."""
    if (line[-1] == "run" and line[0] in RIVALS[0]) or compiled(r"--?[a-zA-Z]\S*").fullmatch(word):
        return True
    if line[1:]:
        return word in _SECOND_VERBS
    is_subcommand = line[0] in SUBCOMMANDS and compiled(r"[a-z]+[-:][a-z:-]+").fullmatch(word)  # `filter-branch`
    is_verb = word in COMMON_VERBS and line[0] not in ("just", "next", "python", "node", "sudo")
    return bool(is_subcommand) or is_verb or (line == ["chmod"] and word.isdigit())


def _narrowed(said: list[str], prose: str, at: int) -> str:
    """A bare name with the clause's verb: "nobody pushes them with docker". Forbidding one use forbids no other."""
    program = "".join(said)
    if program == "git" and not compiled(r"\s--?[a-z]").search(prose):
        return ""  # what is done with it is found by `_deeds`
    if program not in EVERYDAY or program in RIVALS[0] or "sql" in program or compiled(r"\s--?[a-z]").search(prose):
        return program
    if compiled(r"(?:never|not|n't|no|avoid|of|than|over|or|nor|us(?:e|ing)|run|call|prefer|bare|plain) $").search(
        prose[:at]
    ):
        return program
    verbs = SUBCOMMANDS.get(program, frozenset()) | (NOUN_FIRST.get(program) or set())
    verb = next((form for word in prose.split() for form in base_forms(word) if form in verbs), None)
    if _stance(prose, at) != AGAINST:
        return program
    if not verb:
        return program if any(program in rivals for rivals in RIVALS[:2]) else ""
    return f"{program} {verb}" if verb in SUBCOMMANDS.get(program, ()) else f"{program} ?* {verb}"


def _deeds(prose: str, clause: str, may_forbid: bool) -> Iterator[Mention]:
    """Commands that are named by what they do: "never force-push", "before you commit", "open pull requests"."""
    prose = prose.replace("force push", "force-push").strip()
    verbs = "|".join(DEEDS)
    between = rf"you|ever|a|an|any|every|each|run|running|(?:{verbs})\w* or"
    lead = rf"(?:(never|not|n't|avoid|no)|before|after|when)(?: (?:{between}))*"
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
    if opening := compiled(rf"(?:only )?({verbs})e? (?:only|to|from|with|on|after|when|once)\b").match(prose):
        yield from (Mention(COMMAND, line, NAMED) for line in DEEDS[opening[1]] if may_forbid)
    for subject, lines in SUBJECTS.items():
        if may_forbid and (about := compiled(rf"\b(?:{subject})\b").search(prose)):
            is_advice = prose[: about.start()].endswith(", ")  # as in "never push, open a pull request"
            stance = AGAINST if _stance(prose, about.start()) == AGAINST and not is_advice else NAMED
            yield from (Mention(COMMAND, line, stance) for line in lines)
    for found in compiled(r"\bthe ([a-z][a-z0-9-]+) (?:script|task|target|command)\b").finditer(prose):
        if _says_something(found[1]) and found[1].strip("x"):  # a code span is masked with x
            yield Mention(COMMAND, f"{ANY} {found[1]}", _stance(prose, found.start()))
    for found in compiled(r"\b([a-z][a-z0-9]+) (?:tests|specs)\b").finditer(prose):
        if _says_something(found[1]) and found[1] not in PROGRAMS:
            yield Mention(COMMAND, f"{ANY} test *{found[1]}*", NAMED)
