"""Whether a memory still earns its place, from its value, its last use and how often it was used."""

from dataclasses import dataclass
from typing import Literal

from finchmem.text.negation import is_negated
from finchmem.text.phrases import Rule
from finchmem.text.sentences import split_sentences

Action = Literal["KEEP", "COMPRESS", "DELETE"]
Cause = Literal["decay", "ttl", "stale-todo"]

HALF_LIFE_DAYS = 45
KEEP_FROM = 0.55
COMPRESS_FROM = 0.3
STICKY_TYPES = ("identity", "constraint")
STICKY_FLOOR = 0.6
STALE_TODO_DAYS = 30
SHORT_ENOUGH = 80

_LEAD_IN = Rule(
    "words that only lead in",
    r"(?:(?:by the way|btw|fyi|for the record|just so you know|also|actually|basically|anyway|ok(?:ay)?|so)[,:]\s+"
    r"|(?:please )?(?:note|remember|keep in mind) that\s+|(?:顺便说一下|顺便一提|另外|对了|其实)[，,]\s*){1,3}",
    "By the way, we use pnpm.",
)
_REASON = Rule("the start of an explanation", r",? because|[，,]\s?因为", "We pin it, because 3.0 breaks.")
_LIMIT = Rule(
    "words that limit the main clause, and so must stay with it",
    r"unless|except|only|but|however|until|if|must|always|除非|除了|但|只|必须",
    "Except on Fridays.",
)


@dataclass(frozen=True, slots=True)
class Verdict:
    """`rule` names what settled the action, and `reasons` show the arithmetic."""

    action: Action
    score: float
    reasons: tuple[str, ...]
    rule: Cause = "decay"


def judge(
    *, type: str, salience: float, age_days: float, idle_days: float, uses: int, ttl_days: float | None = None
) -> Verdict:
    """Judge a memory made `age_days` ago and last used `idle_days` ago. A time to live overrides all else."""
    idle_days, uses = max(0, idle_days), max(0, uses)
    score, reasons = _score(type, salience, idle_days, uses)
    rule: Cause = "decay"
    if type == "todo" and idle_days > STALE_TODO_DAYS:
        rule = "stale-todo"
        reasons.append(f"stale todo: {int(idle_days)}d > {STALE_TODO_DAYS}d without use -> DELETE")
    if ttl_days is not None and age_days > ttl_days:
        rule = "ttl"
        reasons.append(
            f"explicit ttl_days={ttl_days:g} exceeded (age {int(age_days)}d) -> DELETE, overrides type floor"
        )
    if rule != "decay":
        return Verdict("DELETE", score, tuple(reasons), rule)
    action, band = _band(score)
    return Verdict(action, score, (*reasons, f"score {score:.3f} {band} -> {action}"))


def _score(type: str, salience: float, idle_days: float, uses: int) -> tuple[float, list[str]]:
    recency = HALF_LIFE_DAYS / (HALF_LIFE_DAYS + idle_days)
    frequency = uses / (uses + 3)
    score = round(0.35 * salience + 0.35 * recency + 0.30 * frequency, 3)
    reasons = [
        f"value={salience:.3f} (salience)",
        f"recency={recency:.3f} ({int(idle_days)}d since last_used_at, half-life {HALF_LIFE_DAYS}d)",
        f"frequency={frequency:.3f} ({uses} use(s))",
    ]
    if type in STICKY_TYPES and score < STICKY_FLOOR:
        return STICKY_FLOOR, [*reasons, f"type floor: '{type}' is sticky, score raised to {STICKY_FLOOR:.2f}"]
    return score, reasons


def _band(score: float) -> tuple[Action, str]:
    if score >= KEEP_FROM:
        return "KEEP", f">= {KEEP_FROM}"
    if score >= COMPRESS_FROM:
        return "COMPRESS", f"in [{COMPRESS_FROM}, {KEEP_FROM})"
    return "DELETE", f"< {COMPRESS_FROM}"


def compress(text: str) -> str:
    """One line without the lead-in and, if it is long, without the explanation. It never cuts inside a clause."""
    line = " ".join(text.split())
    if (lead_in := _LEAD_IN.match(line)) and lead_in.end() < len(line):
        line = line[lead_in.end() :]
    if len(line) <= SHORT_ENOUGH:
        return line
    first = next(iter(split_sentences(line)), line)
    reason = _REASON.search(first)
    for head in (first[: reason.start()] if reason else first, first):
        rest = line.partition(head)[2] if head else line
        if len(head) >= SHORT_ENOUGH // 5 and not (_LIMIT.found_in(rest) or is_negated(rest)):
            return head
    return line
