"""Pages that near or pass what the agent loads at a session's start."""

from bisect import bisect_right
from itertools import accumulate

from finchmem.store.store import Policy
from finchmem.sweep.finding import Finding
from finchmem.sweep.index.compaction import compaction
from finchmem.sweep.index.survey import Page, Survey
from finchmem.text.plain import count, fingerprint, lines_of, shorten
from finchmem.text.secrets import redact

_WARN_FROM = 0.9
_NAMED = 20


def over_budget(survey: Survey) -> list[Finding]:
    loaded = (page for page in survey.pages if survey.roles[page.path] in ("index", "user"))
    return [finding for page in loaded if (finding := _measured(survey, page))]


def _measured(survey: Survey, page: Page) -> Finding | None:
    policy = survey.store.policy
    lines = lines_of(survey.store.read(page.path))
    sizes = [len(line.encode()) for line in lines]
    if len(lines) <= _WARN_FROM * policy.page_lines and sum(sizes) <= _WARN_FROM * policy.page_bytes:
        return None
    fitting = min(policy.page_lines, bisect_right(list(accumulate(sizes)), policy.page_bytes))
    lost = _entries_after(page, lines, fitting)
    text = f"{_size(len(lines), sum(sizes), policy)}. "
    if lost:
        more = f" and {len(lost) - _NAMED:,} more" if len(lost) > _NAMED else ""
        named = "; ".join(shorten(entry, 60) for entry in lost[:_NAMED])
        text += f"From line {fitting + 1} on, {count(len(lost), 'entry falls', 'entries fall')} off: {named}{more}"
    else:
        text += "It is near the limit, after which the agent loads no more."
    mend = compaction(survey, page, lines, sizes)
    # Having accepted a page that is nearly full, or a little over, the user still hears when it grows on.
    key = fingerprint("over-budget", page.path, str(len(lost).bit_length()))
    return Finding(
        "over-budget", page.path, text, fitting + 1 if lost else None, key=key, proposals=[mend] if mend else []
    )


def _size(lines: int, size: int, policy: Policy) -> str:
    return f"{lines:,} of {policy.page_lines:,} lines, {size:,} of {policy.page_bytes:,} bytes"


def _entries_after(page: Page, lines: list[str], fitting: int) -> list[str]:
    """The files linked beyond the limit, then the sections there; failing both, the lines themselves."""
    cut = bisect_right(page.lines, fitting)
    loaded = set(page.targets[:cut])
    files = [target for target in dict.fromkeys(page.targets[cut:]) if target not in loaded]
    if len(files) > _NAMED:  # no section will be named, so the page need not be redacted
        return files + ["" for line in lines[fitting:] if line.startswith("##")]
    rest = lines_of(redact("".join(lines)))[fitting:]  # as a whole, since a secret can span lines
    sections = [line.strip("# \r\n") for line in rest if line.startswith("##")]
    return files + sections or [line.strip("-* \r\n") for line in rest if line.strip()]
