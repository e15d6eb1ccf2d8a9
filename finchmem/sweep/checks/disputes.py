"""Facts that two machines changed in different ways, which a sync left to the user."""

from finchmem.store.store import Store
from finchmem.sweep.finding import Finding


def check(store: Store) -> list[Finding]:
    if not store.cache.disputed_facts():
        return []
    from finchmem.sync.disputes import dispute_proposals

    return [Finding("conflict", p.path or "", p.reason, key=p.key, proposals=[p]) for p in dispute_proposals(store)]
