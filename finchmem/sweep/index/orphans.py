"""Facts that no index page leads to."""

from typing import NamedTuple

from finchmem.store.facts import describe
from finchmem.store.proposal import Proposal
from finchmem.sweep.finding import Finding
from finchmem.sweep.index.survey import Survey
from finchmem.text.plain import digest, fingerprint

# The agent, or a person, opens these without being told to.
_FOUND_ANYWAY = ("readme.md", "claude.md", "claude.local.md", "agents.md", "gemini.md", "license.md")
_MOST_PROPOSED = 200  # more would bury the inbox; the next sweep proposes the next ones


class Stray(NamedTuple):
    path: str
    name: str
    description: str
    type: str
    space: str | None


def unlisted(survey: Survey) -> list[Stray]:
    store = survey.store
    troubled = {row[0] for row in store.cache.query("SELECT path FROM files WHERE problem IS NOT NULL")}
    if any(page.path in troubled and not store.read(page.path) for page in survey.pages):
        return []  # a page of which nothing can be read may list any of them
    folders = tuple(f"{target}/" for page in survey.pages for target in page.targets if not target.endswith(".md"))
    facts_dir = store.layout.facts_dir.lower()
    paths = {
        path
        for path in survey.roles.keys() - survey.linked
        if (lower := path.lower()).startswith(facts_dir) and lower not in _FOUND_ANYWAY
        if survey.roles[path] == "fact" and not path.startswith(folders)
    }
    query = f"SELECT {', '.join(Stray._fields)} FROM memories WHERE kind = 'fact' AND status != 'retired' ORDER BY path"
    return [Stray._make(row) for row in (store.cache.query(query) if paths else ()) if row[0] in paths]


def orphans(strays: list[Stray], moved: set[str | None]) -> list[Finding]:
    """A file among `moved` needs no new line, since its old link is to be repointed."""
    findings = []
    for at, stray in enumerate(strays):
        key = digest(f"orphan\n{stray.path}".encode())
        proposals = [_listing(stray)] if at < _MOST_PROPOSED and stray.path not in moved else []
        text = f"No index page links or names it: {describe(stray.description)}"
        findings.append(Finding("orphan", stray.path, text, key=key, proposals=proposals))
    return findings


def _listing(stray: Stray) -> Proposal:
    return Proposal(
        op="UPDATE",
        name=stray.name,
        text=describe(stray.description),
        type=stray.type,
        reason=f"no index page lists {stray.path}: add its line",
        target=stray.name,
        space=stray.space,
        action="list",
        path=stray.path,
        key=fingerprint("list", stray.path),
        maker="sweep",
    )
