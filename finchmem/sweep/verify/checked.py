"""What an agent found of each statement. It is kept on this machine, and holds until its evidence changes."""

import re
from datetime import date
from typing import NamedTuple

from finchmem.store.state import VERIFIED
from finchmem.store.store import Store
from finchmem.sweep.evidence.claims import Claim
from finchmem.sweep.evidence.survey import Survey
from finchmem.sweep.evidence.verdict import NEEDS_USER, STILL_TRUE
from finchmem.text.plain import fingerprint, one_line, shorten

NO_CLAIM = "NO CLAIM"
_ASK_AGAIN_DAYS = 90  # where no file bears a verdict out, none can change either
_SHORTEST = 8  # characters of a statement


class Checked(NamedTuple):
    verdict: str
    day: str
    reason: str
    file: str = ""
    blob: str = ""
    quote: str = ""
    commit: str = ""
    rewording: str = ""

    @property
    def note(self) -> str:
        source = f'{self.file}: "{shorten(self.quote, 120)}"' if self.file else self.commit and f"commit {self.commit}"
        return f"{self.reason} ({source})".lstrip() if source else self.reason


def is_statement(claim: Claim) -> bool:
    """A heading says something of its own only with a number or a name in it."""
    if claim.kind == "heading":
        return re.search(r"[`\d]", re.sub(r"^[\d. ]+|\d{4}-\d\d-\d\d", "", claim.text)) is not None
    return claim.kind != "header" and sum(map(str.isalnum, claim.text)) >= _SHORTEST


def id_of(store: Store, path: str, claim: Claim) -> str:
    return fingerprint(str(store.root), path, claim.text)[:10]


def all_checked(store: Store) -> dict[str, Checked]:
    """By id. What is not understood is asked again."""
    rows = VERIFIED.read(store).items()
    sound = ((key, row) for key, row in rows if isinstance(row, list) and len(row) == len(Checked._fields))
    return {key: Checked(*map(str, row)) for key, row in sound}


def keep_checked(store: Store, answers: dict[str, Checked]) -> None:
    with store.lock():
        VERIFIED.write(store, dict(all_checked(store) | answers))


def holding(store: Store, survey: Survey) -> dict[str, dict[int, Checked]]:
    """By file and line, the verdicts whose statement and evidence are as they were."""
    known = all_checked(store)
    found = [
        (path, claim.line, answer)
        for path, reading in (survey.files.items() if known else ())
        for claim in reading.claims
        if (answer := known.get(id_of(store, path, claim)))
    ]
    blobs = {answer.file: survey.repository.files.get(answer.file, "") for _, _, answer in found if answer.file}
    changed = (blobs[answer.file] for _, _, answer in found if answer.file and blobs[answer.file] != answer.blob)
    texts = {blob: one_line(text) for blob, text in survey.repository.texts(changed).items()}
    held: dict[str, dict[int, Checked]] = {}
    for path, line, answer in found:
        if _holds(answer, blobs.get(answer.file, ""), texts, store.today):
            held.setdefault(path, {})[line] = answer
    return held


def _holds(answer: Checked, blob: str, texts: dict[str, str], today: date) -> bool:
    """Any change to the file may undo a truth. A fault stays for as long as the quote that shows it."""
    if answer.file:
        return blob == answer.blob or (answer.verdict != STILL_TRUE and answer.quote in texts.get(blob, ""))
    is_recent = answer.day >= str(date.fromordinal(max(1, today.toordinal() - _ASK_AGAIN_DAYS)))
    return is_recent or answer.verdict not in (STILL_TRUE, NEEDS_USER)
