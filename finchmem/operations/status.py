"""`status`: a store's health, as plain data."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Any

from finchmem.errors import InputError
from finchmem.model.consent import step_to_one
from finchmem.model.settings import AGENTS, ModelSettings, find_program
from finchmem.operations.place import Place
from finchmem.remember.team import contradictions
from finchmem.store.inbox import Inbox
from finchmem.store.layout import PAGE_ROLES
from finchmem.store.memory import TEAM_PREFIX, TYPES
from finchmem.store.privacy import why_closed
from finchmem.store.team import broken_team_files, team_problems
from finchmem.store.writing.transaction import recovered_files
from finchmem.sweep.checks.overdue import open_commitments
from finchmem.sweep.last_sweep import last_sweep
from finchmem.sync.state import sync_state
from finchmem.text.plain import lines_of
from finchmem.transcripts.hosts import claude_memory_dir

AGES = {"week": 7, "month": 31, "quarter": 92, "year": 366, "older": 1 << 30}


def status(place: Place) -> dict[str, Any]:
    """The front end adds what it knows of the agents: which are installed, and how their hooks failed."""
    store, here = place.store, place.project()
    every = store.cache.dated_facts()
    facts = [fact for fact in every if fact.status != "retired"]
    by_type, by_age = Counter(fact.type for fact in facts), Counter[str]()
    for written, number in Counter(fact.written for fact in facts).items():
        by_age[_age(written, store.today)] += number
    host_memory = claude_memory_dir(here.checkout or place.folder)
    return {
        "store": str(store.root),
        "exists": store.layout.exists,
        "layout": "flat" if store.layout.flat else "workspace",
        "state": str(store.state),
        "space": here.name,
        "private": why_closed(store, [place.folder]),
        "host_memory": str(host_memory) if host_memory and host_memory.resolve() != store.root else None,
        "facts": {
            "total": len(facts),
            "disputed": sum(fact.status == "disputed" for fact in facts),
            "retired": len(every) - len(facts),
            "by_type": {name: by_type[name] for name in TYPES},
            "by_age": {name: by_age[name] for name in (*AGES, "undated")},
        },
        "budget": {"lines": store.policy.page_lines, "bytes": store.policy.page_bytes},
        "pages": [
            {"path": page.path, "lines": len(lines_of(store.read(page.path))), "bytes": page.size}
            for page in store.cache.files(*PAGE_ROLES)
        ],
        "unreadable": [file.path for file in store.cache.files_with_problems()],
        "recovered": recovered_files(store),
        "commitments": [finding.to_json() for finding in open_commitments(store)],
        "inbox": len(Inbox(store).proposals),
        "last_sweep": last_sweep(store).get("day"),
        "sync": sync_state(store),
        "team": _team(place),
        "model": _model(store.config.model),
    }


def _model(table: Mapping[str, Any]) -> dict[str, str | None]:
    """What reads sessions, or else the step that would get one."""
    try:
        settings = ModelSettings.from_table(table)
    except InputError as error:
        return {"name": None, "advice": error.message}
    if not settings:
        return {"name": None, "advice": step_to_one(table)}
    name = AGENTS.get(settings.agent) or settings.name or settings.command[0]
    is_missing = settings.agent and not find_program(settings.agent)
    return {"name": name, "advice": f"`{settings.agent}` is not on the PATH." if is_missing else None}


def _team(place: Place) -> dict[str, Any] | None:
    with place.with_team() as joined:
        both = joined.store
        if not both.layout.checkout:
            return None
        facts = both.cache.team_facts()
        return {
            "store": str(both.layout.checkout / TEAM_PREFIX),
            "facts": sum(fact.status != "retired" for fact in facts),
            "muted": [fact.name for fact in facts if fact.meta.get("_muted")],
            "contradictions": [{"personal": own.name, "team": theirs.name} for own, theirs in contradictions(both)],
            "unreadable": [{"path": file.path, "problem": file.problem} for file in broken_team_files(both)],
            "warnings": team_problems(both),
        }


def _age(written: date | None, today: date) -> str:
    return next(name for name, days in AGES.items() if (today - written).days <= days) if written else "undated"
