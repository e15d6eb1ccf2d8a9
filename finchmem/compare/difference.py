"""What two parsed sentences share, and what each says alone."""

from collections.abc import Iterable, Iterator

from finchmem.compare.grammar import NEGATING_PREFIXES
from finchmem.compare.relation import Kind, Relation
from finchmem.compare.statement import Clause, Statement, Term
from finchmem.compare.vocabulary import vocabulary

_NUMERIC = ("number", "version")


class Side:
    """One sentence, seen against the other."""

    def __init__(self, statement: Statement, other: Statement) -> None:
        self.statement = statement
        self.cues = statement.cues
        self.terms = statement.terms
        self.shared = [term for term in self.terms if _is_in(term, other)]
        self.alone = [term for term in self.terms if term not in self.shared]
        # Reasons and rejected alternatives add to a claim; they are not the claim.
        self.core = [term for term in self.alone if term.zone != "aside" and not term.rejected]
        self.weighty = [term for term in self.core if not term.generic or _is_opposed(term, statement, other)]
        self.subject = [term for term in self.weighty if term.zone == "subject" and is_main(term, statement)]

    @property
    def coverage(self) -> float:
        """The share of its claim that the other sentence repeats."""
        return weight(self.shared) / (weight(self.shared) + weight(self.core) or 1)

    def phrase_of(self, term: Term) -> list[Term]:
        """The other terms of the same noun phrase."""
        return [other for other in self.terms if other.phrase == term.phrase and other is not term]

    def neighbours(self, term: Term) -> tuple[Term | None, Term | None]:
        """The terms just before and after, within its phrase."""
        at = self.terms.index(term)
        before, after = (
            self.terms[i] if 0 <= i < len(self.terms) and self.terms[i].phrase == term.phrase else None
            for i in (at - 1, at + 1)
        )
        return before, after


class Difference:
    """The two sides, and the terms of one that stand where terms of the other do."""

    def __init__(self, stored: Statement, new: Statement) -> None:
        self.old, self.new = Side(stored, new), Side(new, stored)
        self.announces_change = "now" in new.cues and "now" not in stored.cues
        self.adds_another = "also" in new.cues and "also" not in stored.cues

    def opposed(self) -> Iterator[tuple[Term, Term]]:
        """Each pair of an old term and a new term that the other sentence lacks."""
        return ((old, new) for old in self.old.core for new in self.new.core)

    def matched(self) -> list[tuple[Term, Term]]:
        """Each term that both sentences hold, at its first use."""
        old, new = ({term.key: term for term in reversed(side.terms)} for side in (self.old, self.new))
        return [(term, new[key]) for key, term in reversed(old.items()) if key in new]

    def matched_clauses(self) -> Iterator[tuple[Clause, Clause]]:
        """Each old clause with the new clause that is most like it."""
        for i, old in enumerate(self.old.statement.clauses):
            new = max(self.new.statement.clauses, key=lambda clause: _likeness(old, clause))
            is_first = i == 0 and new is self.new.statement.clauses[0]
            if is_first or (2 * len(old.keys & new.keys) >= len(old.keys) and is_side(old) == is_side(new)):
                yield old, new

    def modify_one_word(self, old: Term, new: Term) -> bool:
        """Whether the two sit on the same side of the same word, as in "read timeout" and "connect timeout"."""
        pairs = zip(self.old.neighbours(old), self.new.neighbours(new), strict=True)
        return any(a and b and a.key == b.key for a, b in pairs)


def is_side(clause: Clause) -> bool:
    """Whether a clause is a reason or a condition, and no assertion of its own."""
    return clause.opener in ("because", "if", "unless")


def is_qualifier(term: Term) -> bool:
    """Whether a term is of the kind that says which environment, platform or tier is meant."""
    return term.key in vocabulary().qualifiers and not term.generic


def are_rivals(old: Term, new: Term) -> bool:
    """Whether two terms are known values of one attribute."""
    if old.value and new.value:
        dimensions = {old.value.dimension, new.value.dimension}
        return len(dimensions) == 1 or dimensions <= set(_NUMERIC) or dimensions <= {"dollars", "euros", "pounds"}
    shorter, longer = sorted((old.surface.lower(), new.surface.lower()), key=len)
    negates = len(shorter) > 3 and longer.endswith(shorter) and longer.removesuffix(shorter) in NEGATING_PREFIXES
    return negates or new.key in vocabulary().rivals.get(old.key, ())


def weight(terms: Iterable[Term]) -> float:
    """How much the terms say: a generic word or a single Chinese character says less."""
    weights = {term.key: 0.5 if term.generic or (len(term.key) == 1 and not term.name) else 1.0 for term in terms}
    return sum(weights.values())


def spell(terms: Iterable[Term]) -> tuple[str, ...]:
    """The terms as they were written, those of one phrase together."""
    phrases: dict[int, str] = {}
    for term in terms:
        before = phrases.get(term.phrase, "")
        if not before.endswith(term.surface):
            phrases[term.phrase] = before + " " * (bool(before) and (before + term.surface).isascii()) + term.surface
    return tuple(phrases.values())


def narrows(term: Term) -> bool:
    """Whether a term that only one sentence has limits it to some cases."""
    if term.zone == "subject":
        return term.name or is_qualifier(term)
    return term.zone == "condition" or (term.link in ("in", "for", "on") and is_qualifier(term))


def verdict(kind: Kind, reason: str, old: list[Term], new: list[Term]) -> Relation:
    """A relation whose reason ends with the words that differ."""
    differing = spell(old) + spell(new)
    return Relation(kind, f"{reason}: {', '.join(differing)}", differing if kind in ("conflicts", "unsure") else ())


def _likeness(old: Clause, new: Clause) -> tuple[int, bool]:
    return len(old.keys & new.keys), old.negated == new.negated


def is_main(term: Term, statement: Statement) -> bool:
    """Whether a term stands in the first clause that asserts something."""
    return term.clause is next((clause for clause in statement.clauses if not is_side(clause)), None)


def _is_opposed(term: Term, statement: Statement, other: Statement) -> bool:
    """Whether a generic word tells two things apart: "the app" from "the server", "team plan" from "free plan"."""
    phrase = [mate.key for mate in statement.terms if mate.phrase == term.phrase]
    if phrase[0] != term.key or term.key in vocabulary().light_verbs or term.key == "limit":
        return False
    for theirs in other.terms:
        if theirs.key not in statement.keys and (theirs.zone, theirs.link) == (term.zone, term.link):
            rest = [mate.key for mate in other.terms if mate.phrase == theirs.phrase and mate is not theirs]
            if rest == phrase[1:] and not theirs.value and (term.zone != "object" or bool(term.link or rest)):
                return True
    return False


def _is_in(term: Term, other: Statement) -> bool:
    if term.key in other.keys or not (value := term.value):
        return term.key in other.keys
    return any(
        (theirs.value.dimension == value.dimension and value.parts <= theirs.value.parts)
        or (theirs.value.dimension in _NUMERIC and value.dimension in _NUMERIC and theirs.surface == term.surface)
        for theirs in other.terms
        if theirs.value
    )
