"""Which of a store's text is memory to check. History is not, and neither is what `finchmem export` wrote."""

import re

from finchmem.store.store import Store

_HISTORY = re.compile(
    r"(?i)(?:^|/)(?:"
    r"(?:[^/]*[_ -])?\d{4}-\d\d-\d\d[^/]*$"  # a file named for its day
    r"|(?:archived?|journals?|diary|logs?|daily|sessions|history|rollout_summaries)/"
    r"|(?:[^/]*[_ -])?(?:change[_-]?log|journal|diary|(?:dev|work|session|activity)[_-]?log)\.md$"
    r"|(?:history|log|changes)\.md$)"
)
_EXPORTED = re.compile(r"(?ms)^<!-- finchmem:begin\b.*?^<!-- finchmem:end -->")


def is_history(path: str) -> bool:
    """A journal, a changelog or a dated log says what was so on its day, and does not go stale."""
    return bool(_HISTORY.search(path))


def checked_text(store: Store, path: str) -> str:
    """A file's text without its exported blocks. Lines keep their numbers."""
    return _EXPORTED.sub(lambda block: "\n" * block[0].count("\n"), store.read(path))
