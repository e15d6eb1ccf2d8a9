"""How a new statement relates to a stored one."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from finchmem.compare.difference import lost_literals
from finchmem.compare.relation import OTHER_DETAILS, STRONGEST_FIRST, UNRELATED, Kind, Relation
from finchmem.compare.rules import judge
from finchmem.compare.terms import Sentence
from finchmem.text.links import LINK_TARGET
from finchmem.text.plain import lazy_pattern
from finchmem.text.sentences import split_sentences

__all__ = ["Kind", "Reading", "Relation", "read", "relate"]

# A longer text is a document. Only its start is parsed, so it can be contradicted but never replaced or skipped.
MAX_SENTENCES = 12
MAX_SENTENCE_LENGTH = 600
_MARKUP = lazy_pattern(rf"{LINK_TARGET}|<!--[^<>]{{0,300}}-->|[*\[\]]|(?<!\w)__?|(?<=[^\W_])__?(?!\w)")
_BITS = lazy_pattern(r"(?<=[\d ][KMGT])b\b")  # case is all that tells Mb from MB
_WHY = lazy_pattern(r"(?i)(?:why|reason|rationale)\s?:")


class Reading(NamedTuple):
    """A text, parsed once."""

    wording: str
    statements: tuple[Sentence, ...]
    keys: frozenset[str]
    whole: bool  # nothing was left unread


def relate(stored: str, new: str) -> Relation:
    """Say whether `new` repeats, refines, extends, contradicts or stands apart from `stored`."""
    old, now = read(stored), read(new)
    if old.wording == now.wording and (stored == new or not lost_literals(new, stored)):
        return Relation("same", "the same wording", closeness=1.0)
    verdict = _relate_sentences(old.statements, now.statements) if old.statements and now.statements else UNRELATED
    if (verdict.kind == "same" and not now.whole) or (verdict.kind in ("refines", "extends") and not old.whole):
        verdict = Relation("unsure", "starts alike, but is too long to compare")
    dropped, kept = (new, stored) if verdict.kind == "same" else (stored, new)
    if verdict.kind in ("same", "refines") and (lost := lost_literals(dropped, kept)):
        verdict = Relation("unsure", f"nearly the same wording: {', '.join(lost)}", lost)
    overlap = 2 * len(old.keys & now.keys) / (len(old.keys) + len(now.keys) or 1)
    return verdict._replace(closeness=round(0.49 * overlap + 0.5 * (verdict.kind != "distinct"), 3))


@lru_cache(maxsize=1 << 17)
def read(text: str) -> Reading:
    """The statements of a text."""
    text = _BITS.sub("bit", unicodedata.normalize("NFKC", text))
    limit = MAX_SENTENCES * MAX_SENTENCE_LENGTH
    sentences = split_sentences(_MARKUP.sub("", text[:limit]))
    whole = len(text) <= limit and len(sentences) <= MAX_SENTENCES
    whole = whole and all(len(sentence) <= MAX_SENTENCE_LENGTH for sentence in sentences)
    parsed = (Sentence(_WHY.sub("because ", sentence[:MAX_SENTENCE_LENGTH])) for sentence in sentences[:MAX_SENTENCES])
    statements = tuple(sentence for sentence in parsed if sentence.forms)
    keys = frozenset(key for statement in statements for key in statement.keys)
    return Reading(" ".join(text.casefold().split()).rstrip(".!。"), statements, keys, whole)


def _relate_sentences(old: tuple[Sentence, ...], new: tuple[Sentence, ...]) -> Relation:
    """The first sentence of each text names its subject; the others count only where those are linked."""
    lead = judge(old[0], new[0])
    if len(old) == len(new) == 1:
        return lead
    if lead.kind == "distinct":
        return _one_among_several(old, new)
    if lead.kind in ("conflicts", "unsure"):
        return lead
    grid = [[judge(stored, added) for added in new] for stored in old]
    for_new = [_best([row[i] for row in grid]) for i in range(len(new))]
    if doubt := next((verdict for verdict in for_new if verdict.kind == "conflicts"), None):
        return doubt
    if all(verdict.kind == "same" for verdict in for_new):
        return lead if lead.kind == "same" else for_new[0]
    if all(any(judge(added, stored).kind == "same" for added in new) for stored in old):
        return lead if lead.kind == "refines" else Relation("refines", "says the same, and more")
    doubts = (verdict for verdict in for_new if verdict.kind == "unsure")
    return next(doubts, OTHER_DETAILS)


def _one_among_several(old: tuple[Sentence, ...], new: tuple[Sentence, ...]) -> Relation:
    """A single sentence against a later sentence of a longer text, which may hold only in that text's setting."""
    if len(old) > 1 and len(new) > 1:
        return UNRELATED
    pairs = [(stored, added) for stored in old for added in new if min(len(stored.keys), len(added.keys)) >= 3]
    found = _best([judge(stored, added) for stored, added in pairs if not _leans_back(stored, added)])
    if found.kind == "conflicts":
        return found._replace(kind="unsure")
    if found.kind in ("same", "refines") and len(old) > 1:
        return found if found.kind == "same" else found._replace(kind="extends")
    if found.kind in ("same", "refines") and any(judge(added, old[0]).kind == "same" for added in new):
        return Relation("refines", "says the same, and more")
    return UNRELATED


def _leans_back(*sentences: Sentence) -> bool:
    return any(sentence.forms[0] in ("it", "its", "they", "their", "this", "that") for sentence in sentences)


def _best(verdicts: list[Relation]) -> Relation:
    return min(verdicts, key=lambda verdict: STRONGEST_FIRST.index(verdict.kind), default=UNRELATED)
