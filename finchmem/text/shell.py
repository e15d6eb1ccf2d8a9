"""What a shell command line does: the programs that it runs and the files that it changes. Nothing is executed.

It runs before every tool call and must read broken lines too, so it is a tolerant scanner and no full parser.
"""

import posixpath
import re
from collections.abc import Iterator, Sequence

_LONGEST = 100_000
_DEEPEST = 6
_TOKEN = (
    r"""(?s)[ \t\r]+|\\\n|#[^\n]*|(?P<sign>\d*(?:<<<|<<-?|>>|>\||[<>]&|&>>?|[<>](?!\())|[;&|\n()`]|[$<>]\()"""
    r"""|(?P<word>(?:[^\s;&|()`<>'"\\$]+|\$(?!\()|\\.|'[^']*'|"(?>(?:[^"\\]+|\\.)*)")+)"""
)
_QUOTING = r"""(?s)\\(.)|'([^']*)'|"((?>(?:[^"\\]+|\\.)*))\""""
_MESSAGE = r"""(?s)\$\(cat <<-? ?['"]?(\w+)['"]?\n.{0,20000}?\n\s*\1\s*\)"""  # a long argument, with any quotes in it
_PATCHED = r"(?m)^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ b/|--- a/)([^\t\r\n]+)"

_KEYWORDS = frozenset("if then elif else while until do ! { } time".split())
_SHELLS = frozenset("sh bash zsh dash ksh fish".split())
_INTERPRETERS = _SHELLS | set("python node ruby perl php tsx ts-node source .".split())
# Each runs the rest of its line as a command. The number is how many words of its own come first.
_RUNNERS = dict.fromkeys(
    "sudo doas env nice nohup exec xargs watch stdbuf npx pnpx bunx uvx dotenv cross-env".split(), 0
)
_RUNNERS |= dict.fromkeys("pnpm yarn bun corepack command".split(), 0) | {"timeout": 1, "ssh": 1}
_RUNNERS |= {f"{tool} run": 0 for tool in "uv poetry pipenv pdm hatch rye pixi pipx conda doppler op".split()}
_RUNNERS |= {f"{tool} exec": 0 for tool in "npm pnpm yarn bundle mise asdf".split()}
_RUNNERS |= {"pnpm dlx": 0, "yarn dlx": 0, "bun x": 0, "yarn workspace": 1, "kubectl exec": 1}
_RUNNERS |= {"docker exec": 1, "docker compose exec": 1, "docker compose run": 1}
_ELSEWHERE = ("ssh", "docker", "kubectl")  # their files are not this machine's
_TAKES_A_VALUE = frozenset(
    "-u -n -I -C -F -e -w -p -o -P -f -c -s --filter --dir --cwd --prefix --with --python --project --directory "
    "--package --group --extra --env --env-file --user --workdir --from --name --namespace --config --workspace".split()
)
_SAME_PROGRAM = {"python3": "python", "pip3": "pip", "py.test": "pytest", "gradlew": "gradle", "mvnw": "mvn"}
_CHANGES_EVERY_FILE = frozenset("rm mv touch tee truncate unlink rmdir shred chmod chown vi vim nano patch".split())
_CHANGES_LAST_FILE = frozenset("cp ln install rsync".split())


class Run:
    """One program with its arguments."""

    def __init__(self, words: Sequence[str], settings: Sequence[str] = (), runner: "Run | None" = None) -> None:
        name = words[0].rpartition("/")[2].lower().removesuffix(".exe")
        name = "python" if name.startswith("python3.") else name[:1] + name[1:].partition("@")[0]
        self.program = _SAME_PROGRAM.get(name, name)
        self.spelling = words[0].removeprefix("./")
        self.arguments = list(words[1:])
        if self.program == "docker-compose":
            self.program, self.arguments = "docker", ["compose", *self.arguments]
        self.settings: list[str] = [*settings, *(runner.settings if runner else ())]  # `NAME=value` before it
        self.runner = runner  # such as `uv run`
        self.input = ""  # a here-document

    @property
    def flags(self) -> list[str]:
        return [word for word in self.arguments if word[:1] == "-" and word.strip("-")]

    @property
    def operands(self) -> list[str]:
        return [word for word in self.arguments if word and word[0] != "-"]

    @property
    def subcommands(self) -> list[str]:
        """The words that may be its subcommand: the first, unless that may be an option's value, as in `-C dir`."""
        found = []
        for before, word in zip(["", *self.arguments], self.arguments, strict=False):
            if word[:1] != "-":
                found.append(word)
                if before[:1] != "-" or "=" in before or (self.program == "git" and before.lower() != "-c"):
                    break
        return found


class Script:
    """A whole command line. Paths are as the line gives them, after any `cd`."""

    def __init__(self, line: str) -> None:
        self.runs: list[Run] = []
        self.files: list[str] = []  # written, removed, staged or run as a script
        self._folder = ""
        line = line[:_LONGEST]
        self._read(re.sub(_MESSAGE, "text", line) if 0 < line.count("$(cat <<") < 50 else line, None, 0)

    def _read(self, line: str, runner: Run | None, depth: int) -> None:
        outer: list[str] = []
        for words, written, document in _commands(line) if depth < _DEEPEST else ():
            if words == ["("]:
                outer.append(self._folder)
            elif words == [")"]:
                self._folder = outer.pop() if outer else self._folder
            else:
                self._touch(written, runner)
                self._run(words, document, runner, depth)

    def _run(self, words: list[str], document: str, runner: Run | None, depth: int) -> None:
        start = next((at for at, word in enumerate(words) if word not in _KEYWORDS and not _is_setting(word)), None)
        if start is None or depth >= _DEEPEST:
            return
        run = Run(words[start:], [word for word in words[:start] if "=" in word], runner)
        run.input = document
        self.runs.append(run)
        if run.program in ("cd", "pushd"):
            self._folder = self._placed(next(iter(run.operands), "~"))
        is_a_script = "/" in words[start] and not (runner and runner.program in _INTERPRETERS)  # or it is counted twice
        self._touch([words[start]] * is_a_script + _files_of(run), runner)
        if script := _inline_script(run):
            self._read(script, run, depth + 1)
        elif inner := _inner_command(run):
            if len(inner) == 1 and " " in inner[0]:
                self._read(inner[0], run, depth + 1)
            else:
                self._run(inner, document, run, depth + 1)

    def _touch(self, paths: Sequence[str], runner: Run | None) -> None:
        while runner and runner.program not in _ELSEWHERE:
            runner = runner.runner
        if not runner:
            self.files += [self._placed(path) for path in paths if path and not path.startswith("/dev/")]

    def _placed(self, path: str) -> str:
        path = path.replace("${HOME}", "~").replace("$HOME", "~")
        return path if path[:1] == "~" else posixpath.join(self._folder, path)


def patched_files(patch: str) -> list[str]:
    """The files that a unified diff or an `apply_patch` text changes."""
    return list(dict.fromkeys(name.strip() for name in re.findall(_PATCHED, patch)))


def _commands(line: str) -> Iterator[tuple[list[str], list[str], str]]:
    """Each simple command's words, the files that it is redirected to, and its here-document."""
    token = re.compile(_TOKEN)
    words, written, document, sign = list[str](), list[str](), "", ""
    position, resume = 0, 0  # `resume` is where the next line starts, past this line's here-documents
    while position < len(line):
        found = token.match(line, position)
        position = found.end() if found else position + 1
        if found and (raw := found["word"]):
            word = re.sub(_QUOTING, _unquoted, raw) if "'" in raw or '"' in raw or "\\" in raw else raw
            if sign in ("<<", "<<-"):
                document, resume = _here_document(line, resume or line.find("\n", position) + 1 or len(line), word)
            elif sign == "<<<":
                document = word
            elif not sign:
                words.append(word)
            elif ">" in sign and sign[-1] != "&":
                written.append(word)
            for inner in _substituted(raw):
                yield from _commands(inner)
            sign = ""
        elif found and (mark := found["sign"]):
            if mark[-1] != "(" and ("<" in mark or ">" in mark):
                sign = mark.lstrip("0123456789")
                continue
            yield words, written, document
            words, written, document, sign = [], [], "", ""
            if mark[-1] in "()":
                yield [mark[-1]], [], ""
            elif mark == "\n" and resume:
                position, resume = max(position, resume), 0
    yield words, written, document


def _substituted(raw: str) -> list[str]:
    """The command lines in each `$(...)` of a word in double quotes."""
    return re.findall(r"(?<!\\)\$\(([^()]*)\)", raw) if raw[0] == '"' and "$(" in raw and "<<" not in raw else []


def _here_document(line: str, start: int, end_word: str) -> tuple[str, int]:
    position = start
    for row in line[start:].split("\n"):
        if row.strip() == end_word:
            return line[start:position], position + len(row)
        position += len(row) + 1
    return line[start:], len(line)


def _unquoted(found: re.Match[str]) -> str:
    return (found[1] or "").strip("\n") or found[2] or (found[3] or "").replace('\\"', '"')


def _is_setting(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.isidentifier()


def _inline_script(run: Run) -> str:
    if run.program == "eval":
        return " ".join(run.arguments)
    if run.program not in _SHELLS:
        return ""
    pairs = zip(run.arguments, run.arguments[1:], strict=False)
    given = (word for flag, word in pairs if flag[:1] == "-" and flag[1:2] != "-" and flag.endswith("c"))
    return next(given, "" if run.operands else run.input)


def _inner_command(run: Run) -> list[str]:
    """What a runner such as `sudo`, `uv run` or `python -m` runs."""
    if run.program == "python" and "-m" in run.arguments[:3]:
        return run.arguments[run.arguments.index("-m") + 1 :]
    if run.program in _INTERPRETERS and run.arguments[:1] == run.operands[:1] != [] and "." in run.arguments[0][1:]:
        return run.arguments  # `python manage.py flush` is `manage.py flush`
    if run.program == "find" and "-exec" in run.arguments:
        return run.arguments[run.arguments.index("-exec") + 1 :]
    if run.program == "command" and run.flags[:1] in (["-v"], ["-V"]):
        return []
    name, rest = run.program, past_options(run.arguments)
    while rest and (f"{name} {rest[0]}" in _RUNNERS or (name, rest[0]) == ("docker", "compose")):
        name, rest = f"{name} {rest[0]}", past_options(rest[1:])
    return past_options(rest[_RUNNERS[name] :]) if name in _RUNNERS else []


def past_options(words: list[str]) -> list[str]:
    at = 0
    while at < len(words) and words[at][:1] == "-":
        at += 2 if words[at] in _TAKES_A_VALUE and words[at + 1 : at + 2] != ["--"] else 1
    return words[at:]


def _files_of(run: Run) -> list[str]:
    program, operands, flags = run.program, run.operands, run.flags
    if program in ("apply_patch", "applypatch") or (run.input and "apply" in run.subcommands) or program == "patch":
        return patched_files(run.input or "\n".join(operands)) or operands[:1]
    if program in _CHANGES_EVERY_FILE or (flags and {"--write", "--fix"}.intersection(flags)):
        return operands
    if program in _CHANGES_LAST_FILE and operands[1:]:
        into_folder = operands[-1].endswith(("/", "."))
        return [posixpath.join(operands[-1], posixpath.basename(operands[0]))] if into_folder else operands[-1:]
    if program in ("sed", "perl") and any(re.match(r"-[A-Za-z0]{0,3}i|--in-place", flag) for flag in flags):
        return operands[1:]
    if program == "dd":
        return [word[3:] for word in operands if word.startswith("of=")]
    if program == "git" and (verb := run.subcommands[-1:]) and verb[0] in ("add", "rm", "mv", "restore", "checkout"):
        return operands[operands.index(verb[0]) + 1 :] if verb != ["checkout"] or "--" in run.arguments else []
    if program == "find" and "-delete" in flags:
        return operands[:1]
    return operands[:1] if program in _INTERPRETERS and not {"-c", "-e", "-m"}.intersection(flags) else []
