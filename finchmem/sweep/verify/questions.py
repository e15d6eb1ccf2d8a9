"""What the agent is asked: the top suspects, and then what has gone longest unchecked."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.model.exchange import Prompt, strict_object
from finchmem.resources import template
from finchmem.store.formats import records
from finchmem.store.store import Store
from finchmem.sweep.evidence.claims import Claim
from finchmem.sweep.evidence.survey import Survey
from finchmem.sweep.finding import Finding
from finchmem.sweep.settled import Settled
from finchmem.sweep.verify.checked import all_checked, holding, id_of, is_statement
from finchmem.text.plain import shorten

VERDICTS = ("still-true", "superseded", "expired", "needs-user", "no-claim")
MOST_STATEMENTS = 12  # in a passage, and in a call
_LONGEST = 2000  # characters of a statement
_TEXT = {"type": ["string", "null"]}
_VERDICT = strict_object(
    id={"type": "string"},
    reason={"type": "string"},
    file=_TEXT,
    quote=_TEXT,
    commit=_TEXT,
    verdict={"type": "string", "enum": list(VERDICTS)},
    rewording=_TEXT,
)


class Passage(NamedTuple):
    """A short memory, or one section of a long one."""

    store: Store
    survey: Survey
    path: str
    statements: dict[str, Claim]  # by id
    doubts: list[Finding]
    last_checked: str  # the day of its last verdict or stamp, or else of its writing

    @property
    def urgency(self) -> tuple[float, str]:
        return -max((doubt.weight for doubt in self.doubts), default=0), self.last_checked

    def to_json(self) -> dict[str, Any]:
        file, root = self.store.root / self.path, self.survey.repository.root
        titles = {claim.line: claim.text for claim in self.survey.files[self.path].claims}
        first = next(iter(self.statements.values()))
        return {
            "file": file.relative_to(root).as_posix() if file.is_relative_to(root) else self.path,
            "under": [shorten(titles[line], 200) for line in first.above if line in titles],
            "written": str(self.survey.when(self.path, first.line).day),
            "doubt": " ".join(f"Line {doubt.line}: {doubt.text}." for doubt in self.doubts) or None,
            "statements": [
                {"id": key, "line": claim.line, "text": claim.text} | ({"checkbox": claim.box} if claim.box else {})
                for key, claim in self.statements.items()
            ],
        }


def passages(store: Store, survey: Survey, findings: list[Finding]) -> Iterator[Passage]:
    """All that has no verdict yet, from the agent or from history."""
    held, earlier, settled = holding(store, survey), all_checked(store), Settled(store)
    for path, reading in survey.files.items():
        own = [finding for finding in findings if finding.path == path]
        done = {*held.get(path, ()), *(finding.line for finding in own if finding.kind == "evidence")}
        doubts = list(settled.still_open(finding for finding in own if finding.kind == "suspect"))
        # Where a finding would not be reported, as in an ignored file, a verdict is not worth asking for.
        worth = {
            probe.line for probe in settled.still_open(Finding("suspect", path, "", c.line) for c in reading.claims)
        }
        stamps = [record.day for record in records.records_of(store.read(path)) if record.kind == "Reviewed"]
        for section in _sections(reading.claims, worth):
            asked = {id_of(store, path, c): c for c in section if done.isdisjoint(range(c.line, c.last_line + 1))}
            if asked:
                days = [
                    earlier[key].day if key in earlier else str(survey.when(path, c.line).day)
                    for key, c in asked.items()
                ]
                about = [doubt for doubt in doubts if any(_is_about(doubt, claim) for claim in asked.values())]
                yield Passage(store, survey, path, asked, about, max([min(days), *stamps]))


def batches(chosen: list[Passage]) -> Iterator[list[Passage]]:
    """Short passages of one repository share a call."""
    batch: list[Passage] = []
    for passage in chosen:
        is_full = sum(len(each.statements) for each in [*batch, passage]) > MOST_STATEMENTS
        if batch and (is_full or batch[0].survey.repository.root != passage.survey.repository.root):
            yield batch
            batch = []
        batch.append(passage)
    yield from [batch] if batch else ()


def instructions() -> str:
    return template("prompts/verify.md")


def prompt_for(shown: list[dict[str, Any]], folder: Path) -> Prompt:
    """Takes passages as JSON."""
    schema = strict_object(verdicts={"type": "array", "items": _VERDICT})
    return Prompt(instructions(), json.dumps(shown, ensure_ascii=False, indent=1), schema, folder)


def _sections(claims: list[Claim], lines: set[int | None]) -> Iterator[list[Claim]]:
    headings = {claim.line for claim in claims if claim.kind == "heading"}
    statements = (
        claim for claim in claims if claim.line in lines and is_statement(claim) and len(claim.text) <= _LONGEST
    )
    for _, group in groupby(
        statements, lambda claim: max(headings.intersection([*claim.above, claim.line]), default=0)
    ):
        section = list(group)
        yield from (section[at : at + MOST_STATEMENTS] for at in range(0, len(section), MOST_STATEMENTS))


def _is_about(doubt: Finding, claim: Claim) -> bool:
    first = doubt.line or 0
    return claim.line <= (doubt.last_line or first) and first <= claim.last_line
