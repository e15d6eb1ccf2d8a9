"""`remember "TEXT"`: the user's own statement, saved at once."""

import os
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from finchmem.clock import day_of
from finchmem.errors import SecretError, UsageError
from finchmem.remember.drafts import as_new
from finchmem.remember.lookup import fact_named
from finchmem.remember.outcome import Outcome
from finchmem.remember.proposing import Proposer
from finchmem.store import applier
from finchmem.store.bookkeeping import rejections
from finchmem.store.inbox import Inbox
from finchmem.store.memory import LESSON_FIELDS, TYPES
from finchmem.store.naming import slug
from finchmem.store.proposal import Proposal
from finchmem.store.store import Store
from finchmem.text.invisible import without_invisible
from finchmem.text.plain import digest, fingerprint, one_line, printable
from finchmem.text.secret_forms import RANDOM_STRING
from finchmem.text.secrets import open_secrets, redact

MAX_CHARACTERS = 20_000


def checked(text: str, cleared: Container[str] = ()) -> str:
    """A user's text, fit to store: not empty, not huge, no secret, and no control characters.

    `cleared` are the store's rejections, among which is what the user called no secret.
    """
    text = without_invisible(printable(text)).strip()
    if not text:
        raise UsageError("There is nothing to remember: the text is empty. Give a statement in quotes.")
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"One memory holds at most {MAX_CHARACTERS:,} characters. Use --from for a longer text.")
    if secrets := open_secrets(text, cleared):
        advice = "Say where it is kept instead."
        if all(secret.rule == RANDOM_STRING.name for secret in secrets):
            advice += ' If it is a public id, write the word "id" before it.'
        raise SecretError(f"Secrets are never stored: {redact(text)[:200]!r}. {advice}")
    return text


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
    from finchmem.capture.rules.stated import stated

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


def pair_key(one: str, other: str) -> str:
    """One fingerprint for a question about two stored statements, whoever asks it."""
    return fingerprint("pair", *sorted([fingerprint(one), fingerprint(other)]))


def _is_only_a_path(text: str) -> bool:
    if "\n" in text or len(text) > 1000:
        return False
    like_a_path = text.isascii() and " " not in text and "://" not in text
    named_as_one = text.startswith(("/", "./", "../", "~/")) or text.endswith((".jsonl", ".json", ".md", ".txt"))
    return text == "-" or os.path.isfile(os.path.expanduser(text)) or (like_a_path and named_as_one)


def checked_fields(
    given: Mapping[str, Any] | None, cleared: Container[str] = (), *, new: bool = False
) -> dict[str, Any]:
    """The fields that have a value, fit to store. A lesson's field makes a `new` fact a lesson."""
    fields = {key: value for key, value in sorted((given or {}).items()) if value not in (None, ())}
    if fields.get("type", TYPES[0]) not in TYPES:
        raise UsageError(f"{fields['type']!r} is not a type. Use one of {', '.join(TYPES)}.")
    if "last_verified" in fields and not day_of(fields["last_verified"]):
        raise UsageError(f"--last-verified is {fields['last_verified']!r}. Write it as 2026-12-01.", "bad_date")
    for key, value in fields.items():
        if isinstance(value, str):
            fields[key] = checked(value, cleared) if key == "text" else one_line(checked(value, cleared))
        elif isinstance(value, tuple | list):
            fields[key] = list(dict.fromkeys(one_line(checked(item, cleared)) for item in value if item.strip()))
    if "name" in fields and not any(map(str.isalnum, fields["name"])):
        raise UsageError("A name needs a letter or a digit. Give another.")
    if new and fields.keys() & set(LESSON_FIELDS):
        fields.setdefault("type", "lesson")
    return fields
