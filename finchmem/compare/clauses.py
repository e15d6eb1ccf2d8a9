"""Where the clauses of a sentence begin, and where the subject of each ends."""

from finchmem.compare import grammar
from finchmem.compare.tokens import Token
from finchmem.compare.vocabulary import stem, vocabulary

_CUES = frozenset(["not", "only", "also", "now", "change", "drop", "versus", "without", "and", "or", ","])
ORDER_CUES = frozenset(["before", "after", "earlier", "later"])
FUNCTION_WORDS = (
    grammar.DETERMINERS | grammar.PERSONS | grammar.AUXILIARIES | grammar.PREPOSITIONS | grammar.STRENGTHS
) | (grammar.CLAUSE_OPENERS | _CUES | ORDER_CUES)
_VERB_OPENERS = grammar.AUXILIARIES | grammar.STRENGTHS | {"not", "have", "drop"}


def split_clauses(tokens: list[Token]) -> list[tuple[str, list[Token]]]:
    """Each clause, with the word that opens it."""
    parts: list[tuple[str, list[Token]]] = [("", [])]
    has_verb = False
    for i, token in enumerate(tokens):
        opener, part = parts[-1]
        ahead = [token.word for token in tokens[i + 1 : i + 7]]
        if token.word in grammar.CLAUSE_OPENERS and not (token.word == "unless" and _is_denial(part)):
            parts.append((token.word, []))
        elif token.word == "," and opener in ("if", "because") and not any(earlier for _, earlier in parts[:-1][-3:]):
            parts.append(("", []))
        elif token.word == "use" and _is_denial(part) and any(earlier.word == "use" for earlier in part[-4:]):
            parts.append(("and", [token]))  # "don't use npm use pnpm"
        elif token.word in (",", "and") and has_verb and _opens_clause(token, ahead):
            parts.append(("because" if opener == "because" else "and", []))
        else:
            part.append(token)
            has_verb = has_verb or token.word in _VERB_OPENERS or stem(token.word) in vocabulary().verbs
            continue
        has_verb = False
    return [(opener, part) for opener, part in parts if part]


def _is_denial(tokens: list[Token]) -> bool:
    return any(token.word == "not" for token in tokens[:40])


def _opens_clause(joint: Token, ahead: list[str]) -> bool:
    if joint.word == "," and ahead[:1] == ["and"]:
        return len(ahead) > 3
    if ahead[:1] == ["not"] or ahead[:2] == ["must", "not"]:  # "bash, not zsh" is one clause
        rest = ahead[ahead.index("not") + 1 :]
        return bool(rest) and stem(rest[0]) in vocabulary().verbs
    if joint.word == "," and len(ahead) > 1 and ahead[0] in grammar.ORDERS and ahead[1] not in (",", "and", "or"):
        return True
    for word in ahead:
        if word in (",", "and") or word in grammar.CLAUSE_OPENERS:
            return False
        if word in _VERB_OPENERS or word in ("i", "we", "you", "change"):
            return True
    return False


def _is_content(token: Token) -> bool:
    return token.word not in FUNCTION_WORDS and token.word not in grammar.FILLERS


def predicate_start(tokens: list[Token]) -> int:
    """Where the subject ends: at an auxiliary, after a pronoun, or else at the word most like a verb."""
    verbs = vocabulary().verbs
    best, best_score = 0, 0.0
    for i, token in enumerate(tokens):
        before = tokens[i - 1].word if i else ","
        after = tokens[i + 1] if i + 1 < len(tokens) else Token(",", "")
        if token.word in ("i", "we", "you", "it", "they", "he", "she") and before not in grammar.PREPOSITIONS:
            return i if best_score < 3 else best
        if token.word == "user" and (after.word in _VERB_OPENERS or stem(after.word) in verbs) and i <= 1:
            return i
        if token.word in _VERB_OPENERS and not (token.word == "not" and before == "," and i):
            if token.surface.lower() in ("no", "none") and not i:
                continue
            return i if best_score < 4 else best
        if token.name or token.value or before in grammar.DETERMINERS or before in grammar.PREPOSITIONS:
            continue
        if token.word != "change" and not _is_content(token):
            continue
        if token.surface.endswith("ing") and stem(token.word) != token.word:
            continue
        inflected = token.surface.endswith(("s", "ed"))
        known = stem(token.word) in verbs or token.word == "change"
        score = 2.0 * known + 0.5 * (stem(token.word) in vocabulary().light_verbs)
        score += (inflected and before != ",") + (after.word in FUNCTION_WORDS or bool(after.value) or after.name)
        score += (after.word in ("the", "a", "an")) - (before == "," and inflected) - 2 * (after.word in _VERB_OPENERS)
        score -= 2 * (after.word in ("of", ",") and i + 1 < len(tokens))
        if score > max(best_score, 1):
            best, best_score = i, score
    return best
