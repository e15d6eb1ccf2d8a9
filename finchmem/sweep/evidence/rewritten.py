"""Cited files that are still there: whether a cited line has kept its place, and how much of the file has changed."""

import re
from collections import Counter
from difflib import SequenceMatcher

from finchmem.sweep.evidence.paths import files_named, modules_named
from finchmem.sweep.evidence.repository import Change, Removal, Repository
from finchmem.sweep.evidence.verdict import (
    CONFIRMED,
    DOUBTFUL,
    NEEDS_USER,
    REWRITTEN,
    SUPERSEDED,
    UNKNOWN,
    Answers,
    Question,
    Verdict,
)
from finchmem.sweep.evidence.vocabulary import is_code
from finchmem.text.plain import lazy_pattern

_PLACE = lazy_pattern(r"(.+?)(?::|#L)(\d+)(?:[–-]L?(\d+))?")
_NEAR = 3  # lines; a reader still finds what has moved no further
_MUCH = 0.5  # of a file's lines
_FEWEST_LINES = 10
_EXACTLY, _ROUGHLY = 0.05, 0.25  # by which a count of lines may be off


def judge_places(repository: Repository, questions: list[Question]) -> Answers:
    """Citations such as `src/tax.py:12`."""
    places = {question: match for question in questions if (match := _PLACE.fullmatch(question.value))}
    changes = _changes(repository, {question: match[1] for question, match in places.items()})
    texts = repository.texts(blob for change in changes.values() for blob in (change.old, change.new))
    moved: dict[Question, int | None] = {}
    for question, match in places.items():
        change = changes.get(question)
        if not change or not texts.keys() >= {change.old, change.new}:
            yield question, Verdict(UNKNOWN) if change and repository.missing & {change.old, change.new} else None
            continue
        first, before = int(match[2]), _lines(texts[change.old])
        now = line_now(before, _lines(texts[change.new]), first, int(match[3] or first))
        if not 0 < first <= len(before) or (now and abs(now - first) <= _NEAR):
            yield question, CONFIRMED if now else None
        else:
            moved[question] = now
    if moved:
        since = sorted({question.commits[-1] for question in moved})
        log = repository.commits_touching({changes[question].path for question in moved}, since)
        for question, now in moved.items():
            yield question, _out_of_place(places[question], now, changes[question], log)


def judge_changes(repository: Repository, questions: list[Question]) -> Answers:
    """No verdict on the memory, only a reason to suspect it."""
    changes = _changes(repository, {question: question.value for question in questions if is_code(question.value)})
    texts = repository.texts(blob for change in changes.values() for blob in (change.old, change.new))
    for question in questions:
        change = changes.get(question)
        before, after = (_lines(texts.get(blob, "")) for blob in (change[1:] if change else ("", "")))
        share = share_rewritten(before, after, _FEWEST_LINES)
        evidence = f"{share:.0%} of {change and change.path} has been rewritten since {question.written.day}"
        yield question, Verdict(REWRITTEN, evidence, weight=0.1 + share / 6) if share >= _MUCH else None


def judge_sizes(repository: Repository, questions: list[Question]) -> Answers:
    """Citations such as `tax.py` (270 lines). Only a doubt, since the count may be of something in the file."""
    named = modules_named((question.value for question in questions), repository.files)
    texts = repository.texts(repository.files[file] for file in named.values())
    for question in questions:
        file, said = named.get(question.value, ""), int(re.sub(r"\D", "", question.package))
        lines = texts.get(repository.files.get(file, ""), "").count("\n")
        off = abs(lines - said) / max(lines, said) if lines else 0
        evidence = f"it says {question.package} lines, but {file} has {lines:,}"
        is_off = off > (_ROUGHLY if "~" in question.package else _EXACTLY)
        yield question, Verdict(DOUBTFUL, evidence, weight=0.2 + off / 2) if is_off else None


def share_rewritten(before: list[str], after: list[str], fewest: int) -> float:
    """Of the lines that say something, the share that is no longer there."""
    old, new = (Counter(line for line in lines if len(line) > 3) for lines in (before, after))
    return (old - new).total() / old.total() if new and old.total() >= fewest else 0


def line_now(before: list[str], after: list[str], first: int, last: int) -> int | None:
    """Where the lines from `first` to `last` start now; None if they are no longer there."""
    cited = [at for at in range(first - 1, min(last, len(before))) if at >= 0]
    if cited and before[first - 1 : last] == after[first - 1 : last]:
        return first
    opcodes = SequenceMatcher(None, before, after).get_opcodes()
    for at in sorted(cited, key=lambda at: len(before[at]) <= 3):  # a brace or a blank line could be anywhere
        tag, start, end, new_start, new_end = next(code for code in opcodes if code[1] <= at < code[2])
        if tag == "equal":
            return max(1, new_start + first - start)
        if after.count(before[at]) == 1:
            return max(1, after.index(before[at]) + first - at)
        for new in range(new_start, min(new_end, new_start + 2 * (end - start) + 20)):  # edited where it stands
            if SequenceMatcher(None, before[at][:200], after[new][:200]).ratio() > 0.7:
                return max(1, new + first - at)
    return None


def _changes(repository: Repository, paths: dict[Question, str]) -> dict[Question, Change]:
    """For each question whose file is there still, and was there in another form."""
    named = files_named(paths.values(), repository.files)
    asked = {question: named[path] for question, path in paths.items() if path in named and question.commits}
    wanted = set(asked.values())
    since = {
        commit: {change.path: change for change in repository.changed_since(commit) if change.path in wanted}
        for commit in {question.commits[-1] for question in asked}
    }
    changes = {question: since[question.commits[-1]].get(file) for question, file in asked.items()}
    return {question: change for question, change in changes.items() if change and change.old and change.new}


def _out_of_place(
    match: re.Match[str], now: int | None, change: Change, log: list[tuple[Removal, list[Change]]]
) -> Verdict | None:
    edits = (commit for commit, changes in log if any(other.path == change.path for other in changes))
    if not (last := next(edits, None)):  # it differs only on a branch that is not merged
        return None
    if now is None:
        return Verdict(NEEDS_USER, f"what stood at {match[0]} is gone; the file last changed {last}", day=last.day)
    shift, text = now - int(match[2]), match[0]
    successor = text[: match.end(1)] + re.sub(r"\d+", lambda number: str(int(number[0]) + shift), text[match.end(1) :])
    return Verdict(SUPERSEDED, f"{text} has moved to line {now}; the file last changed {last}", successor, last.day)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]
