"""What earlier reviews call for: retiring a fact that was found dead, and asking what was left to the user."""

from collections.abc import Iterator
from dataclasses import replace

from finchmem.store.cache.queries import StoredFile
from finchmem.store.formats.records import Record
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.sweep.file_commitments import ENDING, FileCommitments, commitments_by_file
from finchmem.sweep.finding import Finding
from finchmem.text.plain import fingerprint


def check(store: Store) -> list[Finding]:
    """Each has its proposal. A question is a finding only inside the sweep: its stamp has settled the matter."""
    return list(_findings(store, store.cache.files()))


def proposals_for(store: Store, paths: list[str]) -> list[Proposal]:
    return [proposal for finding in _findings(store, store.cache.files_at(paths)) for proposal in finding.proposals]


def _findings(store: Store, files: list[StoredFile]) -> Iterator[Finding]:
    digests = {file.path: file.digest for file in files}
    for path, in_file in commitments_by_file(store, files).items():
        for review in _latest(in_file):
            if review.detail == "needs-user":
                question = _question(store, path, digests[path], in_file, review)
                yield Finding("question", path, question.reason, key=question.key, proposals=[question])
            elif review.detail in ENDING and not review.settles:
                yield from _dead_fact(store, path, review)


def _latest(in_file: FileCommitments) -> list[Record]:
    """The latest review of each subject. One of the whole file answers all before it."""
    latest: dict[tuple[str, ...], Record] = {}
    for review in sorted(in_file.reviews, key=lambda review: review.day):
        if not review.settles:
            latest.clear()
        elif () in latest and latest[()].detail == "needs-user":  # any later review of the fact is an answer
            del latest[()]
        latest[tuple(review.settles[:1])] = review
    return list(latest.values())


def _dead_fact(store: Store, path: str, review: Record) -> Iterator[Finding]:
    from finchmem.remember.drafts import retirement

    if (fact := store.cache.fact_at(path)) and fact.status != "retired":
        reason = f"found {review.detail} on {review.day}: {review.text}"
        proposal = replace(retirement(fact, reason), maker="sweep", key=fingerprint("dead", fact.key, review.day))
        yield Finding("expired", path, reason, fact.line, key=proposal.key, proposals=[proposal])


def _question(store: Store, path: str, digest: str, in_file: FileCommitments, review: Record) -> Proposal:
    from finchmem.remember.drafts import about

    reason, key = f"left to you on {review.day}: {review.text}", fingerprint("question", path, review.day, review.text)
    if not review.settles and (fact := store.cache.fact_at(path)):
        question = about(fact, "ASK", "none", reason)
        return replace(question, choices={"keep": "none", "retire": "retire"}, key=key, maker="sweep")
    commitment = next((commitment for commitment in in_file.commitments if commitment.key in review.settles), None)
    place = f"{path}:{commitment.line}" if commitment else path
    reason += f"; answer with `finchmem stamp {place}`"
    text = commitment.text if commitment else review.text
    return Proposal("ASK", place, text, "todo", reason, path=path, hashes={path: digest}, key=key, maker="sweep")
