"""Recording reviews: which commitment a verdict is about, and the proposals that write it down."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from finchmem.commitments.commitment import Commitment
from finchmem.errors import NotFoundError, SecretError, UsageError
from finchmem.store.formats.frontmatter import parse
from finchmem.store.inbox import Inbox
from finchmem.store.memory import Memory
from finchmem.store.payloads import Stamp
from finchmem.store.proposal import Proposal, payload_of
from finchmem.store.store import Store
from finchmem.store.writing import applier
from finchmem.sweep.checks import verdicts
from finchmem.sweep.checks.overdue import finding_for, same_day, unsettled_commitments
from finchmem.sweep.file_commitments import VERDICTS, FileCommitments, commitments_by_file, line_key, prose_of
from finchmem.sweep.last_sweep import SavedFindings
from finchmem.sweep.settled import ABOUT_THE_CODE, Settled, ignore_key
from finchmem.sweep.written import History, stated_day
from finchmem.text.markdown import marks_end
from finchmem.text.plain import lazy_pattern, lines_of, one_line, printable, shorten
from finchmem.text.secrets import has_secret, redact

MAX_NOTE = 2000
SETTLED_BY_REVIEW = (*ABOUT_THE_CODE, "stale")
_WITH_LINE = lazy_pattern(r"(.+):(\d{1,9})")


class Subject(NamedTuple):
    """What a review is about: a commitment, a line, or a whole fact."""

    path: str
    digest: str
    line: int | None = None
    commitment: Commitment | None = None
    fact: Memory | None = None
    whole: bool = False


class Review(NamedTuple):
    subject: Subject
    verdict: str
    note: str
    until: date | None = None
    retire: bool = False
    also: tuple[Commitment, ...] = ()  # others of the same file, which its one record settles too


def subject_named(store: Store, target: str) -> Subject:
    """The subject of `NAME` or `PATH`, either with an optional `:LINE`."""
    located = _WITH_LINE.fullmatch(target)
    if located and not store.cache.named(target):
        return _at_its_fact(store, subject_at(store, _path_of(store, located[1]), int(located[2])))
    return subject_at(store, _path_of(store, target))


def _at_its_fact(store: Store, subject: Subject) -> Subject:
    """A line that repeats the commitment of the fact it links is reported at that fact, so it is settled there."""
    commitment = subject.commitment
    if subject.fact or not commitment or not commitment.link or not store.cache.fact_at(commitment.link):
        return subject
    own = next((own for own in _commitments_in(store, commitment.link).commitments if same_day(own, commitment)), None)
    return subject_at(store, own.path, own.line, own.key) if own else subject


def subject_at(store: Store, path: str, line: int | None = None, key: str | None = None) -> Subject:
    """`key` is a finding's, and picks among the commitments of one line."""
    files, fact = store.cache.files_at([path]), store.cache.fact_at(path)
    if not files:
        raise NotFoundError(f"{path} is gone. Run `finchmem sweep` again.")
    in_file, unsettled = _commitments_in(store, path), unsettled_commitments(store, path)
    if key:
        commitment = next((commitment for commitment in in_file.commitments if commitment.key == key), None)
    elif line is None:
        commitment = _only_one(store, path, unsettled) if unsettled else next(iter(in_file.commitments[-1:]), None)
    else:
        commitment = _on_line(store, path, line, in_file, unsettled)
    is_all_it_says = fact is not None and (line is None or "\n" not in fact.text)
    whole = not set(unsettled) - {commitment} and is_all_it_says
    return Subject(path, files[0].digest, commitment.line if commitment else line, commitment, fact, whole)


def reviews_before(store: Store, day: date, verdict: str, note: str, within: str = "") -> list[Review]:
    """One review for each file that has open commitments due before the day. `within` is a file or a folder."""
    due = [one for one in unsettled_commitments(store) if one.due and one.due < str(min(day, store.today))]
    ignored = Settled(store)
    by_file: dict[str, list[Commitment]] = {}
    for commitment in sorted(due, key=lambda commitment: commitment.due or ""):
        is_meant = within in ("", ".") or f"{commitment.path}/".startswith(f"{within}/")
        if is_meant and any(ignored.still_open([finding_for(commitment, store.today)])):
            by_file.setdefault(commitment.path, []).append(commitment)
    return [
        Review(subject_at(store, path, first.line, first.key), verdict, note, also=tuple(others))
        for path, (first, *others) in by_file.items()
    ]


def file_or_folder(store: Store, name: str) -> str:
    """The store's own path for a fact's name, a file, or a folder that holds some of its files."""
    for form in (*_inside(store, name), name.rstrip("/")):
        if any(form == "." or path.startswith(f"{form}/") for path in store.cache.roles()):
            return form
    return _path_of(store, name)


def ignore(store: Store, path: str) -> str:
    """Report nothing more of a file or a folder. Returns the id by which that is taken back."""
    from finchmem.remember.rejected import Rejected

    question = Proposal("ASK", path, f"Check {path}.", key=ignore_key(path))
    applier.apply(store, [], [question], summary=shorten(f"ignore {path}", 300))
    return Rejected(question.key, str(store.today), None).id


def checked_note(note: str) -> str:
    note = one_line(printable(note))
    if not note:
        raise UsageError("A stamp needs a note: what did you find? Give it with --note.")
    if len(note) > MAX_NOTE:
        raise UsageError(f"A note holds at most {MAX_NOTE:,} characters. Shorten it.")
    if has_secret(note):
        raise SecretError("The note holds a secret, and secrets are never stored. Say where it is kept instead.")
    return note


def checked_until(store: Store, typed: str) -> date:
    """A new date, in any form that names one day to come."""
    from finchmem.text.dates import find_dates, write_out_dates

    found = find_dates(write_out_dates(f"by {one_line(typed)[:200]}", store.today), store.today, look_back=0)
    if len({mention.day for mention in found}) != 1 or found[0].other:
        raise UsageError(f"{typed[:60]!r} is not one clear date. Write it as 2027-01-15.", "bad_date")
    if found[0].day <= store.today:
        raise UsageError(f"The new date, {found[0].day}, is not in the future. Give a later one.", "bad_date")
    return found[0].day


def record_reviews(store: Store, reviews: Sequence[Review]) -> list[Proposal]:
    """Write the reviews as one transaction. Returns the proposals that they leave in the inbox."""
    from finchmem.remember.drafts import retirement

    with store.lock():
        saved = SavedFindings.load(store)
        stamps = [_stamp(store, review, reviews, saved) for review in reviews]
        retired = {r.subject.path: retirement(r.subject.fact, r.note) for r in reviews if r.retire and r.subject.fact}
        summary = ", ".join(f"{stamp.name} {payload_of(stamp, Stamp).verdict}" for stamp in stamps)
        paths, history = list(dict.fromkeys(review.subject.path for review in reviews)), History(store)
        undated = (
            file for file in store.cache.files_at(paths) if not stated_day(file.path, parse(store.read(file.path)).meta)
        )
        days = {file.path: history.day_of_file(file) for file in undated}
        # Retiring takes lines off the pages, so it comes after everything that goes by a line's number.
        applier.apply(store, [*stamps, *retired.values()], summary=shorten(f"stamp {summary}", 300))
        history.keep_days({file.digest: days[file.path] for file in store.cache.files_at(days)})
        return _renew_inbox(store, paths)


def _renew_inbox(store: Store, paths: list[str]) -> list[Proposal]:
    """What a sweep proposed about these files is out of date, and the verdicts may call for something new."""
    left = verdicts.proposals_for(store, paths)
    inbox = Inbox(store)
    outdated = (p for p in inbox.proposals if p.maker == "sweep" and not p.hashes.keys().isdisjoint(paths))
    inbox.remove([proposal for proposal in outdated if all(proposal.key != new.key for new in left)])
    left = inbox.add(left)
    inbox.save()
    return left


def _stamp(store: Store, review: Review, batch: Sequence[Review], saved: SavedFindings | None) -> Proposal:
    subject, commitment = review.subject, review.subject.commitment
    if review.verdict not in VERDICTS:
        raise UsageError(f"{review.verdict!r} is no verdict. Use one of {', '.join(VERDICTS)}.")
    reviewed = {one for other in batch for one in (other.subject.commitment, *other.also)}
    due = [p for p in unsettled_commitments(store, subject.path) if p.due and p.due <= str(store.today)]
    findings = saved.findings_at(subject.path) if saved else []
    findings = [finding for finding in findings if subject.fact or subject.line in (None, finding.line)]
    line = lines_of(store.read(subject.path))[subject.line - 1 : subject.line] if subject.line else []
    own_key = commitment.key if commitment else line_key("".join(line) or str(subject.line))
    # Recall takes a review that names no finding as a verdict on the whole fact, and one that confirms it against
    # the evidence as reason to serve it again.
    confirmed = [f.key for f in findings if f.kind == "evidence" and review.verdict == "still-true"]
    if not subject.fact:  # the record is all that travels with an instruction file
        confirmed = [finding.key for finding in findings if finding.kind in ABOUT_THE_CODE]
    others = [other.key for other in review.also]
    stamp = Stamp(
        review.verdict,
        settles=() if subject.whole and not (review.until or confirmed) else (own_key, *confirmed, *others),
        closes=reviewed.issuperset(due),
        findings=tuple(finding.key for finding in findings if finding.kind in SETTLED_BY_REVIEW),
    )
    note = checked_note(review.note)
    if review.until:
        stamp = _with_new_date(stamp, store, subject, str(review.until))
        note += f" (now due {review.until}" + (f"; was {commitment.wording})" if commitment and commitment.due else ")")
    elif review.also:
        note += f" (on {len(others) + 1} dates up to {max(other.due or '' for other in review.also)})"
    elif not subject.whole and (words := commitment.text if commitment else _words_of("".join(line))):
        note += f' (on "{shorten(words, 100)}")'
    name = subject.fact.name if subject.fact else subject.path
    hashes = {subject.path: subject.digest}
    return Proposal("UPDATE", name, note, action="stamp", path=subject.path, hashes=hashes, payload=stamp)


def _words_of(line: str) -> str:
    return one_line(redact(line[marks_end(line) :]))


def _with_new_date(stamp: Stamp, store: Store, subject: Subject, until: str) -> Stamp:
    if old := subject.commitment:
        return stamp._replace(until=until, line=old.line, wording=old.wording, place=old.place, due=old.due)
    if line := _line_to_date(store, subject):
        return stamp._replace(until=until, line=line)
    raise UsageError(f"{subject.path} has no date to move. Name a line of its prose, as {subject.path}:LINE.")


def _line_to_date(store: Store, subject: Subject) -> int | None:
    """The line of prose that was named, or else the one that holds a fact's whole statement."""
    number = subject.line or (subject.fact.line if subject.fact and "\n" not in subject.fact.text else 0)
    return number if "".join(prose_of(store.read(subject.path)).split("\n")[number - 1 : number]).strip() else None


def _path_of(store: Store, name: str) -> str:
    from finchmem.remember.lookup import fact_named

    forms = [name, name.replace("\\", "/").removeprefix("./"), *_inside(store, name)]
    files = [file for file in store.cache.files_at(forms) if file.role != "archive"]
    return files[0].path if files else fact_named(store, name).path


def _inside(store: Store, name: str) -> list[str]:
    """The store's own path for a file that is named as the shell would name it."""
    try:
        return [Path(os.path.realpath(os.path.expanduser(name))).relative_to(store.root).as_posix()]
    except (OSError, ValueError):
        return []


def _commitments_in(store: Store, path: str) -> FileCommitments:
    return commitments_by_file(store, store.cache.files_at([path])).get(path) or FileCommitments([], [], None)


def _only_one(store: Store, path: str, unsettled: list[Commitment]) -> Commitment:
    """What has fallen due is what a review is about, whatever else lies ahead."""
    meant = [
        commitment for commitment in unsettled if commitment.due and commitment.due <= str(store.today)
    ] or unsettled
    if len(meant) > 1:
        raise UsageError(f"{path} has {len(meant)} open commitments. Name one: {_listed(meant)}.", "ambiguous")
    return meant[0]


def _on_line(
    store: Store, path: str, line: int, in_file: FileCommitments, unsettled: list[Commitment]
) -> Commitment | None:
    """The earliest open commitment on a line, or else a settled one that is being reviewed again."""
    here = [commitment for commitment in in_file.commitments if commitment.line == line]
    if here:
        return min(here, key=lambda commitment: (commitment not in unsettled, commitment.due or ""))
    saved = SavedFindings.load(store)
    was_found = saved and any(finding.line == line for finding in saved.findings_at(path))
    if not 1 <= line <= len(lines_of(store.read(path))) or (unsettled and not was_found):
        advice = f"Name one of {_listed(unsettled)}" if unsettled else "Check the line's number"
        raise NotFoundError(f"Line {line} of {path} holds no commitment. {advice}.")
    return None


def _listed(commitments: list[Commitment]) -> str:
    named = [f"{commitment.path}:{commitment.line} ({commitment.due or 'no date'})" for commitment in commitments[:10]]
    return ", ".join(named) + (", …" if commitments[10:] else "")
