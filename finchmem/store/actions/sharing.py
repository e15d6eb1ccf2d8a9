"""Actions between the user's store and a team's: sharing a fact, and muting one."""

from dataclasses import replace

from finchmem.store import team_files
from finchmem.store.actions.adding import as_frontmatter
from finchmem.store.actions.retiring import archive
from finchmem.store.bookkeeping import add_rejections, take_back_rejections
from finchmem.store.formats import naming
from finchmem.store.formats.facts import describe, render_fact
from finchmem.store.layout import POLICY_FILE
from finchmem.store.memory import TEAM_PREFIX
from finchmem.store.proposal import Proposal
from finchmem.store.team_index import mute_key
from finchmem.store.writing.changes import Changes
from finchmem.text.plain import digest

SHARED = "shared with the team as"  # starts the reason in the archive
# It must be the same on every branch, and in every release, or two first facts would conflict over it.
_MARKER = "# This folder is the team's memory, one fact per file.\nformat = 1\n"


def share(changes: Changes, proposal: Proposal) -> Proposal:
    """Write a team fact, over the one at `path` if there is one. The user's own, at `other`, goes to their archive."""
    statement, name = proposal.statement, naming.slug(proposal.name)
    meta = {"name": name, "description": proposal.meta.get("description") or describe(proposal.text)}
    meta |= {"type": proposal.type} | {key: proposal.meta.get(key) for key in team_files.SHARED_KEYS}
    text = render_fact(as_frontmatter(meta), "\n\n".join(filter(None, [proposal.text, statement.rest])), statement.why)
    team_files.check_size(name, text)
    path = proposal.path or _free_path(changes, name, proposal.text, text)
    if not changes.exists(TEAM_PREFIX + POLICY_FILE):
        changes.write(TEAM_PREFIX + POLICY_FILE, _MARKER)
    changes.write(path, text)
    if proposal.other:
        archive(changes, proposal.other, f"{SHARED} {path}")
    return replace(proposal, name=name, path=path)


def mute(changes: Changes, proposal: Proposal) -> None:
    """The team fact that says `old` is no longer served to this user. The repository stays as it is."""
    add_rejections(changes, [mute_key(proposal.old)])


def unmute(changes: Changes, proposal: Proposal) -> None:
    take_back_rejections(changes, {mute_key(proposal.old)})


def _free_path(changes: Changes, name: str, statement: str, content: str) -> str:
    """Another branch can generate the same name for another fact, so such a file is named for its content too."""
    stem = f"{name}-{digest(content.encode())[:6]}" if naming.is_made_from(name, statement) else name

    def taken(candidate: str) -> bool:
        path = f"{TEAM_PREFIX}{candidate}.md"
        return not team_files.is_for_facts(f"{candidate}.md") or changes.is_pending(path) or changes.exists(path)

    return f"{TEAM_PREFIX}{naming.unique(stem, taken)}.md"
