"""The action that makes an exported fact again, with nothing added and nothing lost."""

from dataclasses import replace
from datetime import date

from finchmem.store import listing, records
from finchmem.store.actions.adding import as_frontmatter
from finchmem.store.actions.retiring import free_path
from finchmem.store.changes import Changes
from finchmem.store.convention import convention_of, free_name
from finchmem.store.facts import describe, read_fact, render_fact, stem_of
from finchmem.store.payloads import Copy
from finchmem.store.proposal import Proposal, payload_of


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
