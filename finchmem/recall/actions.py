"""The memories that bear on what an agent is about to do, on an error that it met, or on a sub-agent's work."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from finchmem.checkout import real, repository_root
from finchmem.recall.capsule import Capsule, Hit, Room
from finchmem.store.cache.cues import cues_for, hard_rules, spaces_have_cues
from finchmem.store.memory import Memory
from finchmem.store.state import INBOX
from finchmem.store.store import Store
from finchmem.text import cues
from finchmem.text.cues import Cue
from finchmem.text.shell import Script

MOST_SERVED = 3
_MOST_READ = 40
_MOST_FILES = 200
_MOST_RULES = 100
_WIDTH = 400  # characters of one memory
_ERROR_END = 3000  # characters read at each end of an error
_KEY = "hit"


class Action(NamedTuple):
    """A shell command, or the files of an edit."""

    command: str = ""
    files: Sequence[str] = ()


class Match(NamedTuple):
    memory: Memory
    cue: Cue

    @property
    def reason(self) -> str:
        """Made of the memory's words alone, never of the session's."""
        return "its trigger matches an error" if self.cue.kind == cues.ERROR else f"{self.cue.kind} {self.cue.shown}"

    @property
    def guards(self) -> bool:
        return self.memory.is_on("guard") and self.cue.kind != cues.ERROR


def matching_action(store: Store, action: Action, folder: Path, space: Callable[[], str | None]) -> list[Match]:
    """Best first. `space` is asked only if some project has a cue that may match."""
    script = Script(action.command)
    paths = _placed([*action.files, *script.files][:_MOST_FILES], folder)
    keys = {key for run in script.runs for key in cues.run_keys(run)}.union(*map(cues.path_keys, paths))

    def fits(cue: Cue) -> bool:
        if cue.kind == cues.COMMAND:
            return any(cues.matches_run(cue, run) for run in script.runs)
        glob = os.path.expanduser(cue.pattern).replace(os.sep, "/")
        # Outside the project, `index.ts` or `*.css` is some other file, but `.zshrc` is not.
        own = (path for path in paths if (path[0] != ".") == (glob[0] == "/") or (glob[0] == "." and "/" not in glob))
        return any(cues.matches_path(glob, path) for path in own)

    return _matching(store, keys, fits, space)


def matching_error(store: Store, command: str, error: str, space: Callable[[], str | None]) -> list[Match]:
    said = cues.error_keys(f"{error[:_ERROR_END]} {error[_ERROR_END:][-_ERROR_END:]}")
    ran = cues.error_keys(command[:_ERROR_END])
    return _matching(store, said, lambda cue: cues.matches_error(cue, said, ran), space)


def _matching(
    store: Store, keys: set[str], fits: Callable[[Cue], bool], space: Callable[[], str | None]
) -> list[Match]:
    if not keys:
        return []
    here = space() if spaces_have_cues(store.cache, keys) else None
    found: dict[int, Cue] = {}
    for number, cue in cues_for(store.cache, keys, here):
        if len(found) < _MOST_READ and number not in found and fits(cue):
            found[number] = cue
    memories = store.cache.by_row(found) if found else {}
    return sorted((Match(memory, found[number]) for number, memory in memories.items()), key=_rank)


def _rank(match: Match) -> tuple[object, ...]:
    """Guards, then what is forbidden, then the user's own, then the more exact pattern."""
    memory, cue = match
    exactness = len(cue.pattern.replace("/", " ").replace("*", "").split())
    priority = not match.guards, not cue.forbids, memory.of_team
    return *priority, -exactness, memory.type != "constraint", not memory.space, memory.path


def _placed(files: Sequence[str], folder: Path) -> list[str]:
    """Each file by its full path and, inside the project, as `./` and its path from the project's top."""
    if not files:
        return []
    top, placed = repository_root(folder) or real(folder), []
    for file in files:
        given = os.path.normpath(os.path.join(folder, os.path.expanduser(file)))
        resolved = real(os.path.dirname(given)) / os.path.basename(given)
        placed.append(Path(given).as_posix())
        if root := top if resolved.is_relative_to(top) else repository_root(resolved.parent):
            placed.append(f"./{resolved.relative_to(root).as_posix()}")
    return placed


def capsule_of(
    store: Store, matches: Sequence[Match], checkout: Callable[[], Path | None]
) -> tuple[Capsule, list[Memory]]:
    """The first few that can be trusted, and the memories that it serves."""
    used: dict[str, tuple[Hit, Memory]] = {}
    for match in matches:
        if len(used) < MOST_SERVED and (hit := trusted_hit(store, match.memory, checkout)):
            used.setdefault(hit.text, (hit._replace(explanation=match.reason), match.memory))
    return Capsule([hit for hit, _ in used.values()], []), [memory for _, memory in used.values()]


def trusted_hit(store: Store, memory: Memory, checkout: Callable[[], Path | None]) -> Hit | None:
    """Checking a memory takes longer than a tool call may, so the result is kept for the day.

    A change to its file or to the inbox ends that sooner.
    """
    inbox = INBOX.path(store)
    stamp = f"{store.today} {os.path.exists(inbox) and os.stat(inbox).st_mtime_ns} {memory.space and checkout()}"
    if store.layout.checkout:  # a pull may bring a fact that contradicts it
        stamp += store.cache.team_digest()

    def check(_: str) -> dict[str, Any]:
        from finchmem.recall.serving import Offer, hits_for, vet

        sound, _refused = vet(store, [Offer(memory, "")], checkout())
        return {"stamp": stamp, "hits": hits_for(store, sound, _WIDTH)}

    key = f"{_KEY} {memory.line}"
    kept = store.cache.derive(key, [memory.path], check)[memory.path]
    if kept["stamp"] != stamp:
        store.cache.drop_derived(key, [memory.path])
        kept = store.cache.derive(key, [memory.path], check)[memory.path]
    return Hit(*kept["hits"][0]) if kept["hits"] else None


def rules_capsule(store: Store, space: str | None, checkout: Path | None, tokens: int) -> tuple[Capsule, list[Memory]]:
    """The hard rules, for a sub-agent, which has seen none of its parent's capsules."""
    from finchmem.recall.serving import Offer, hits_for, vet

    order = hard_rules(store.cache, space, _MOST_RULES)
    rules = store.cache.by_row(order)
    offers = [Offer(rules[row], "a hard rule") for row in order if store.cache.is_current(rules[row])]
    sound, _ = vet(store, offers, checkout)
    room = Room(tokens)
    room.reserve(Capsule([], [], len(order)))
    taken = [(hit, offer) for hit, offer in zip(hits_for(store, sound, _WIDTH), sound, strict=True) if room.take(hit)]
    return Capsule([hit for hit, _ in taken], [], len(sound) - len(taken)), [offer.memory for _, offer in taken]
