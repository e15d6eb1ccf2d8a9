"""Pages that near or pass what the agent loads at a session's start, and a plan that shortens one without loss.

A description is cut only where its fact holds the same words. Other lines move, whole, to a sub-index for their
section, and one line takes their place. Prose, headings and nested lists stay as they are.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from finchmem.store.formats import pages
from finchmem.store.formats.naming import slug
from finchmem.store.host_context import characters
from finchmem.store.payloads import Compaction, Subindex
from finchmem.store.proposal import Proposal
from finchmem.sweep.checks.index.survey import Page, Survey
from finchmem.sweep.finding import Finding
from finchmem.text import markdown
from finchmem.text.plain import count, fingerprint, fold, lines_of, one_line, shorten
from finchmem.text.secrets import redact

_WARN_FROM = 0.9
_NAMED = 20
_AIM = 0.8  # of the budget, which leaves room to grow
_LINE_WIDTH = 80
_POINTER_BYTES = 220
_MAX_GROUPS = 40
_BEHAVIOUR = ("constraint", "preference", "identity")


def over_budget(survey: Survey) -> list[Finding]:
    loaded = (page for page in survey.pages if survey.roles[page.path] in ("index", "user"))
    return [finding for page in loaded if (finding := _measured(survey, page))]


def _measured(survey: Survey, page: Page) -> Finding | None:
    policy = survey.store.policy
    lines = lines_of(survey.store.read(page.path))
    sizes = [_length(survey, line) for line in lines]
    if len(lines) <= _WARN_FROM * policy.page_lines and sum(sizes) <= _WARN_FROM * policy.page_bytes:
        return None
    fitting = min(policy.page_lines, bisect_right(list(accumulate(sizes)), policy.page_bytes))
    lost = _entries_after(page, lines, fitting)
    text = f"{_size(survey, len(lines), sum(sizes))}. "
    if lost:
        more = f" and {len(lost) - _NAMED:,} more" if len(lost) > _NAMED else ""
        named = "; ".join(shorten(entry, 60) for entry in lost[:_NAMED])
        text += f"From line {fitting + 1} on, {count(len(lost), 'entry falls', 'entries fall')} off: {named}{more}"
    else:
        text += "It is near the limit, after which the agent loads no more."
    mend = _compaction(survey, page, lines, sizes)
    # Having accepted a page that is nearly full, or a little over, the user still hears when it grows on.
    key = fingerprint("over-budget", page.path, str(len(lost).bit_length()))
    return Finding(
        "over-budget", page.path, text, fitting + 1 if lost else None, key=key, proposals=[mend] if mend else []
    )


def _length(survey: Survey, text: str) -> int:
    """Claude Code, which loads a flat store's index, cuts it by characters."""
    return characters(text) if survey.store.layout.flat else len(text.encode())


def _size(survey: Survey, lines: int, size: int) -> str:
    policy, unit = survey.store.policy, "characters" if survey.store.layout.flat else "bytes"
    return f"{lines:,} of {policy.page_lines:,} lines, {size:,} of {policy.page_bytes:,} {unit}"


def _entries_after(page: Page, lines: list[str], fitting: int) -> list[str]:
    """The files linked beyond the limit, then the sections there; failing both, the lines themselves."""
    cut = bisect_right(page.lines, fitting)
    loaded = set(page.targets[:cut])
    files = [target for target in dict.fromkeys(page.targets[cut:]) if target not in loaded]
    if len(files) > _NAMED:  # no section will be named, so the page need not be redacted
        return files + ["" for line in markdown.read("".join(lines))[fitting:] if line.level > 1]
    rest = markdown.read(redact("".join(lines)))[fitting:]  # as a whole, since a secret can span lines
    sections = [line.content for line in rest if line.level > 1]
    return files + sections or [line.content or line.raw.strip() for line in rest if line.raw.strip()]


def _compaction(survey: Survey, page: Page, lines: list[str], sizes: list[int]) -> Proposal | None:
    """None where the page has no lines that finchmem may touch."""
    policy, sizes = survey.store.policy, list(sizes)
    extra_lines, extra_bytes = len(lines) - int(_AIM * policy.page_lines), sum(sizes) - int(_AIM * policy.page_bytes)
    read = markdown.read("".join(lines))
    entries = _movable(survey, page, read)
    room = max(int(_AIM * policy.page_lines), 1)
    behaviour = survey.store.cache.paths_of_types(*_BEHAVIOUR)
    # What tells the agent how to behave stays longest; then the top of the page, or its shorter lines.
    by_size = extra_lines <= 0
    entries.sort(key=lambda at: (page.targets[at] not in behaviour, sizes[page.lines[at] - 1] if by_size else 0))
    cuts = _cuts(survey, page, entries[:room]) if extra_bytes > 0 else {}
    for at, cut in cuts.items():
        saved = _length(survey, page.descriptions[at] or "") - _length(survey, cut)
        sizes[page.lines[at] - 1] -= saved
        extra_bytes -= saved
    headings = [line.number for line in read if line.level > 1]
    titles = ["", *(redact(read[number - 1].content) for number in headings)]
    groups: dict[str, list[int]] = {}
    while entries and (extra_lines > 0 or extra_bytes > 0):
        at = entries.pop()
        title = titles[bisect_right(headings, page.lines[at])] or _kind_of(page.targets[at])
        title = title if title in groups or len(groups) < min(_MAX_GROUPS, room // 4) else "More"
        if title not in groups:
            groups[title], extra_lines, extra_bytes = [], extra_lines + 1, extra_bytes + _POINTER_BYTES
        groups[title].append(at)
        cuts.pop(at, None)
        extra_lines, extra_bytes = extra_lines - 1, extra_bytes - sizes[page.lines[at] - 1]
    gainful = {
        title: sorted(places)
        for title, places in groups.items()
        if len(places) > 1 or sizes[page.lines[places[0]] - 1] > _POINTER_BYTES
    }
    return _proposal(survey, page, cuts, gainful, extra_lines <= 0 and extra_bytes <= 0) if cuts or gainful else None


def _movable(survey: Survey, page: Page, lines: list[markdown.Line]) -> list[int]:
    """The top-level bullets that link one fact and have nothing nested under them. A reference needs its page."""
    parents = {number for line in lines if line.kind != "blank" for number in line.parents}
    bullets = {line.number for line in lines if line.kind == "item" and line.raw[0] in "-*+" and "](" in line.raw}
    return [
        at
        for at, (number, target, listed) in enumerate(zip(page.lines, page.targets, page.descriptions, strict=True))
        if listed is not None and survey.roles.get(target) == "fact" and number in bullets and number not in parents
    ]


def _cuts(survey: Survey, page: Page, entries: Iterable[int]) -> dict[int, str]:
    cuts = {}
    for at in entries:
        listed = page.descriptions[at] or ""
        fact = survey.store.cache.fact_at(page.targets[at]) if len(listed) > _LINE_WIDTH + 10 else None
        if fact and fold(listed.rstrip("….")) in fold(one_line(f"{fact.description} {fact.body}")):
            cuts[at] = shorten(listed, _LINE_WIDTH)
    return cuts


def _kind_of(target: str) -> str:
    """On a page without sections, the type that starts a file's name is its group."""
    prefix = target.partition("_")[0]
    return prefix.title() if prefix in ("user", "feedback", "project", "reference") else "More"


def _proposal(survey: Survey, page: Page, cuts: dict[int, str], groups: dict[str, list[int]], fits: bool) -> Proposal:
    moves = [_group(survey, page, title, places) for title, places in groups.items()]
    steps = [f"shorten {count(len(cuts), 'line')} whose words the fact holds"] if cuts else []
    steps += [f"move {count(len(move.targets), 'line')} to {move.page}" for move in moves]
    preview = []
    for move in moves:
        preview += [f"+ {move.line[2:]}", f"- the lines of {', '.join(move.targets)}"]
    preview += [f"~ {page.targets[at]} — {cut}" for at, cut in sorted(cuts.items())]
    outcome = "it then has room to grow" if fits else "the rest is your own prose, to shorten by hand"
    return Proposal(
        op="ASK",
        name=page.path,
        text=f"Compact {page.path}: {'; '.join(steps)}.",
        reason=f"every file stays reachable and no words are lost; {outcome}",
        action="compact-page",
        path=page.path,
        payload=Compaction(
            page.path,
            shorten={page.targets[at]: (page.descriptions[at] or "", cut) for at, cut in cuts.items()},
            groups=tuple(moves),
            preview=tuple(preview),
        ),
        key=fingerprint("compact", page.path, str(len(page.targets) // 50)),
        maker="sweep",
    )


def _group(survey: Survey, page: Page, title: str, places: list[int]) -> Subindex:
    layout, title = survey.store.layout, shorten(title, 40)
    subindex = layout.subindex_page(slug(title if page.path == layout.index_page else f"about {title}"))
    sample = ", ".join(page.titles[at] for at in places[:12])
    width = 100 if sample.isascii() else 40
    line = pages.link_line(page.path, title, subindex, f"lists more: {shorten(sample, width)}")
    return Subindex(subindex, title, line, tuple(page.targets[at] for at in places))
