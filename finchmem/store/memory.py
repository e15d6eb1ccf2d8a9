"""The record that every reader of a store works with, and the seven types of fact."""

from datetime import date
from typing import Any, NamedTuple

from finchmem.clock import day_of
from finchmem.text.words import words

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
LESSON_LABELS = {"trigger": "When", "transfer": "Applies to", "counterexample": "Not when"}  # as an agent is told them

TEAM_PREFIX = ".agents/memory/"  # where a checkout has its team store, and how the path of a team fact starts


class Memory(NamedTuple):
    """A fact, or a note on a page or in a daily log. From the cache, its texts are redacted."""

    path: str
    line: int  # 1-based, where the text starts
    kind: str  # "fact" or "note"
    name: str  # a note is named `path:line`
    type: str
    space: str | None
    status: str  # "active", "disputed" or "retired"
    text: str  # the statement
    description: str  # for a note, the heading above it
    body: str  # what may be served: the statement with its reason, without history or review notes
    digest: str  # of the file's bytes
    meta: dict[str, Any]  # the other frontmatter, `metadata:` flattened; keys that start with `_` are derived

    @property
    def key(self) -> str:
        """What use counts are kept under: the id, or the path of a fact that has none."""
        return str(self.meta.get("id") or self.path)

    @property
    def of_team(self) -> bool:
        """Told by where it is, which no file can claim for itself."""
        return self.path.startswith(TEAM_PREFIX)

    @property
    def created(self) -> date | None:
        return self._day("created", "created_at", "date")

    @property
    def written(self) -> date | None:
        """The latest day on which the file itself says that it was written."""
        return self._day("updated", "updated_at", "modified") or self.created

    @property
    def tags(self) -> list[str]:
        tags = self.meta.get("tags") or []
        listed = tags if isinstance(tags, list) else str(tags).strip("[]").split(",")
        return [str(tag).strip() for tag in listed]

    def is_on(self, switch: str) -> bool:
        """Whether `pinned` or `guard` is set. Frontmatter gives them as text."""
        return str(self.meta.get(switch)).lower() in ("true", "1", "ask")

    def number(self, key: str) -> float | None:
        """A numeric field such as `salience` or `ttl_days`; None where it is missing or no sensible number."""
        try:
            value = float(self.meta[key])
        except (KeyError, TypeError, ValueError):
            return None
        return value if 0 <= value < 1e6 else None

    def _day(self, *keys: str) -> date | None:
        return next((day for key in keys if key in self.meta and (day := day_of(self.meta[key]))), None)


def searchable(memory: Memory) -> tuple[str, str]:
    """The words that a memory is found by: those that say what it is about, and the rest."""
    head = [memory.description]
    if memory.kind == "fact":
        head += [memory.name, *memory.tags, *(str(memory.meta.get(key, "")) for key in ("trigger", "keywords"))]
    body = memory.body
    if "Related: [[" in body:  # those words are other facts' names
        body = "\n".join(line for line in body.split("\n") if not line.startswith("Related: [["))
    return " ".join(words(" ".join(head))), " ".join(words(body))


def canonical_type(word: object) -> str:
    """One of TYPES. Claim, project, reference, episode and any unknown word are a plain fact."""
    return _CANONICAL.get(str(word).strip().lower(), "fact")
