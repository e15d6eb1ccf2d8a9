"""The shortlist of what may be stale, though nothing proves it. Each weight is a guess at how often that is so."""

import re
from collections.abc import Iterator
from itertools import islice

from finchmem.store.store import Store
from finchmem.sweep.evidence import cues
from finchmem.sweep.evidence.citations import tells_history
from finchmem.sweep.evidence.claims import Claim
from finchmem.sweep.evidence.sections import left_behind, sections
from finchmem.sweep.evidence.survey import Survey
from finchmem.sweep.evidence.verdict import CONFIRMED, DOUBTFUL, HINT, LEFT_BEHIND, OPEN_STATUS
from finchmem.sweep.finding import Finding
from finchmem.sweep.memory_text import FOLDERS_OF_RULES
from finchmem.text.links import without_code
from finchmem.text.plain import fingerprint, lazy_pattern, shorten

_LEAST_DAYS, _LEAST_COMMITS, _AGED = 10, 20, 600  # days times commits: a busy project ages its notes sooner
_MOST_COUNTS = 3  # of one file
_GONE, _GONE_OF_A_PLAN = 1 / 3, 1 / 6  # of the citations
_PLAN = lazy_pattern(r"(?i)(?<![a-z])(?:plans?|roadmap|progress|status|todo|phase|handoff|active_?context)(?![a-z])")
_STATUS_FILE = lazy_pattern(
    r"(?i)(?:^|/)(?:(?:project|current)[_-]?)?(?:active[_-]?context|status|state|todo|handoff|next[_-]steps)\.md$"
)
_SNAPSHOT = lazy_pattern(rf"(?i)(?<![a-z])(?:{cues.SNAPSHOTS})(?![a-z])")
_UNFINISHED = lazy_pattern(rf"(?i)\b(?:{cues.OPEN_STATUS}|{cues.UNFINISHED})\b|{'|'.join(cues.OPEN_STATUS_MARKS)}")
_PASSING = lazy_pattern(rf"(?i)\b(?:{cues.PASSING})\b")
_OPEN = lazy_pattern(rf"(?i)\b(?:{cues.OPEN_STATUS})\b|{'|'.join(cues.OPEN_STATUS_MARKS)}")
_CLOSED = lazy_pattern(rf"(?i)(?<![a-z])(?<!not )(?<!yet )(?:{cues.CLOSED_STATUS})(?![a-z])")
_LABEL = lazy_pattern(r"\W{0,6}\*\*[^*]{1,60}\*\*|[^:：—]{1,40}(?=[:：—])")
_LINK = lazy_pattern(r"\[[^\[\]]*+\]\([^()]*+\)")
_STATUS_VALUE = lazy_pattern(r"(?i)\bstatus[*:： ]{2,6}[^.;,(]{1,40}|[(\[][^()\[\]]{1,30}[)\]]|\|[^|]{1,24}(?=\|)")
_WORD = lazy_pattern(r"[\u2e80-\ud7af]{1,2}|[^\W\d_]+")
_COUNT = lazy_pattern(rf"(?i)(?<![\w.<>≤≥~/+-])(?<![<>≤≥~] )\d[\d,]{{0,6}} (?:[a-z-]+ )?(?:{cues.COUNTED})\b")
_LIMIT = lazy_pattern(rf"(?i)\b(?:{cues.BOUNDS})\b")


def suspects(store: Store, survey: Survey, path: str) -> Iterator[Finding]:
    yield from list(_status_document(store, survey, path)) or _open_statuses(store, survey, path)
    yield from _left_behind(survey, path)
    yield from _snapshots(store, survey, path)
    yield from _for_the_moment(store, survey, path)
    yield from _doubts(survey, path)
    yield from islice(_counts(store, survey, path), _MOST_COUNTS)


def suspect(path: str, line: int, reason: str, weight: float, subject: str, last_line: int | None = None) -> Finding:
    """It stays settled for as long as its `subject` is the same."""
    last = last_line if last_line != line else None
    return Finding(
        "suspect", path, reason, line, key=fingerprint("suspect", path, subject), last_line=last, weight=weight
    )


def is_open_status(claim: Claim) -> bool:
    """Whether a heading or a label says that work is open. Such words in running prose say little."""
    text = _LINK.sub(" ", without_code(claim.text))
    if claim.kind in ("code", "header") or claim.box == "ticked":
        return False
    label = _LABEL.match(text)
    parts = [text if claim.kind == "heading" else label[0] if label else text[:2], *_STATUS_VALUE.findall(text)]
    return any(map(_is_mostly_status, parts)) and not _CLOSED.search(text[:200])


def _is_mostly_status(part: str) -> bool:
    """Whether it opens with the status, and at most two words follow. In "Get next task" the status is an object."""
    for piece in re.split(r"[:：—–|]| - ", re.sub(r"(?<=\S) ?\(.*", "", part)):
        before, *after = _OPEN.split(piece)
        if after and not _WORD.search(before) and len(_WORD.findall(" ".join(after))) <= 2:
            return True
    return False


def _open_statuses(store: Store, survey: Survey, path: str) -> Iterator[Finding]:
    claims, covered = survey.files[path].claims, 0
    for place, claim in enumerate(claims):
        if claim.line <= covered or not is_open_status(claim):
            continue
        section = [claim, *(other for other in claims[place + 1 : place + 200] if claim.line in other.above)]
        still_open = [other for other in section[1:] if other.box != "ticked" and not _CLOSED.search(other.text[:80])]
        if not still_open and (section[1:] or claim.kind == "heading"):
            continue
        # A section that somebody still edits is being kept up.
        latest = max(section, key=lambda other: survey.when(path, other.line).time)
        if age := _aged(store, survey, path, latest.line):
            covered = section[-1].last_line
            reason = f'"{shorten(claim.text.replace("**", ""), 70)}" {OPEN_STATUS}, {age[0]}'
            yield suspect(path, claim.line, reason, 0.4 + 0.2 * age[1], " ".join(c.text for c in section), covered)


def _left_behind(survey: Survey, path: str) -> Iterator[Finding]:
    """Where much of what a section cites is gone, the rest of it is seldom right. A plan is judged as a whole."""
    every, answers = survey.files[path].claims, survey.answers.get(path, [])
    is_overtaken = _PLAN.search(path.rpartition("/")[2]) and left_behind(answers, _GONE_OF_A_PLAN)
    for claims, cited in [(every, answers)] if is_overtaken else sections(every, answers):
        if len(claims) > 1 and (share := left_behind(cited, _GONE_OF_A_PLAN if is_overtaken else _GONE)):
            what = "this document" if is_overtaken else f'"{shorten(claims[0].text, 50)}"'
            reason = f"{LEFT_BEHIND} {what} behind: {share[0]} of its {share[1]} citations are gone"
            subject = " ".join(claim.text for claim in claims)
            yield suspect(path, claims[0].line, reason, 0.5 + 0.4 * share[0] / share[1], subject, claims[-1].last_line)


def _status_document(store: Store, survey: Survey, path: str) -> Iterator[Finding]:
    claims = survey.files[path].claims
    if len(claims) > 1 and _STATUS_FILE.search(path):
        latest = max(claims, key=lambda claim: survey.when(path, claim.line).time)
        if age := _aged(store, survey, path, latest.line):
            reason, subject = (
                f"this file tells how work stands, and was last {age[0]}",
                " ".join(c.text for c in claims),
            )
            yield suspect(path, claims[0].line, reason, 0.45 + 0.2 * age[1], subject, claims[-1].last_line)


def _snapshots(store: Store, survey: Survey, path: str) -> Iterator[Finding]:
    """A plan, a review or a list of gaps is written to be acted on, and the acting makes it untrue."""
    claims = survey.files[path].claims
    headings = {claim.line: without_code(claim.text) for claim in claims if claim.kind == "heading"}
    in_name = store.root.name not in FOLDERS_OF_RULES and _SNAPSHOT.search(path.rpartition("/")[2])
    for section, cited in sections(claims, survey.answers.get(path, [])):
        first = section[0]
        titles = " ".join(headings.get(line, "") for line in (*first.above, first.line))
        in_heading = _UNFINISHED.search(titles)
        # A file's name says too little against a section whose citations all hold.
        holds = cited and all(verdict == CONFIRMED for _, verdict in cited)
        found = in_heading or (None if holds else in_name)
        if found and section[-1].kind != "heading" and not _CLOSED.search(titles):
            latest = max(section, key=lambda claim: survey.when(path, claim.line).time)
            if age := _aged(store, survey, path, latest.line):
                where = "its heading" if in_heading else "its file's name"
                reason, subject = f'{where} says "{found[0]}", and it was {age[0]}', " ".join(c.text for c in section)
                yield suspect(path, first.line, reason, 0.15 + 0.1 * age[1], subject, section[-1].last_line)


def _for_the_moment(store: Store, survey: Survey, path: str) -> Iterator[Finding]:
    """Prose that says of itself that it will not last."""
    for claim in survey.files[path].claims:
        found = _PASSING.search(without_code(claim.text)) if claim.kind in ("text", "item", "row") else None
        if found and claim.box != "ticked" and (age := _aged(store, survey, path, claim.line)):
            reason = f'it says "{found[0]}", and was {age[0]}'
            yield suspect(path, claim.line, reason, 0.1 + 0.15 * age[1], claim.text, claim.last_line)


def _doubts(survey: Survey, path: str) -> Iterator[Finding]:
    """Such as a cited file that has been half rewritten. Each covers the rest of its statement."""
    reading = survey.files[path]
    claims = {line: claim for claim in reading.claims for line in range(claim.line, claim.last_line + 1)}
    for citation, verdict in survey.answers.get(path, ()):
        claim, subject = claims.get(citation.line), reading.keys[citation.line]
        if verdict.name == DOUBTFUL and claim:
            yield suspect(path, citation.line, verdict.evidence, verdict.weight, subject, claim.last_line)


def _counts(store: Store, survey: Survey, path: str) -> Iterator[Finding]:
    for claim in survey.files[path].claims:
        found = _COUNT.search(claim.text) if claim.kind != "code" else None
        if not found or _LIMIT.search(claim.text) or tells_history(claim.text) or _CLOSED.search(claim.text):
            continue
        if len(found[0].split()[0]) > 1 and (age := _aged(store, survey, path, claim.line)):
            yield suspect(path, claim.line, f'"{found[0]}" is a count, {age[0]}', HINT, claim.text)


def _aged(store: Store, survey: Survey, path: str, line: int) -> tuple[str, float] | None:
    """How old a line is, in words and from 0 to 1. None while it is young, or the project has stood still."""
    written = survey.when(path, line)
    days, commits = (store.today - written.day).days, survey.commits_since[written]
    if days < _LEAST_DAYS or commits < _LEAST_COMMITS or days * commits < _AGED:
        return None
    return f"written {days:,} days and {commits:,} commits ago", commits / (commits + 200)
