"""A shallow parse of one sentence: its terms, where each stands, and each clause's polarity and strength."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from finchmem.compare import grammar
from finchmem.compare.clauses import FUNCTION_WORDS, ORDER_CUES, predicate_start, split_clauses
from finchmem.compare.tokens import Token, tokenize
from finchmem.compare.values import Value
from finchmem.compare.vocabulary import is_participle, stem, vocabulary

Zone = Literal["subject", "verb", "object", "condition", "aside"]

_EDGE = Token("", "")
_WEAKEST_FIRST = ("maybe", "optional", "hedge", "prefer", "must", "should", "may")


@dataclass(slots=True, eq=False)
class Clause:
    """One assertion, or the condition or reason attached to one."""

    opener: str = ""
    negated: bool = False
    strengths: set[str] = field(default_factory=set)
    verb: str = ""  # the stem of the main verb, or "be"
    passive: bool = False
    past: bool = False
    keys: set[str] = field(default_factory=set)

    @property
    def strength(self) -> str:
        """The cue that decides how binding the clause is, or "" for a plain statement."""
        return next((cue for cue in _WEAKEST_FIRST if cue in self.strengths), "")


@dataclass(slots=True, eq=False)
class Term:
    """A word or value that carries meaning."""

    key: str
    surface: str
    zone: Zone
    clause: Clause
    phrase: int  # terms of one noun phrase share it
    link: str  # the preposition that governs it
    name: bool = False
    value: Value | None = None
    generic: bool = False
    rejected: bool = False  # the B of "A rather than B" and of "we dropped B"
    later: bool | None = None  # its side of a "before" or "after"


class Passed(NamedTuple):
    """A word that made no term, with its neighbours."""

    token: Token
    before: Token
    after: Token
    clause: Clause
    place: int  # how many terms of the sentence come before it


@dataclass(slots=True, eq=False)
class Statement:
    """A parsed sentence. It is cached and shared: never change one."""

    terms: list[Term] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    cues: set[str] = field(default_factory=set)  # of "now", "also", "only", "unless", "or", "person", "liking"
    passed: list[Passed] = field(default_factory=list)
    keys: frozenset[str] = frozenset()
    stems: tuple[str, ...] = ()  # every word, also those that are no terms
    leans_back: bool = False  # it opens with "it" or "that", so its subject is in another sentence


@lru_cache(maxsize=1 << 14)
def parse(sentence: str) -> Statement:
    """The statement that one sentence makes."""
    tokens, stems = tokenize(sentence)
    statement = Statement(stems=stems, leans_back=bool(tokens) and tokens[0].word in grammar.BACK_REFERENCES)
    for opener, part in split_clauses(tokens):
        _ClauseReader(statement, opener, part).read()
    statement.keys = frozenset(term.key for term in statement.terms)
    return statement


class _ClauseReader:
    """Walks one clause from left to right, adding its terms to the statement."""

    def __init__(self, statement: Statement, opener: str, tokens: list[Token]) -> None:
        self.statement, self.tokens = statement, tokens
        self.clause = Clause(opener)
        self.terms: list[Term] = []
        self.start = predicate_start(tokens)
        self.phrase = statement.terms[-1].phrase + 1 if statement.terms else 0
        self.link = ""
        self.rejecting = self.choosing = self.moving = self.wants_verb = False
        self.later: bool | None = None

    def read(self) -> None:
        padded = [_EDGE, *self.tokens, _EDGE]
        for i, token in enumerate(self.tokens):
            count = len(self.terms)
            if i == self.start:
                self._new_phrase()
                self.wants_verb, self.later = True, self.later if self.terms and self.terms[0].later is False else None
            if token.word in FUNCTION_WORDS and not (token.name and token.surface.istitle() and len(token.word) > 3):
                self._read_cue(i, token)
            elif token.word not in grammar.FILLERS or (token.word == "own" and self.wants_verb) or token.name:
                self._read_term(i, token)
            if len(self.terms) == count:
                place = len(self.statement.terms) + count
                self.statement.passed.append(Passed(token, padded[i], padded[i + 2], self.clause, place))
        self._finish()

    def _new_phrase(self, link: str = "", *, rejecting: bool = False) -> None:
        self.phrase += 1
        self.link, self.rejecting = link, rejecting

    def _read_cue(self, i: int, token: Token) -> None:
        word = token.word
        if word in grammar.STRENGTHS:
            self._read_strength(i, token)
        elif word == "not":
            self._read_negation(i)
        elif word in ("without", "unless") and self.clause.negated:  # "no A without B" is "A needs B"
            self.clause.negated, self.clause.strengths = False, self.clause.strengths - {"may"} | {"must"}
            self._new_phrase()
        elif word in ("versus", "without"):
            self._new_phrase(word, rejecting=True)
        elif word in ("change", "drop"):
            self._read_change(i, token)
        elif word in ORDER_CUES:
            self._read_order(i, word)
        elif word in grammar.PREPOSITIONS:
            self._read_preposition(i, word)
        elif word in ("now", "also", "only", "or"):
            self.statement.cues.add(word)
        elif word in ("be", "get") and i >= self.start and not self.clause.verb:
            self.clause.verb = "be"
        elif word in (",", "and"):
            self._new_phrase(self.link if word == "and" else "", rejecting=self.rejecting and word == "and")
        elif word in grammar.DETERMINERS and word != "'s":
            self.wants_verb = False
            self.phrase += 1
        if word in ("i", "my", "user"):
            self.statement.cues.add("person")

    def _read_strength(self, i: int, token: Token) -> None:
        waived = token.word == "must" and self.clause.negated and token.surface.lower() not in ("ever", "never")
        waived = waived and any(earlier.word == "not" for earlier in self.tokens[max(i - 2, 0) : i])
        if waived and "must" not in self.clause.strengths:  # "does not need"
            self.clause.negated = False
            self.clause.strengths.add("optional")
        else:
            self.clause.strengths.add(token.word)
        self.choosing = self.choosing or token.word == "prefer"
        if token.word == "prefer" and token.surface.lower().endswith(grammar.LIKINGS):
            self.statement.cues.add("liking")
        if token.surface[:2].lower() == "i ":
            self.statement.cues.add("person")

    def _read_negation(self, i: int) -> None:
        before = [token.word for token in self.tokens[max(i - 2, 0) : i] if token.word != "must"]
        if before[-1:] in ([","], ["and"]) and any(term.zone == "object" for term in self.terms[-3:]):
            self._new_phrase("versus", rejecting=True)
        elif self.tokens[i].surface.lower() == "nor":
            self.clause.negated = True
        else:
            self.clause.negated = not self.clause.negated

    def _read_change(self, i: int, token: Token) -> None:
        is_noun = i < self.start or (i > 0 and self.tokens[i - 1].word in grammar.DETERMINERS)
        has_verb = self.clause.verb not in ("", "be") or any(term.zone == "object" for term in self.terms[-1:])
        plain = token.surface.isascii() and not is_participle(token.surface.split()[0].lower())
        if is_noun or (has_verb and plain) or (self.clause.negated and self.clause.verb == "be"):
            self._read_term(i, token._replace(word=token.surface.casefold()))
            return
        done = not token.surface.isascii() or is_participle(token.surface.split()[0].lower())
        if not done and (self.clause.strengths or self.clause.negated or token.word == "drop" or i == 0):
            self._read_term(i, token._replace(word=token.surface.casefold()))  # a habit or a rule, not news
            return
        self.statement.cues.add("now")
        self.moving, self.wants_verb = True, False
        for term in self.terms:
            term.rejected |= term.link == "from" or (token.word == "drop" and self.clause.verb == "be")
        self._new_phrase(rejecting=token.word == "drop" and self.clause.verb != "be")
        self.clause.verb = self.clause.verb or "change"

    def _read_order(self, i: int, word: str) -> None:
        following = self.tokens[i + 1].value if i + 1 < len(self.tokens) else None
        if not (following and following.dimension in ("duration", "number")) and self.later is None:
            self.later = word in ("before", "later")
            for term in self.terms:
                term.later = not self.later
        self.wants_verb = self.wants_verb and word in ("earlier", "later")
        self._new_phrase("" if word in ("earlier", "later") else word)

    def _read_preposition(self, i: int, word: str) -> None:
        has_object = any(term.zone == "object" for term in self.terms[-3:])
        if (
            word == "to"
            and self.wants_verb
            and i + 1 < len(self.tokens)
            and stem(self.tokens[i + 1].word) in vocabulary().verbs
        ):
            return
        preferred = self.choosing and has_object and (word in ("over", "than") or (word == "to" and self._prefers(i)))
        preferred = preferred or (word == "over" and self._is_alternative(i))
        denied = self.rejecting and i > 0 and self.tokens[i - 1].word in ("not", "versus")  # "in A, not in B"
        left = self.moving and word == "from"
        self._new_phrase("versus" if preferred else word, rejecting=preferred or denied or left)
        self.wants_verb = self.wants_verb and not self.tokens[i].surface.isascii()

    def _is_alternative(self, i: int) -> bool:
        """Whether what follows is of the last term's kind: "tabs over spaces", "small PRs over big PRs"."""
        kind = {key for term in self.terms[-1:] for key in (term.key, *vocabulary().rivals.get(term.key, ()))}
        return any(stem(token.word) in kind for token in self.tokens[i + 1 : i + 3])

    def _prefers(self, i: int) -> bool:
        """In "prefer A to B" the "to" follows within a short phrase, and no verb follows it."""
        is_verb = i + 1 < len(self.tokens) and stem(self.tokens[i + 1].word) in vocabulary().verbs | {"be"}
        return not is_verb and not self.link and "prefer" in self.clause.strengths and self.clause.verb == ""

    def _read_term(self, i: int, token: Token) -> None:
        known = vocabulary()
        key = token.word if token.value else stem(token.word)
        zone: Zone = "subject" if i < self.start else "object"
        light = key in known.light_verbs and not token.name
        participle = is_participle(token.surface.lower())
        if self.wants_verb and not token.name and not token.value and not token.word.endswith("ly"):
            self.wants_verb = False
            if key in known.verbs or token.surface.endswith("ed") or self._must_be_verb():
                self.clause.passive = self.clause.verb == "be" and participle
                self.clause.past = participle and not self.clause.passive
                self.clause.verb, zone = key, "verb"
        elif token.name or token.value:
            self.wants_verb = False
        if light and (
            zone == "verb" or (zone == "object" and (participle or self._follows_to(i))) or not token.surface.isascii()
        ):
            self.choosing = self.choosing or key in map(stem, ("choose", "pick", "select", "go", "opt", "take"))
            self._new_phrase()
            return
        if self.clause.opener in ("because", "if", "unless"):
            zone = "aside" if self.clause.opener == "because" else "condition"
        is_name = token.name or key in known.products
        vague = key in known.generic or (light and not (zone == "subject" and token.word.endswith("ing")))
        generic = (vague and not is_name) or token.surface.lower() in grammar.ARTICLE_LIKE
        term = Term(key, token.surface, zone, self.clause, self.phrase, self.link, is_name, token.value, generic)
        term.rejected, term.later = self.rejecting, self.later
        self.terms.append(term)
        if zone == "verb":
            self._new_phrase()

    def _follows_to(self, i: int) -> bool:
        return self.tokens[i - 1].word == "to" and i + 1 < len(self.tokens)

    def _must_be_verb(self) -> bool:
        return not self.clause.verb and not self.clause.strengths & {"prefer", "must"} and self.start > 0

    def _finish(self) -> None:
        clause, statement = self.clause, self.statement
        sides = {term.later for term in self.terms} - {None}
        for term in self.terms:
            if term.later is None and len(sides) == 1:
                term.later = True not in sides
        if clause.negated and self.tokens[0].word == "without":
            clause.negated = False
            clause.strengths.add("must")
            for term in self.terms:
                term.rejected = False
        if clause.negated and "may" in clause.strengths:
            clause.strengths.add("must")
        if clause.opener == "unless":
            statement.cues.add("unless")
        clause.keys = {term.key for term in self.terms}
        if statement.clauses and not self.terms:  # "..., but optional" qualifies what came before
            softened = clause.strengths & {"optional", "hedge", "maybe"}
            statement.clauses[-1].strengths |= softened or ({"hedge"} if clause.opener == "but" else set())
        else:
            statement.clauses.append(clause)
            statement.terms += self.terms
