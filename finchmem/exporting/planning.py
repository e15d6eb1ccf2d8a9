"""What an export would change. Every file is read and checked here, before any is written."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from finchmem.checkout import real
from finchmem.errors import InputError, UsageError
from finchmem.exporting import formats
from finchmem.exporting.formats import Globs, Limit, RulesFolder
from finchmem.store.formats.naming import slug
from finchmem.store.host_files import Edit, current
from finchmem.store.memory import Memory
from finchmem.text import exported, markdown
from finchmem.text.encoding import Encoding, decode
from finchmem.text.plain import count, fingerprint, lines_of, newline_of, one_line

_DEFAULT_STEM = "finchmem"


@dataclass
class Plan:
    edits: list[Edit] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)  # the names of those that the files will hold
    by_hand: dict[Path, list[str]] = field(default_factory=dict)  # each edited block, with its new or changed lines
    warnings: list[str] = field(default_factory=list)


@dataclass
class _Target:
    file: Path
    facts: list[Memory]
    limit: Limit
    head: str = ""  # what a new file starts with
    is_scoped: bool = False  # the file says which paths it is for, so its facts need not


def plan_export(path: Path, facts: Sequence[Memory], checkout: Path | None) -> Plan:
    """`path` is one rule file, or a host's folder of rules or a file in it."""
    # Where a file cannot hold all, the last are left out. The order must also be the same on every machine.
    ranked = sorted(facts, key=lambda fact: (not fact.is_on("pinned"), fact.type != "constraint", fact.name))
    if folder := formats.rules_folder_of(path):
        targets = _targets_in(folder, path, ranked)
    elif path.is_dir() or path.suffix.lower() != ".md":
        raise UsageError(f"{path.name} is no rule file. Name a Markdown file such as AGENTS.md, or .cursor/rules.")
    else:
        targets = [_Target(path, ranked, formats.limit_of(path))]
    plan = Plan()
    for target in targets:
        _plan_file(plan, target, checkout)
    return plan


def _targets_in(folder: RulesFolder, path: Path, facts: list[Memory]) -> list[_Target]:
    """One file for the facts that always hold, one for each set of paths, and the files of sets that are gone."""
    if path.suffix and not path.is_dir() and not path.name.endswith(folder.suffix):
        raise UsageError(f"A file in {folder.path} is loaded only if its name ends in {folder.suffix}. Rename it.")
    main = path if path.suffix and not path.is_dir() else path / f"{_DEFAULT_STEM}{folder.suffix}"
    stem, groups = main.name.removesuffix(folder.suffix), dict[Globs, list[Memory]]({(): []})
    for fact in facts:
        groups.setdefault(formats.globs_of(fact), []).append(fact)
    targets = {}
    for globs, members in groups.items():
        name = f"{stem}-{slug(' '.join(globs))[:30].strip('-')}-{fingerprint(*globs)[:6]}{folder.suffix}"
        file = main.with_name(name) if globs else main
        targets[file] = _Target(file, members, folder.limit, folder.head(globs), is_scoped=True)
    is_ours = re.compile(rf"{re.escape(stem)}-.*-[0-9a-f]{{6}}{re.escape(folder.suffix)}").fullmatch
    earlier = [file for file in sorted(main.parent.glob("*")) if is_ours(file.name) and file not in targets]
    return [*targets.values(), *(_Target(file, [], folder.limit, is_scoped=True) for file in earlier)]


def _plan_file(plan: Plan, target: _Target, checkout: Path | None) -> None:
    file = real(target.file)
    if checkout and target.file.is_relative_to(checkout) and not _is_in_work_tree(file, checkout):
        raise InputError(f"{target.file} is a link out of the repository's files. Name the file itself.")
    before = current(file)
    try:
        text, encoding = (target.head, Encoding()) if before is None else decode(before)
        block = exported.block_in(text)
        fitting = _fitting(target, text, block)
        written = _with_block(text, block, _lines(target, fitting))
        after = None if target.is_scoped and not fitting and _is_only_a_head(written) else encoding.encode(written)
        if fitting and not exported.block_in(written):
            raise ValueError("it ends inside a code fence")
    except ValueError as error:
        raise InputError(f"Nothing was written to {target.file.name}: {error}. Mend it.", "bad_export") from None
    plan.facts += [fact.name for fact in fitting]
    if block and not block.is_intact:
        plan.by_hand[target.file] = block.by_hand
    if left := [fact.name for fact in target.facts[len(fitting) :]]:
        plan.warnings.append(
            f"Left out {count(len(left), 'fact')}, since {target.file.name} may have {target.limit.most:,} "
            f"{target.limit.unit}: {', '.join(left[:5])}{', …' * (len(left) > 5)}. Pinned facts and rules come first."
        )
    if after != before and (fitting or block):
        shown = "".join(block.lines) if block else "", "\n".join(_lines(target, fitting))
        plan.edits.append(Edit(file, before, after, shown[0], target.head * (before is None) + shown[1]))


def _is_in_work_tree(file: Path, checkout: Path) -> bool:
    return file.is_relative_to(checkout) and ".git" not in file.relative_to(checkout).parts


def _fitting(target: _Target, text: str, block: exported.Block | None) -> list[Memory]:
    """As many facts as keep the whole file within its host's limit."""

    def is_too_long(number: int) -> bool:
        return not target.limit.holds(_with_block(text, block, _lines(target, target.facts[: number + 1])))

    return target.facts[: bisect_left(range(len(target.facts)), True, key=is_too_long)]


def _lines(target: _Target, facts: list[Memory]) -> list[str]:
    return formats.lines_for(facts, say_paths=not target.is_scoped) if facts else []


def _with_block(text: str, block: exported.Block | None, lines: list[str]) -> str:
    """A block that says these lines stays as it is, however git or a formatter has spaced it since."""
    if block and block.is_intact and _unspaced(block.lines) == _unspaced(lines):
        return text
    rows = lines_of(text)
    newline = newline_of(rows[block.first] if block else text)
    new = exported.wrapped(lines, newline) + newline if lines else ""
    if block:
        return "".join([*rows[: block.first], new, *rows[block.last + 1 :]])
    gap = "" if not text or not new else newline * (1 if text.endswith("\n") else 2)
    return text + gap + new


def _unspaced(lines: list[str]) -> list[str]:
    return list(filter(None, map(one_line, lines)))


def _is_only_a_head(text: str) -> bool:
    return all(line.kind in ("front", "blank") for line in markdown.read(text))
