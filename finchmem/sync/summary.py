"""What changed between two states of a store, in the user's terms."""

from typing import NamedTuple

from finchmem.store.actions.sharing import SHARED
from finchmem.store.formats.facts import stem_of
from finchmem.store.layout import BOOKKEEPING, Layout
from finchmem.store.purging.erasing import facts_in
from finchmem.sync.merge.purges import purged_facts
from finchmem.sync.paths import Files, differing
from finchmem.text.plain import count, printable, shorten
from finchmem.text.secrets import redact

_MOST_LINES = 100
_BOOKKEEPING_NAMES = {"usage": "use counts", "rejected": "rejections", "taken-back": "rejections", "purged": "purges"}


class Change(NamedTuple):
    verb: str  # add, update, forget, share, restore, rename, remove or purge
    name: str
    path: str


def changes_between(layout: Layout, before: Files, after: Files) -> list[Change]:
    """Facts first, then pages and the rest."""
    paths = differing(before, after)
    purged = {fact.path for fact in purged_facts(layout, before, after)}
    archived = {stem_of(path): _why_archived(after.get(path)) for path in paths if layout.role(path) == "archive"}
    moved = {stem_of(path) for path in paths if layout.role(path) != "archive"} & archived.keys()
    renamed = _renamed(layout, before, after)
    changes = []
    for path in (path for path in paths if path not in renamed.values()):
        role, name = layout.role(path), stem_of(path)
        verb = "add" if path not in before else "update" if path in after else "remove"
        if path in purged:
            changes.append(Change("purge", "a memory", ""))  # its name is made of its words
        elif path in renamed:
            changes.append(Change("rename", f"{stem_of(renamed[path])} to {name}", path))
        elif name in moved and verb != "update":
            changes += [] if role == "archive" else [Change(archived[name], name, path)]
        elif role in ("fact", "archive"):
            changes.append(Change(archived[name] if (role, verb) == ("archive", "add") else verb, name, path))
        elif role is None and path.startswith(f"{BOOKKEEPING}/"):
            changes.append(Change("update", _BOOKKEEPING_NAMES.get(path.split("/")[1], path), path))
        else:
            changes.append(Change(verb, path, path))
    return sorted(changes, key=lambda change: bool(change.path) and not _is_fact(layout, change.path))


def _why_archived(data: bytes | None) -> str:
    return "restore" if data is None else "share" if f":** {SHARED} ".encode() in data else "forget"


def _renamed(layout: Layout, before: Files, after: Files) -> dict[str, str]:
    """The old path of each live fact that has a new one, known by its id."""
    gone, new = (
        {path: data for path, data in files.items() if path not in other and layout.role(path) == "fact"}
        for files, other in ((before, after), (after, before))
    )
    were = {fact.key: fact.path for fact in facts_in(layout, gone)} if new else {}
    return {fact.path: were[fact.key] for fact in facts_in(layout, new) if fact.key in were} if were else {}


def headline(layout: Layout, changes: list[Change], width: int) -> str:
    """One line. The pages that follow a fact go unsaid."""
    notable = [change for change in changes if not change.path or _is_fact(layout, change.path)] or changes
    parts = list(dict.fromkeys(f"{change.verb} {change.name}" for change in notable))
    shown = 1
    while shown < len(parts) and len(", ".join(parts[: shown + 1])) < width - 15:
        shown += 1
    more = f" and {len(parts) - shown:,} more" if len(parts) > shown else ""
    return printable(redact(shorten(", ".join(parts[:shown]), width) + more))


def commit_message(layout: Layout, before: Files, after: Files) -> str:
    changes = changes_between(layout, before, after)
    subject = headline(layout, changes, 72) or "update the store"
    lines = [f"{change.verb} {change.path or change.name}" for change in changes[:_MOST_LINES]]
    lines += [f"and {count(len(changes) - _MOST_LINES, 'other file')}"] if len(changes) > _MOST_LINES else []
    return f"{subject[0].upper()}{subject[1:]}\n\n" + printable(redact("\n".join(lines)))


def _is_fact(layout: Layout, path: str) -> bool:
    return layout.role(path) in ("fact", "archive")
