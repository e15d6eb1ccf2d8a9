"""The numbered proposals that wait for the user. Local to this machine; change it only under the store's lock."""

import json
from collections.abc import Iterable
from dataclasses import replace

from finchmem.errors import NotFoundError, StoreError
from finchmem.store.files import replace_file
from finchmem.store.proposal import Proposal
from finchmem.store.state import INBOX
from finchmem.store.store import Store

_MAX_ACCEPTED = 20_000


class Inbox:
    def __init__(self, store: Store) -> None:
        self._store = store
        file = INBOX.path(store)
        try:
            saved = json.loads(file.read_bytes()) if file.exists() else {}
            self.proposals = [Proposal.from_record(record) for record in saved.get("proposals", [])]
            self.shown: list[int] = saved.get("shown", [])  # the list last shown, which is what `all` means
            self.accepted: list[str] = saved.get("accepted", [])  # occasions
            self.next_number: int = saved.get("next", 1)
        except (ValueError, TypeError, AttributeError, KeyError):
            raise StoreError(f"The inbox {file} is damaged. Remove it, then run `finchmem remember` again.") from None
        self._saved = self._state()

    def add(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Returns them numbered. One that already waits keeps its number; one that changed gets a new one."""
        waiting, numbered = {proposal.key: proposal for proposal in self.proposals}, []
        for proposal in proposals:
            if proposal.op != "SKIP":
                twin = waiting.pop(proposal.key, None)
                number = twin.n if twin and _effect(twin) == _effect(proposal) else self._new_number()
                proposal = waiting[proposal.key] = replace(proposal, n=number)
            numbered.append(proposal)
        self.proposals = sorted(waiting.values(), key=lambda proposal: proposal.n or 0)
        return numbered

    def renew(self, maker: str, proposals: list[Proposal]) -> None:
        """Add a maker's current proposals, and drop those that it no longer makes."""
        keys = {proposal.key for proposal in proposals}
        self.proposals = [waiting for waiting in self.proposals if waiting.maker != maker or waiting.key in keys]
        self.add(proposals)

    def _new_number(self) -> int:
        self.next_number += 1
        return self.next_number - 1

    def restart_numbers(self) -> None:
        """Count from 1 again if nothing waits. Only for a list that is about to be shown."""
        if not self.proposals:
            self.next_number, self.shown = 1, []

    def show(self, proposals: Iterable[Proposal]) -> None:
        self.shown = [proposal.n for proposal in proposals if proposal.n]

    def get(self, number: int) -> Proposal:
        for proposal in self.proposals:
            if proposal.n == number:
                return proposal
        raise NotFoundError(f"No proposal {number} is waiting. Run `finchmem review` to see the list.")

    def remove(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """Take these out, and return them as they were waiting."""
        keys = {proposal.key for proposal in proposals}
        removed = [waiting for waiting in self.proposals if waiting.key in keys]
        self.proposals = [waiting for waiting in self.proposals if waiting.key not in keys]
        return removed

    @property
    def changed(self) -> bool:
        return self._state() != self._saved

    def _state(self) -> tuple[object, ...]:
        return self.next_number, [*self.shown], [*self.proposals], [*self.accepted]

    def to_bytes(self) -> bytes:
        records = [proposal.to_record() for proposal in self.proposals]
        accepted = self.accepted[-_MAX_ACCEPTED:]
        saved = {"next": self.next_number, "shown": self.shown, "proposals": records, "accepted": accepted}
        return json.dumps(saved).encode()  # indenting takes ten times as long, and a sweep can leave thousands

    def save(self) -> None:
        if self.changed:
            replace_file(INBOX.prepared(self._store), self.to_bytes())


def _effect(proposal: Proposal) -> tuple[object, ...]:
    return proposal.op, proposal.action, proposal.text, proposal.old, proposal.space, proposal.path, proposal.other
