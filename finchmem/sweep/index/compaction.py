"""A plan that brings a page within its budget and loses nothing.

A description is cut only where its fact holds the same words. Other lines move, whole, to a sub-index for their
section, and one line takes their place. Prose, headings and nested lists stay as they are.
"""

from bisect import bisect_right
from collections.abc import Iterable

from finchmem.store import pages
from finchmem.store.naming import slug
from finchmem.store.payloads import Compaction, Subindex
from finchmem.store.proposal import Proposal
from finchmem.sweep.index.survey import Page, Survey
from finchmem.text.plain import count, fingerprint, fold, one_line, shorten
from finchmem.text.secrets import redact

_AIM = 0.8  # of the budget, which leaves room to grow
_HOOK_WIDTH = 80
_POINTER_BYTES = 220
_MAX_GROUPS = 40
_STANDING = "SELECT path FROM memories WHERE kind = 'fact' AND type IN ('constraint', 'preference', 'identity')"


def compaction(survey: Survey, page: Page, lines: list[str], sizes: list[int]) -> Proposal | None:
    """None where the page has no lines that finchmem may touch."""
    policy, sizes = survey.store.policy, list(sizes)
    extra_lines, extra_bytes = len(lines) - int(_AIM * policy.page_lines), sum(sizes) - int(_AIM * policy.page_bytes)
    entries = _movable(survey, page, lines)
    room = max(int(_AIM * policy.page_lines), 1)
    standing = {row[0] for row in survey.store.cache.query(_STANDING)}
    # What tells the agent how to behave stays longest; then the top of the page, or its shorter lines.
    by_size = extra_lines <= 0
    entries.sort(key=lambda at: (page.targets[at] not in standing, sizes[page.lines[at] - 1] if by_size else 0))
    cuts = _cuts(survey, page, entries[:room]) if extra_bytes > 0 else {}
    for at, cut in cuts.items():
        saved = len((page.hooks[at] or "").encode()) - len(cut.encode())
        sizes[page.lines[at] - 1] -= saved
        extra_bytes -= saved
    headings = [number for number, _ in enumerate(lines, 1) if lines[number - 1].startswith("##")]
    titles = ["", *(redact(lines[number - 1].strip("# \r\n")) for number in headings)]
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


def _movable(survey: Survey, page: Page, lines: list[str]) -> list[int]:
    """The top-level lines that link one fact and have nothing nested under them."""
    ended, roles = [*lines, ""], survey.roles
    return [
        at
        for at, (number, target, hook) in enumerate(zip(page.lines, page.targets, page.hooks, strict=True))
        if hook is not None and roles.get(target) == "fact" and number <= len(lines)
        if ended[number - 1][0] in "-*+" and not (ended[number][:1] in " \t" and ended[number].strip())
    ]


def _cuts(survey: Survey, page: Page, entries: Iterable[int]) -> dict[int, str]:
    cuts = {}
    for at in entries:
        hook = page.hooks[at] or ""
        fact = survey.store.cache.fact_at(page.targets[at]) if len(hook) > _HOOK_WIDTH + 10 else None
        if fact and fold(hook.rstrip("….")) in fold(one_line(f"{fact.description} {fact.body}")):
            cuts[at] = shorten(hook, _HOOK_WIDTH)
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
            shorten={page.targets[at]: (page.hooks[at] or "", cut) for at, cut in cuts.items()},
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
