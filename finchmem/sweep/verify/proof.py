"""Confirming the evidence of a verdict against the default branch. One that cannot be confirmed is the user's."""

import os
import re
from pathlib import Path, PurePosixPath
from typing import Any

from finchmem.model.exchange import clean
from finchmem.store.foreign import MEMORY_PLACES
from finchmem.sweep.evidence.claims import Claim
from finchmem.sweep.evidence.repository import SHORT, Repository, UnansweredError
from finchmem.sweep.evidence.verdict import EXPIRED, NEEDS_USER, STILL_TRUE, SUPERSEDED
from finchmem.sweep.verify.checked import NO_CLAIM, Checked
from finchmem.sweep.verify.questions import Passage
from finchmem.text.invisible import without_invisible
from finchmem.text.plain import one_line, printable, shorten
from finchmem.text.secrets import has_secret

_SHORTEST_QUOTE = 6  # letters and digits
_LONGEST_QUOTE = 1000
_LONGEST_REASON = 300


class _UnconfirmedError(Exception):
    pass


def confirmed(passage: Passage, claim: Claim, reply: dict[str, Any]) -> Checked | None:
    """None where the reply gives no verdict at all."""
    said = {key: value.strip() for key, value in reply.items() if isinstance(value, str)}
    verdict = said.get("verdict", "").upper().replace("-", " ").replace("_", " ")
    answer = Checked(verdict, str(passage.store.today), shorten(clean(said.get("reason", "")), _LONGEST_REASON))
    if verdict in (NEEDS_USER, NO_CLAIM):
        return answer._replace(reason=answer.reason or "the repository cannot settle this")
    if verdict not in (STILL_TRUE, SUPERSEDED, EXPIRED):
        return None
    try:
        if said.get("file") and said.get("quote"):
            answer = _with_quote(answer, passage, said["file"], said["quote"])
        elif said.get("commit"):
            answer = answer._replace(commit=_commit(passage.survey.repository, said["commit"], claim))
        else:
            raise _UnconfirmedError("it gave no evidence")
    except (_UnconfirmedError, UnansweredError) as error:
        reason = f"the agent found it {verdict.lower()}, but {clean(str(error))}: {answer.reason}"
        return answer._replace(verdict=NEEDS_USER, reason=reason.rstrip(": "))
    return answer._replace(rewording=_rewording(said.get("rewording", ""), claim) if verdict != STILL_TRUE else "")


def _with_quote(answer: Checked, passage: Passage, file: str, quote: str) -> Checked:
    """The file is looked up in git's tree and never opened, so no path can lead out of the repository."""
    repository = passage.survey.repository
    path = re.sub(r":\d+(?:-\d+)?$", "", file.replace("\\", "/")).removeprefix(f"{repository.root.as_posix()}/")
    path, quote = path.removeprefix("./"), one_line(quote)
    if not (blob := repository.files.get(path)):
        raise _UnconfirmedError(f"{shorten(path, 100)} is no file of the default branch")
    if _is_memory(passage, path):
        raise _UnconfirmedError(f"{path} is itself a memory")
    if sum(map(str.isalnum, quote)) < _SHORTEST_QUOTE:
        raise _UnconfirmedError("its quote is too short to show anything")
    if quote not in one_line(repository.texts([blob]).get(blob, "")):
        raise _UnconfirmedError(f"its quote is not in {path}")
    return answer._replace(file=path, blob=blob, quote=clean(quote)[:_LONGEST_QUOTE])


def _is_memory(passage: Passage, path: str) -> bool:
    file = Path(os.path.realpath(passage.survey.repository.root / path))
    is_own = any(file == passage.store.root / own for own in passage.survey.files)
    return is_own or any(
        place.match(pattern)
        for place in (PurePosixPath(path), *PurePosixPath(path).parents)
        for pattern in MEMORY_PLACES
    )


def _commit(repository: Repository, cited: str, claim: Claim) -> str:
    """It must be on the default branch, and have a word of the statement in its message or its changes."""
    from finchmem.text.words import content_words

    if not re.fullmatch(r"[0-9a-f]{7,64}", cited := cited.lower()):
        raise _UnconfirmedError("its commit is no hash")
    commit = repository.git("rev-parse", "--verify", "--quiet", f"{cited}^{{commit}}").strip()
    if not commit or not repository.is_ancestor(commit, repository.tip):
        raise _UnconfirmedError(f"commit {cited} is not on the default branch")
    options = ("--format=%B", "-U0", "--no-prefix", "--no-ext-diff", "--no-textconv", "-m", "--first-parent")
    shown = repository.git("show", *options, commit).lower()
    if not any(len(word) > 3 and word in shown for word in content_words(claim.text)):
        raise _UnconfirmedError(f"commit {cited} has nothing in common with the statement")
    return commit[:SHORT]


def _rewording(text: str, claim: Claim) -> str:
    """It takes one statement's place, so it may not bring new lines, a comment or a secret into the file."""
    text = without_invisible(text if text.count("\n") <= claim.text.count("\n") else one_line(text))
    is_plain = printable(text) == text and "<!--" not in text and not has_secret(text)
    return text if is_plain and len(text) <= 2 * len(claim.text) + 300 else ""
