"""`recall` and `context`: what an agent is told. The prompt hook runs this, so the rest is imported late."""

from collections.abc import Callable

from finchmem.operations.place import Place
from finchmem.recall import retrieval
from finchmem.recall.capsule import Capsule
from finchmem.store.memory import Memory
from finchmem.store.team import team_problems

DEFAULT_BUDGET = retrieval.DEFAULT_BUDGET


def recall(
    place: Place,
    query: str,
    *,
    space: str | None = None,
    all_spaces: bool = False,
    limit: int = 5,
    strict: bool = False,
    budget: int = DEFAULT_BUDGET,
    exclude: Callable[[Memory], bool] | None = None,
    download: bool = True,
) -> Capsule:
    """The best memories for a query, from one project and general memory."""
    with place.with_team(space) as both:
        here = both.project_to_read(space)
        capsule = retrieval.recall(
            both.store,
            query,
            spaces=None if all_spaces else [here.name, *filter(None, [here.inner])],
            limit=limit,
            strict=strict,
            budget=budget,
            exclude=exclude,
            checkout=here.checkout,
            download=download,
        )
        # A hook tells of them itself, once in a session.
        return capsule if exclude else capsule._replace(warnings=[*capsule.warnings, *team_problems(both.store)])


def context(
    place: Place, *, space: str | None = None, exclude: Callable[[Memory], bool] | None = None, **budgets: int
) -> Capsule:
    """The capsule that opens a session. `budgets` are `budget_tokens` and `budget_characters`."""
    from finchmem.operations.notices import notices
    from finchmem.recall.context import context as capsule_for

    waiting = notices(place.store)
    with place.with_team(space) as both:
        here, waiting = both.project_to_read(space), [*waiting, *team_problems(both.store)]
        capsule = capsule_for(
            both.store,
            space=here.name,
            notices=waiting,
            invites=True,
            served=True,
            exclude=exclude,
            checkout=here.checkout,
            **budgets,
        )
    return capsule._replace(notices=waiting)  # the inbox can fill before there is a store
