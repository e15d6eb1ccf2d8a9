"""Every check of the index."""

from finchmem.store.store import Store
from finchmem.sweep.finding import Finding
from finchmem.sweep.index.budget import over_budget
from finchmem.sweep.index.dangling import dangling
from finchmem.sweep.index.drift import drift
from finchmem.sweep.index.orphans import orphans, unlisted
from finchmem.sweep.index.survey import Survey
from finchmem.sweep.index.unreadable import unreadable


def check(store: Store) -> list[Finding]:
    survey = Survey(store)
    lost = unlisted(survey)
    broken = dangling(survey, lost)
    moved = {mend.other for finding in broken for mend in finding.proposals}
    return [*unreadable(store), *over_budget(survey), *broken, *orphans(lost, moved), *drift(survey)]
