"""Actions that add a memory: a new fact, a daily entry, or an exported fact with nothing added and nothing lost."""

from dataclasses import replace
from datetime import date
from typing import Any

from finchmem.clock import day_of
from finchmem.store import listing
from finchmem.store.convention import convention_of, free_name, free_path, new_id
from finchmem.store.formats import pages, records
from finchmem.store.formats.facts import describe, read_fact, render_fact, stem_of
from finchmem.store.formats.notes import log_line
from finchmem.store.payloads import Copy
from finchmem.store.proposal import Proposal, payload_of
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import one_line

_DATE_KEYS = ("created", "updated", "last_verified")


def add(changes: Changes, proposal: Proposal) -> Proposal:
    store, statement = changes.store, proposal.statement
    proposal = replace(proposal, space=listing.space_now(changes, proposal.space, statement.project_keys))
    twins = (memory for memory in store.cache.worded(proposal.text) if memory.kind == "fact")
    if twin := next((fact for fact in twins if fact.status == "active" and fact.space == proposal.space), None):
        return replace(proposal, name=twin.name, path=twin.path)  # it was saved while this proposal waited
    convention = convention_of(changes)
    name, path = free_name(changes, proposal.name, proposal.type, convention)
    given = dict(proposal.meta)
    given_id = given.pop("id", None)
    meta: dict[str, Any] = {
        "name": name,
        "description": given.pop("description", None) or describe(proposal.text),
        **convention.type_keys(proposal.type),
        "id": given_id
        if given_id and not store.cache.named(given_id)
        else new_id(store, proposal.text, proposal.space),
        "space": proposal.space,
        "created": given.pop("created", store.today),
        "source": proposal.source,
        "origin": given.pop("origin", None),
        "quote": one_line(proposal.quote),
    }
    meta = as_frontmatter(meta | {key: value for key, value in given.items() if key not in meta})
    body = "\n\n".join(filter(None, [proposal.text, statement.rest]))
    text = render_fact(convention.arrange(meta), body, statement.why, statement.related)
    changes.write(path, text.replace("\n", convention.newline))
    listing.list_fact(changes, read_fact(path, text), about_user=statement.about_user, keys=statement.project_keys)
    return replace(proposal, name=name, path=path)


def log(changes: Changes, proposal: Proposal) -> Proposal:
    keys = proposal.statement.project_keys
    proposal = replace(proposal, space=listing.space_now(changes, proposal.space, keys))
    if proposal.space and keys and not changes.store.layout.flat:
        listing.space_page(changes, proposal.space, keys)  # or a namesake would be served the entry
    day = changes.store.today.isoformat()
    path = changes.store.layout.log_page(day)
    text = changes.read(path) or f"# {day}\n"
    changes.write(path, pages.add_line(text, log_line(proposal.text, proposal.space), None))
    return replace(proposal, path=path)


def as_frontmatter(meta: dict[str, Any]) -> dict[str, Any]:
    """Without empty values, and with days as dates, which YAML writes unquoted."""
    kept = {key: value for key, value in meta.items() if value not in (None, "", [])}
    return kept | {key: day_of(kept[key]) or kept[key] for key in _DATE_KEYS if key in kept}


def copy(changes: Changes, proposal: Proposal) -> Proposal:
    store, fact = changes.store, payload_of(proposal, Copy)
    convention, status = convention_of(changes), fact.status
    name, path = free_name(changes, fact.name, proposal.type, convention)
    noted = [records.Record(*fields) for fields in fact.records]
    given = dict(proposal.meta)
    if store.cache.named(str(given.get("id"))):
        del given["id"]
    meta = {
        "name": fact.title if fact.title and not store.cache.named(fact.title) else name,
        "description": given.pop("description", None) or describe(proposal.text),
        **convention.type_keys(proposal.type),
        "id": given.pop("id", None),
        "space": proposal.space,
        "status": status if status == "disputed" and all(record.kind != "Disputed" for record in noted) else None,
    }
    text = render_fact(convention.arrange(as_frontmatter(meta | given)), fact.body)
    for record in noted:
        text = records.add_record(text, record)
    if fact.reviewed:
        text = records.set_stamp(text, date.fromisoformat(fact.reviewed))
    if status == "retired":
        path = free_path(changes, store.layout.archive_dir + stem_of(path))
    changes.write(path, text.replace("\n", convention.newline))
    if status != "retired":
        listing.list_fact(changes, read_fact(path, text), about_user=fact.about_user, keys=fact.project_keys)
    return replace(proposal, name=str(meta["name"]), path=path)
