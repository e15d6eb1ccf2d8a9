"""`remember "TEXT"`: the user's own statement, saved at once."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from finchmem.errors import UsageError
from finchmem.remember.drafts import as_new, pair_key
from finchmem.remember.lookup import fact_named
from finchmem.remember.outcome import Outcome
from finchmem.remember.proposing import Proposer
from finchmem.remember.user_input import checked
from finchmem.store.bookkeeping import rejections
from finchmem.store.formats.naming import slug
from finchmem.store.inbox import Inbox
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.store.writing import applier
from finchmem.text.plain import digest, fingerprint


def propose_statement(
    proposer: Proposer,
    text: str,
    *,
    fields: Mapping[str, Any] | None = None,
    today: bool = False,
    replaces: str | None = None,
    new: bool = False,
) -> Proposal:
    """How a statement relates to the store. `fields` may hold `type`, `name`, `why` and frontmatter."""
    draft = draft_statement(proposer, text, fields or {}, today=today)
    if replaces:
        return proposer.replacement(draft, fact_named(proposer.store, replaces))
    related = proposer.relate(draft)
    is_identical = related.op == "SKIP" and fingerprint(related.old) == related.key and related.path
    return as_new(related) if new and not is_identical else related


def draft_statement(proposer: Proposer, text: str, fields: Mapping[str, Any], *, today: bool = False) -> Proposal:
    """The statement as a new memory, whatever the store holds."""
    from finchmem.capture.rules.build import stated

    cleared = rejections(proposer.store)
    text, given = checked(text, cleared), dict(fields)
    if _is_only_a_path(text):
        raise UsageError(f"{text} looks like a file, not a statement. To read it, use `finchmem remember --from PATH`.")
    candidate = stated(text, today=proposer.store.today, cleared=cleared)
    name = given.pop("name", None)
    candidate.type = given.pop("type", candidate.type)
    candidate.why = given.pop("why", "")
    candidate.fields, candidate.question = given, None
    if today:
        candidate.scope = "session"
    draft = proposer.draft(candidate).with_statement(typed="type" in fields)
    if name:
        name = slug(checked(name))
        draft = replace(draft.with_statement(name=name), name=name)
    return draft


def save_statement(store: Store, proposal: Proposal, *, decided: bool = False) -> Outcome:
    """Save it. A change that the user has not `decided` on goes beside the old fact, and its question waits."""
    if proposal.op == "SKIP":
        return Outcome([proposal])
    with store.lock():
        settles_it = decided or proposal.op == "ADD" or proposal.action == "amend"
        (saved,) = applier.apply(store, [proposal if settles_it else as_new(proposal)])
        inbox = Inbox(store)
        inbox.restart_numbers()
        can_ask = not settles_it and (proposal.op != "ASK" or "replace" in proposal.choices)
        questions = [_question_about(store, proposal, saved)] if can_ask else []
        if questions:
            questions = inbox.add(questions)
            inbox.show(questions)
            inbox.save()
        number = inbox.next_number  # it never waited, so it only needs a number that nothing else has
        return Outcome([*questions, replace(saved, n=number)], [number])


def _question_about(store: Store, change: Proposal, saved: Proposal) -> Proposal:
    path = saved.path or ""
    action = "retire" if "supersede" in (change.action, change.choices.get("replace")) else "fold"
    return replace(
        change,
        name=change.target or change.name,
        reason=f"saved beside it as {saved.name}; {change.reason}",
        action="none" if change.op == "ASK" and not change.conflict else action,
        choices={"replace": action, "both": "none"},
        other=saved.path,
        hashes={**change.hashes, path: digest(store.read_bytes(path) or b"")},
        key=pair_key(change.old, saved.text),
    )


def _is_only_a_path(text: str) -> bool:
    if "\n" in text or len(text) > 1000:
        return False
    like_a_path = text.isascii() and " " not in text and "://" not in text
    named_as_one = text.startswith(("/", "./", "../", "~/")) or text.endswith((".jsonl", ".json", ".md", ".txt"))
    return text == "-" or os.path.isfile(os.path.expanduser(text)) or (like_a_path and named_as_one)
