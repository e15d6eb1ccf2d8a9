"""The action that makes an exported fact again, with nothing added and nothing lost."""

from datetime import date

from finchmem.store import listing, records
from finchmem.store.actions.adding import as_frontmatter
from finchmem.store.actions.retiring import free_path
from finchmem.store.changes import Changes
from finchmem.store.convention import convention_of, free_name
from finchmem.store.facts import describe, read_fact, render_fact, stem_of
from finchmem.store.proposal import Proposal


def copy(changes: Changes, proposal: Proposal) -> None:
    """Details: `title` (its name, unslugged), `body`, `status`, `records`, `reviewed`, `keys`, `about_user`."""
    store, details = changes.store, proposal.details
    convention, status = convention_of(changes), details["status"]
    name, path = free_name(changes, details["name"], proposal.type, convention)
    noted = [records.Record(*fields) for fields in details["records"]]
    given = dict(proposal.meta)
    if store.cache.named(str(given.get("id"))):
        del given["id"]
    meta = {
        "name": details["title"] if details["title"] and not store.cache.named(details["title"]) else name,
        "description": given.pop("description", None) or describe(proposal.text),
        **convention.type_keys(proposal.type),
        "id": given.pop("id", None),
        "space": proposal.space,
        "status": status if status == "disputed" and all(record.kind != "Disputed" for record in noted) else None,
    }
    text = render_fact(convention.arrange(as_frontmatter(meta | given)), details["body"])
    for record in noted:
        text = records.add_record(text, record)
    if details["reviewed"]:
        text = records.set_stamp(text, date.fromisoformat(details["reviewed"]))
    if status == "retired":
        path = free_path(changes, store.layout.archive_dir + stem_of(path))
    changes.write(path, text.replace("\n", convention.newline))
    if status != "retired":
        about_user, keys = details.get("about_user", False), tuple(details["keys"])
        listing.list_fact(changes, read_fact(path, text), about_user=about_user, keys=keys)
    proposal.name, proposal.path = str(meta["name"]), path
