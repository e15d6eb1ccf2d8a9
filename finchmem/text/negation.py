"""Whether words deny or forbid something, in English and the commonest other languages."""

from finchmem.text.phrases import Rule, compiled, listed

_ENGLISH = """
not no never none nor neither nobody nothing nowhere cannot without
dont doesnt didnt isnt arent wasnt werent cant wont shouldnt wouldnt couldnt mustnt hasnt havent
"""
# Left out, since each is also English or a name in code: non, pas, sin, sem, mai, nada.
_OTHER = """
não nao nunca jamás jamais nenhum nenhuma ningún ninguna tampoco aucun aucune nicht nie niemals kein keine keinen ohne
niet nooit geen senza не нет никогда нельзя без
"""
NEGATION_WORDS = frozenset((_ENGLISH + _OTHER).split())

NEGATION = Rule(
    "negation",
    rf"(?:{listed(_ENGLISH + _OTHER)}|[a-z]+n't)(?!-\w)(?<!-no)|ne \w+ pas|n'\w+ pas"
    r"|不(?![过過错錯同断斷仅僅])|没|沒|未(?![来來])|勿|(?<![分特区區类類级級识識个個性])[别別]|无需|無需|无法|無法"
    r"|ない|ません|않|없|지 ?마",
    "We don't deploy on Fridays.",
    "Commit the notes with --no-verify.",
)
PROHIBITION = Rule(
    "prohibition",
    listed("avoid(?:s|ed|ing)? forbid(?:s|den)? prohibit(?:s|ed)? ban(?:s|ned)? disallow(?:s|ed)? off[-_]limits")
    + "|evita|evite|éviter|vermeiden?|verboten|禁止|严禁|嚴禁|避免|금지",
    "Avoid default exports.",
    "The banner is blue.",
)


def is_negation(word: str) -> bool:
    """Whether one lower-case word denies."""
    return word in NEGATION_WORDS or word.endswith(("n't", "n’t"))


def is_negated(text: str) -> bool:
    """Whether anything in `text` is denied or forbidden."""
    return NEGATION.found_in(text) or PROHIBITION.found_in(text)


def is_negated_at(text: str, position: int, *, words_between: int = 2) -> bool:
    """Whether a negation in the same clause leads up to `position`, as in "do not ever |forget"."""
    clause = compiled(r"[,;:.!?](?:\s|$)|[，；：。！？\n]").split(text[max(0, position - 80) : position])[-1]
    return any(_word_count(clause[found.end() :]) <= words_between for found in NEGATION.finditer(clause))


def _word_count(text: str) -> int:
    """Two CJK characters count as one word."""
    return sum((len(word) + 1) // 2 if word[0] > "\u2e7f" else 1 for word in text.split())
