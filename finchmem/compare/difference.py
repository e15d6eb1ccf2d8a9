"""What two sentences share, and where they differ."""

import unicodedata
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import product
from string import punctuation
from typing import NamedTuple

from finchmem.compare.terms import Sentence, Term
from finchmem.compare.vocabulary import are_rivals, has_rivals
from finchmem.text.phrases import Rule, listed
from finchmem.text.plain import lazy_pattern

CHANGE = Rule(
    "announces a change",
    listed("""now no_longer any_?more again instead these_days from_now_on going_forward henceforth stop(?:ped)?
        switch(?:ed|ing) moved moving migrated replaced replaces dropped changed raised lowered increased reduced
        cut upgraded downgraded bumped renamed relocated postponed pushed_back rescheduled extended shortened
        cancell?ed abandoned retired removed reverted lifted left quit gave_up took_over taken_over
        (?:passed|handed)_(?:over_)?to""")
    + "|改用|改为|改成|换成|迁移到|弃用|不再|现在|已经|调整为|搬到",
    "Stand-up has moved to 11:00.",
    "Stand-up is at 11:00.",
)

MAX_NAMED = 4
_EMPHASIS = lazy_pattern(r"\*\*(?![/*])|(?<![^\s(])\*(?=[a-zA-Z]{1,40}[ *])|(?<=[a-zA-Z])\*(?![^\s,.])")
_RUN = lazy_pattern(r"[!#-&*+\--:<-Z\\^_a-z|~]+")
_RATE = lazy_pattern(r"(?i)\w*/(?:s|sec|second|min|minute|h|hour|day|month)|\d{4}/[\d/]+|and/or")
_EXACT = lazy_pattern(r"^--?[a-zA-Z]|[/\\^~=|&]|\w[*+_!]\w|^[*!+_][\w.]|\w[*_]$|\.\*|>>|<<")


class Slot(NamedTuple):
    """A place between shared words at which each sentence has words of its own."""

    old: list[Term]
    new: list[Term]


class Difference:
    def __init__(self, old: Sentence, new: Sentence) -> None:
        self.old, self.new = old, new
        self.shared = old.keys & new.keys
        self.old_only = [term for term in old.content if term.key not in self.shared]
        self.new_only = [term for term in new.content if term.key not in self.shared]
        self.weight = _weight(self.shared)  # how many words are shared
        olds, news = self._runs(old), self._runs(new)
        self.slots = [Slot(run, news[after]) for after, run in olds.items() if after in news]
        # How many words one sentence has in places where the other has none.
        self.unopposed = size([term for after in olds.keys() ^ news.keys() for term in olds.get(after) or news[after]])
        self.opposite_signs = old.denies != new.denies

    @cached_property
    def rivals(self) -> list[tuple[Term, Term]]:
        """Pairs of which only one can hold in one place: two amounts of a kind, or two products for one job."""
        values = [term for term in self.old_only if term.role == "value" or has_rivals(term.key)]
        return [pair for pair in product(values, self.new_only) if exclude_each_other(*pair)]

    @property
    def announces_change(self) -> bool:
        return bool(_changes(self.new.text) and _changes(self.new.text) - _changes(self.old.text))

    def _runs(self, sentence: Sentence) -> dict[str, list[Term]]:
        """Its own words, under the shared word that they follow."""
        runs: dict[str, list[Term]] = {}
        after = ""
        for term in sentence.content:
            if term.key in self.shared:
                after = term.key
            else:
                runs.setdefault(after, []).append(term)
        return runs


@lru_cache(maxsize=1 << 14)
def _changes(text: str) -> frozenset[str]:
    return frozenset(found[0] for found in CHANGE.finditer(text))


def exclude_each_other(one: Term, other: Term) -> bool:
    if one.role == other.role == "value":
        if is_finer(one, other) or is_finer(other, one):
            return False
        periods = ("duration", "months", "period")
        return one.dimension == other.dimension or (one.dimension in periods and other.dimension in periods)
    return are_rivals(one.key, other.key)


def is_finer(rough: Term, fine: Term) -> bool:
    """Node 20.11 beside Node 20, or a day beside its month."""
    return rough.dimension in ("number", "date") and fine.key.startswith((f"{rough.key}.", f"{rough.key}-"))


def size(terms: list[Term]) -> float:
    return _weight([term.key for term in terms])


def _weight(keys: Collection[str]) -> float:
    """A Chinese word is about two characters, each of which is a term."""
    return len(keys) - len([key for key in keys if key >= "\u3040"]) / 2


def lost_literals(dropped: str, kept: str) -> tuple[str, ...]:
    """The paths, flags, patterns and operators that `kept` lacks, or that only it spells with symbols."""
    ours, theirs = _runs(dropped), _runs(kept)
    lost = [run for run in ours if run not in theirs]
    bare = {run.strip(punctuation) for run in lost if run}
    respelled = [run for run in theirs if run not in ours and run.strip(punctuation) in bare]
    return tuple([*(run for run in lost if ours[run]), *(run for run in respelled if theirs[run])][:MAX_NAMED])


def _runs(text: str) -> dict[str, bool]:
    """Each run of ASCII without its closing marks, and whether its spelling counts."""
    runs = _RUN.findall(_EMPHASIS.sub(" ", unicodedata.normalize("NFKC", text)))
    return {run.rstrip(".:!?/").removeprefix("./"): _is_exact(run.rstrip(".:!?")) for run in runs}


def _is_exact(run: str) -> bool:
    emphasised = run.startswith("_") and run.endswith("_") and not run.startswith("__")
    return bool(_EXACT.search(run)) and not (emphasised or run in ("=", "&", "|", "/", "w/") or _RATE.fullmatch(run))
