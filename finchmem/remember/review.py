"""Settling the inbox: accepting, rejecting, rewording and answering proposals by number."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from finchmem.compare.neighbours import Shortlist, nearest
from finchmem.errors import ChangedError, UsageError
from finchmem.remember.drafts import as_new, joined
from finchmem.remember.lookup import fact_named
from finchmem.remember.outcome import Outcome
from finchmem.remember.proposing import Proposer
from finchmem.remember.user_input import checked
from finchmem.store.bookkeeping import rejections
from finchmem.store.formats.naming import name_for
from finchmem.store.inbox import Inbox
from finchmem.store.proposal import Proposal
from finchmem.store.spaces import Space
from finchmem.store.store import Store
from finchmem.store.writing import applier
from finchmem.text.dates import find_dates, write_out_dates
from finchmem.text.plain import fingerprint

_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")
_STILL_NEW, _MOST_KEPT = "inbox-still-new", 5000
_FROM_A_STATEMENT = ("add", "log", "revise", "supersede")


def offer(store: Store, proposals: Sequence[Proposal], *, shown: bool, accept_safe: bool = False) -> Outcome:
    """Put proposals in the inbox, and accept those that `--yes` or the user's `auto_approve` covers."""
    if all(proposal.op == "SKIP" for proposal in proposals):
        return Outcome(list(proposals))
    with store.lock():
        inbox = Inbox(store)
        if shown:
            inbox.restart_numbers()
        proposals = inbox.add(proposals)
        if shown:
            inbox.show(proposals)
        inbox.save()
        taken = _compatible([p for p in proposals if _needs_no_review(p, accept_safe, store.config.auto_approve)])
        written = {proposal.n: proposal for proposal in applier.apply(store, taken)}
    return Outcome([written.get(proposal.n, proposal) for proposal in proposals], _numbers(taken))


def numbered(proposals: Sequence[Proposal]) -> Outcome:
    """A dry run's list: numbered for reading, and recorded nowhere."""
    numbers = itertools.count(1)
    return Outcome([p if p.op == "SKIP" else replace(p, n=next(numbers)) for p in proposals])


def show_inbox(store: Store, choose: Callable[[list[Proposal]], list[Proposal]], *, shown: bool = True) -> Outcome:
    """What `choose` picks of the inbox, brought up to date with the store. If `shown`, it is what `all` means."""
    with store.lock():
        inbox = Inbox(store)
        warnings = _refresh(store, inbox)
        chosen = choose(inbox.proposals)
        if shown:
            inbox.show(chosen)
        inbox.save()
    return Outcome(chosen, warnings=warnings)


def settle(
    store: Store,
    accept: str = "",
    reject: str = "",
    answers: Mapping[int, str] | None = None,
    edits: Mapping[int, str] | None = None,
    on_screen: Sequence[Proposal] | None = None,
    merges: Mapping[int, str] | None = None,
) -> Outcome:
    """Settle proposals in one transaction. `accept` and `reject` are like `1,3-5` or `all`.

    A prompt gives the proposals `on_screen`, since another command may have shown another list meanwhile.
    """
    with store.lock():
        inbox = Inbox(store)
        if on_screen is not None:
            seen = {(proposal.n, proposal.key) for proposal in on_screen}
            inbox.proposals = [proposal for proposal in inbox.proposals if (proposal.n, proposal.key) in seen]
            inbox.show(on_screen)
        chosen = {number: _answered(store, inbox.get(number), answer) for number, answer in (answers or {}).items()}
        chosen |= {number: _merged(store, inbox.get(number), name) for number, name in (merges or {}).items()}
        chosen |= {n: _reworded(store, chosen.get(n) or inbox.get(n), text) for n, text in (edits or {}).items()}
        to_accept, to_reject = _named(inbox, accept), _named(inbox, reject)
        chosen = {number: inbox.get(number) for number in to_accept} | chosen
        if both := chosen.keys() & to_reject:
            raise UsageError(f"Proposal {min(both)} is both accepted and rejected. Name it once.")
        rest = [p for p in inbox.proposals if p.n in inbox.shown and p.n not in chosen and p.n not in to_reject]
        accepted = list(chosen.values())
        _check_named(store, [inbox.get(number) for number in to_accept], accepted)
        if _is_all(accept):
            late = _numbers(_overtaken(store, rest))
            accepted = _compatible([p for p in rest if p.safe and p.n not in late], accepted)
        taken = set(_numbers(accepted))
        rejected = [inbox.get(number) for number in to_reject] + [
            p for p in rest if _is_all(reject) and p.n not in taken
        ]
        accepted = applier.apply(store, accepted, rejected)
        return Outcome([*accepted, *rejected, *Inbox(store).proposals], _numbers(accepted), _numbers(rejected))


def reclassify(store: Store, selection: str, *, space: Space | None = None, type: str | None = None) -> Outcome:
    """Give waiting proposals another project or type. They go on waiting, and are returned as they are now."""
    with store.lock():
        inbox, outcome = Inbox(store), Outcome()
        for number in inbox.shown if _is_all(selection) else _named(inbox, selection):
            was = inbox.get(number)
            now = _reclassified(store, was, space, type)
            if now.op == "SKIP":
                inbox.remove([was])
                outcome.warnings.append(f"Proposal {number} was withdrawn: it is {now.reason}.")
            elif (now.op, now.path) == (was.op, was.path):
                inbox.proposals[inbox.proposals.index(was)] = now
                outcome.proposals.append(now)
            else:  # a yes to the old number must not accept another kind of change
                outcome.proposals += inbox.add([now])
                outcome.warnings.append(f"Proposal {number} is now {outcome.proposals[-1].n}, as {now.op}.")
        inbox.save()
    return outcome


def _reclassified(store: Store, proposal: Proposal, space: Space | None, type: str | None) -> Proposal:
    _check_is_statement(proposal, "project or type")
    if type:
        keys = {**proposal.statement.frontmatter, "type": type} if proposal.path else proposal.statement.frontmatter
        proposal = replace(proposal.with_statement(type=type, typed=True, frontmatter=keys), type=type)
    if not space or space.name == proposal.space:
        return proposal
    about_user = proposal.statement.about_user and not space.name
    draft = as_new(proposal.with_statement(project_keys=space.keys, about_user=about_user))
    reason = f"you moved it to {space.name or 'general memory'}"
    return _related_anew(store, replace(draft, op="ASK" if draft.question else "ADD", space=space.name, reason=reason))


def _merged(store: Store, proposal: Proposal, name: str) -> Proposal:
    """A statement joined to a stored fact, both wordings whole. With no name, the fact nearest to it."""
    _check_is_statement(proposal, "wording to merge")
    if not (name := name or proposal.target or next((near.name for near in proposal.similar), "")):
        raise UsageError(f"No fact is like proposal {proposal.n}. Name the one to merge it into.")
    fact, new = fact_named(store, name), as_new(proposal)
    return replace(
        new.with_statement(frontmatter={}),
        op="MERGE",
        action="revise",
        name=fact.name,
        target=fact.name,
        text=joined(fact.text, new.text),
        old=fact.text,
        type=fact.type,
        space=fact.space,
        path=fact.path,
        hashes={fact.path: fact.digest},
        question=None,
    )


def _check_is_statement(proposal: Proposal, wanted: str) -> None:
    if proposal.action not in _FROM_A_STATEMENT or proposal.maker not in ("remember", "import"):
        raise UsageError(f"Proposal {proposal.n} is about what is stored, and has no {wanted}. Use `finchmem edit`.")


def _needs_no_review(proposal: Proposal, accept_safe: bool, auto_approve: bool) -> bool:
    if not proposal.safe or proposal.source == "assistant" or (proposal.by_model and not proposal.own_words):
        return False
    own_words = proposal.source == "user" and proposal.maker == "remember" and proposal.own_words
    return accept_safe or (auto_approve and proposal.op == "ADD" and own_words)


def _check_named(store: Store, as_proposed: list[Proposal], accepted: list[Proposal]) -> None:
    if late := next(iter(_overtaken(store, as_proposed)), None):
        raise ChangedError(f"A fact like proposal {late.n} was saved since. Run `finchmem review` to compare them.")
    passages = [(proposal.path, proposal.old) for proposal in accepted if proposal.old and proposal.hashes]
    if len(set(passages)) < len(passages):
        raise UsageError("Two of these proposals change the same words. Accept one, then run `finchmem review`.")


def _overtaken(store: Store, proposals: Sequence[Proposal]) -> list[Proposal]:
    """The statements that were new when they were proposed, and now bear on a stored fact.

    Comparing is slow and an inbox is long, so each is compared again only once its nearest memories have changed.
    """
    if not (statements := list(filter(_is_new_statement, proposals))):
        return []
    known, late = store.cache.kept(_STILL_NEW), []
    still_new = dict(list(known.items())[-_MOST_KEPT:])
    for proposal in statements:
        near = sorted(f"{m.space} {m.status} {m.text}" for m in nearest(store, proposal.text, [proposal.space]))
        sign = fingerprint(proposal.text, str(proposal.space), proposal.type, *near)
        # A lesson is compared with every project's, which the sign does not cover.
        if (known.get(proposal.key) == sign and proposal.type != "lesson") or _related_anew(
            store, proposal
        ).op == "ADD":
            still_new[proposal.key] = sign
        else:
            late.append(proposal)
    if still_new != known:
        store.cache.keep(_STILL_NEW, still_new)
    return late


def _is_new_statement(proposal: Proposal) -> bool:
    return (proposal.op, proposal.action, proposal.maker) == ("ADD", "add", "remember")


def _compatible(proposals: list[Proposal], first: Sequence[Proposal] = ()) -> list[Proposal]:
    """Of several changes to one fact, or new facts that contradict each other, only the first is safe."""
    kept, touched, shortlist = list[Proposal](), set[str](), Shortlist()
    for place, proposal in enumerate([*first, *proposals]):
        rivals = (kept[number] for number in shortlist.nearest(proposal.text))
        if place < len(first) or not (touched & proposal.hashes.keys() or _contradicts(proposal, rivals)):
            if _is_new_statement(proposal):
                shortlist.add(len(kept), proposal.text)
            kept.append(proposal)
            touched |= proposal.hashes.keys()
    return kept


def _contradicts(proposal: Proposal, rivals: Iterable[Proposal]) -> bool:
    if not _is_new_statement(proposal):
        return False
    from finchmem.compare.compare import relate

    return any(
        other.space == proposal.space and relate(other.text, proposal.text).kind == "conflicts" for other in rivals
    )


def _refresh(store: Store, inbox: Inbox) -> list[str]:
    """Drop what another machine rejected, and compare again what was proposed against a store that has changed."""
    rejected = rejections(store)
    inbox.remove([proposal for proposal in inbox.proposals if proposal.key in rejected])
    late = _numbers(_overtaken(store, inbox.proposals))
    stale = [proposal for proposal in inbox.proposals if proposal.n in late or applier.changed_file(store, proposal)]
    inbox.remove(stale)
    statements = [p for p in stale if p.maker in ("remember", "import") and p.action in _FROM_A_STATEMENT]
    again = inbox.add([_related_anew(store, replace(as_new(p), reason="compared again")) for p in statements])
    now = {proposal.key: f" It is now {proposal.n}, as {proposal.op}." for proposal in again if proposal.op != "SKIP"}
    return [f"Proposal {p.n} ({p.name}) was withdrawn, since the store changed.{now.get(p.key, '')}" for p in stale]


def _related_anew(store: Store, draft: Proposal) -> Proposal:
    return Proposer(store, Space(draft.space), stated=True).relate(draft)


def _answered(store: Store, proposal: Proposal, answer: str) -> Proposal:
    if action := proposal.choices.get(answer.strip().lower()):
        return as_new(proposal) if action == "add" else replace(proposal, action=action)
    if proposal.question == "date":
        days = find_dates(write_out_dates(f"by {answer}", store.today), store.today)
        if not days or days[-1].other:
            raise UsageError(f"{answer!r} is not one clear date. Write it as 2027-01-15.", "bad_date")
        return _reworded(store, proposal, f"{proposal.text.rstrip('.。')} (due {days[-1].day}).")
    if proposal.question:
        return _reworded(store, proposal, answer)
    expected = f"Answer {' or '.join(proposal.choices)}" if proposal.choices else "Accept or reject it"
    raise UsageError(f"{answer!r} is no answer to proposal {proposal.n}. {expected}.")


def _reworded(store: Store, proposal: Proposal, text: str) -> Proposal:
    if proposal.action not in (*_FROM_A_STATEMENT, "fold"):
        raise UsageError(f"Proposal {proposal.n} has no wording to edit. Accept or reject it.")
    text = write_out_dates(checked(text, rejections(store)), store.today)
    proposal = proposal.with_statement(name=name_for(text), said=text)
    name = proposal.statement.name if proposal.action in ("add", "log") else proposal.name
    op = "ADD" if proposal.action in ("add", "log") else proposal.op
    return replace(proposal, op=op, name=name, text=text, own_words=True, question=None)


def _is_all(selection: str) -> bool:
    return selection.strip().lower() == "all"


def _named(inbox: Inbox, selection: str) -> list[int]:
    """Each must be waiting."""
    return _numbers([inbox.get(number) for number in numbers_in(selection, _numbers(inbox.proposals))])


def numbers_in(selection: str, waiting: Sequence[int]) -> list[int]:
    """The numbers in a selection such as `1,3-5`, in which a range may have gaps. None for `all`."""
    numbers: list[int] = []
    for part in [] if _is_all(selection) else selection.replace(",", " ").split():
        match = _RANGE.fullmatch(part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise UsageError(f"{part!r} is not a proposal's number. Write numbers like 1,3-5, or all.")
        first, last = int(match[1]), int(match[2] or match[1])
        numbers += [n for n in waiting if first <= n <= last] or [first]
    return list(dict.fromkeys(numbers))


def _numbers(proposals: Sequence[Proposal]) -> list[int]:
    return [proposal.n for proposal in proposals if proposal.n is not None]
