"""What the citations of one section say of each other."""

import re
from collections.abc import Iterator

from finchmem.sweep.evidence.citations import Citation
from finchmem.sweep.evidence.claims import Claim
from finchmem.sweep.evidence.verdict import CONFIRMED, DOUBTFUL, EXPIRED, REWRITTEN, UNHEARD_OF, Verdict
from finchmem.text.links import without_code

Answered = list[tuple[Citation, Verdict]]
_FEWEST = 2  # citations, from which to conclude anything
_WORDS_OF_A_DESCRIPTION = 7


def sections(claims: list[Claim], answers: Answered) -> Iterator[tuple[list[Claim], Answered]]:
    """From each heading to the next."""
    groups: list[tuple[list[Claim], Answered]] = []
    waiting = sorted(answers, key=lambda answer: -answer[0].line)
    for claim in claims:
        if claim.kind == "heading" or not groups:
            groups.append(([], []))
        groups[-1][0].append(claim)
        while waiting and waiting[-1][0].line <= claim.last_line:
            groups[-1][1].append(waiting.pop())
    yield from groups


def in_context(claims: list[Claim], answers: Answered) -> Answered:
    """Without the doubts that the text around them does not bear out."""
    changed = {citation.line for citation, verdict in answers if verdict.name == REWRITTEN}
    spans = ((claim, changed.intersection(range(claim.line, claim.last_line + 1))) for claim in claims)
    described = {line for claim, lines in spans if lines and _describes(claim) for line in lines}
    kept = [
        (citation, verdict._replace(name=DOUBTFUL) if verdict.name == REWRITTEN else verdict)
        for citation, verdict in answers
        if verdict.name != REWRITTEN or citation.line in described
    ]
    return _with_strangers_judged(claims, kept)


def _describes(claim: Claim) -> bool:
    """A shorter one only says where something is, which holds however much the thing changes."""
    return claim.kind not in ("code", "heading") and len(without_code(claim.text).split()) >= _WORDS_OF_A_DESCRIPTION


def _with_strangers_judged(claims: list[Claim], answers: Answered) -> Answered:
    """A name that the code never had is usually a library's. Among the project's own of its kind, it is a doubt."""
    kept = [answer for answer in answers if answer[1].name != UNHEARD_OF]
    for section, cited in sections(claims, answers) if len(kept) < len(answers) else ():
        known = {citation.value for citation, verdict in cited if verdict == CONFIRMED and citation.kind == "name"}
        parts = {part for name in known for part in _parts(name)}
        code = [claim.text if claim.kind == "code" else " ".join(claim.text.split("`")[1::2]) for claim in section]
        for citation, verdict in cited:
            name = citation.value
            if verdict.name != UNHEARD_OF or not any(name in text for text in code):
                continue
            is_setting = name.isupper() and any(re.match(rf"{name}=\S*(?: +#.*)?$", text) for text in code)
            if (is_setting and any(map(str.isupper, known))) or (len(known) >= _FEWEST and parts & _parts(name)):
                kept.append((citation, verdict._replace(name=DOUBTFUL)))
    return kept


def left_behind(cited: Answered, share: float) -> tuple[int, int] | None:
    """How many citations are gone for good, and of how many, where that is at least this share."""
    gone = {_last_part(citation) for citation, verdict in cited if verdict.name == EXPIRED}
    every = {_last_part(citation) for citation, _ in cited}
    return (len(gone), len(every)) if len(gone) >= max(_FEWEST, share * len(every)) else None


def _last_part(citation: Citation) -> str:
    return citation.value.rstrip("/").rpartition("/")[2]


def _parts(name: str) -> set[str]:
    return {part.lower() for part in re.findall(r"[A-Z]{4,}(?![a-z])|[A-Za-z][a-z]{3,}", name)}
