"""Telling a repeat from a fact that only looks like another."""

from finchmem.recall.vocabulary import weight_of
from finchmem.text.plain import fingerprint
from finchmem.text.words import base_forms, content_words

_LONGEST_COMPARED = 600
_LEAST_OVERLAP = 0.6


class SaidSoFar:
    """What a capsule says so far."""

    def __init__(self) -> None:
        self._wordings: set[str] = set()
        self._texts: list[tuple[str, int, set[str]]] = []  # each with the number and the forms of its words

    def add(self, text: str) -> bool:
        """False if it says this already."""
        wording = fingerprint(text)
        if wording in self._wordings:
            return False
        self._wordings.add(wording)
        if len(text) > _LONGEST_COMPARED:
            return True
        subject = {word for word in content_words(text) if word.isdigit() or weight_of(word)}
        forms = [set(base_forms(word)) for word in subject]  # quicker than stemming
        if any(_alike(forms, size, known) and _repeats(text, earlier) for earlier, size, known in self._texts):
            return False
        self._texts.append((text, len(forms), set().union(*forms)))
        return True


def _alike(new: list[set[str]], size: int, known: set[str]) -> bool:
    """A cheap test that spares nearly every capsule the time that the relation rules take to load."""
    return len(new) >= _LEAST_OVERLAP * size and not any(map(known.isdisjoint, new))


def _repeats(text: str, earlier: str) -> bool:
    from finchmem.compare.compare import relate

    return relate(earlier, text).kind == "same"
