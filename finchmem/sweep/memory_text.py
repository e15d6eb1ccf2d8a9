"""Which of a store's text is memory to check. History is not, and neither is what `finchmem export` wrote."""

import re

from finchmem.store.store import Store

LONG_AGO = 60  # days, after which what a log left open is history too
IGNORE_MARK = "<!-- finchmem:ignore -->"

_HISTORY = (
    r"(?i)(?:^|/)(?:"
    r"(?:[^/]*[_ -])?\d{4}-\d\d-\d\d[^/]*$"  # a file named for its day
    r"|(?:archived?|journals?|diary|logs?|daily|sessions|history|rollout_summaries)/"
    r"|(?:[^/]*[_ -])?(?:change[_-]?log|journal|diary|(?:dev|work|session|activity|decision)[_-]?log)\.md$"
    r"|(?:history|log|changes)\.md$)"
)
FOLDERS_OF_RULES = ("rules", "instructions", ".clinerules")  # in which review.md says how to review
_RECORD = r"(?i)(?<![a-z])(?:phase[ _-]?\d+|completed?|done|finished|analysis|investigation|findings)(?![a-z])[^/]*$"
# An entry's title opens with its day, perhaps after a version or one word such as "Session".
_ENTRY_TITLE = r"\W*(?:\S+\W{1,4})?\d{4}[-/.]\d\d[-/.]\d\d"
_ENTRIES_OF_A_LOG = 3


def is_history(path: str) -> bool:
    """A journal, a changelog or a dated log says what was so on its day, and does not go stale."""
    return bool(re.search(_HISTORY, path))


def is_a_record(store: Store, path: str) -> bool:
    """An agent's note of one piece of work, such as a phase or an analysis. Nobody keeps it up."""
    return store.layout.flat and store.root.name not in FOLDERS_OF_RULES and bool(re.search(_RECORD, path))


def is_changelog(path: str) -> bool:
    """Unlike a journal, it never notes what is still to be done."""
    return bool(re.search(r"(?i)(?:^|/)(?:change[_ -]?log|changes)\.md$", path))


def history_lines(text: str) -> set[int]:
    """The lines of a dated log that a file of any name keeps: a run of sections, each titled with its day."""
    from finchmem.text import markdown

    lines = markdown.read(text)
    entries = {line.number for line in lines if line.level and re.match(_ENTRY_TITLE, line.content)}
    if len(entries) < _ENTRIES_OF_A_LOG:
        return set()
    return entries | {line.number for line in lines if any(heading.number in entries for heading in line.headings)}


def checked_text(store: Store, path: str) -> str:
    """A file's text without its exported blocks. Lines keep their numbers."""
    text = store.read(path)
    if "<!-- finchmem:" not in text:  # the prompt hook comes by here, and seldom needs the import
        return text
    from finchmem.text.exported import without_export

    try:
        return without_export(text)
    except ValueError:  # `checks/unreadable.py` reports it, in the files that an export writes to
        return "" if store.layout.foreign else text
