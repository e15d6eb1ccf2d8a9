"""Facts that no index page leads to."""

from finchmem.store.facts import describe
from finchmem.store.memory import Memory
from finchmem.store.proposal import Proposal
from finchmem.sweep.finding import Finding
from finchmem.sweep.index.survey import Survey
from finchmem.text.plain import fingerprint

# The agent, or a person, opens these without being told to.
_FOUND_ANYWAY = ("readme.md", "claude.md", "claude.local.md", "agents.md", "gemini.md", "license.md")


def unlisted(survey: Survey) -> list[Memory]:
    store = survey.store
    folders = tuple(f"{target}/" for page in survey.pages for target in page.targets if not target.endswith(".md"))
    facts_dir = store.layout.facts_dir.lower()
    paths = {
        path
        for path in survey.roles.keys() - survey.linked
        if survey.roles[path] == "fact" and path.lower().startswith(facts_dir)
        if path.lower() not in _FOUND_ANYWAY and not path.startswith(folders)
    }
    facts = store.cache.facts() if len(paths) > 200 else filter(None, map(store.cache.fact_at, sorted(paths)))
    return [fact for fact in facts if fact.path in paths and fact.status != "retired"]


def orphans(facts: list[Memory]) -> list[Finding]:
    return [_orphan(fact) for fact in facts]


def _orphan(fact: Memory) -> Finding:
    key, summary = fingerprint("orphan", fact.path), describe(fact.description)
    listing = Proposal(
        op="UPDATE",
        name=fact.name,
        text=summary,
        type=fact.type,
        reason=f"no index page lists {fact.path}: add its line",
        target=fact.name,
        space=fact.space,
        action="list",
        path=fact.path,
        key=key,
        maker="sweep",
    )
    return Finding("orphan", fact.path, f"No index page links or names it: {summary}", key=key, proposals=[listing])
