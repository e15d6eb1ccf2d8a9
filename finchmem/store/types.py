"""The seven types of fact, and other systems' words for them."""

TYPES = ("fact", "preference", "decision", "constraint", "identity", "todo", "lesson")

_OTHER_WORDS = {
    "preference": "feedback style habit",
    "decision": "adr choice",
    "constraint": "directive rule invariant design-rule policy",
    "identity": "user profile person",
    "todo": "commitment task reminder",
    "lesson": "learning gotcha regression diagnostic failure-pattern workflow technique",
}
_CANONICAL = {word: name for name, words in _OTHER_WORDS.items() for word in words.split()} | {t: t for t in TYPES}

# Claude Code knows four types; a fact written into its folder uses them.
CLAUDE_TYPES = {
    "fact": "project",
    "decision": "project",
    "todo": "project",
    "preference": "feedback",
    "constraint": "feedback",
    "lesson": "feedback",
    "identity": "user",
}

LESSON_KINDS = ("invariant", "decision", "regression", "diagnostic", "failure-pattern", "workflow", "design-rule")
LESSON_FIELDS = ("kind", "trigger", "evidence", "transfer", "counterexample", "confidence", "last_verified")


def canonical_type(word: object) -> str:
    """One of TYPES. Claim, project, reference, episode and any unknown word are a plain fact."""
    return _CANONICAL.get(str(word).strip().lower(), "fact")
