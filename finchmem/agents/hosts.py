"""What differs between the agents that finchmem runs inside: names, limits and units."""

from typing import NamedTuple

START, PROMPT, COMPACT, END = "session start", "prompt", "pre-compaction", "session end"


class Host(NamedTuple):
    name: str
    title: str
    events: dict[str, str]  # our name for each event, with the host's
    characters: int  # what one hook may add to the context, with a margin
    tokens: int
    end_seconds: int  # the time-out asked for at a session's end
    ticks_per_second: int  # the unit of a hook's `timeout`
    # Gemini CLI announces a compaction whenever it checks for the need of one, and starts no session after it.
    confirms_compaction: bool


_USUAL = {START: "SessionStart", PROMPT: "UserPromptSubmit", COMPACT: "PreCompact", END: "SessionEnd"}
_GEMINI = _USUAL | {PROMPT: "BeforeAgent", COMPACT: "PreCompress"}

HOSTS = {
    "claude": Host("claude", "Claude Code", _USUAL, 9500, 2400, 5, 1, True),
    "codex": Host("codex", "Codex", _USUAL, 8500, 2100, 3, 1, True),
    "gemini": Host("gemini", "Gemini CLI", _GEMINI, 9500, 2400, 5, 1000, False),
}
DEFAULT_HOST = "claude"
# Any host's name for an event is understood, so that a hook set up by hand without --agent works.
EVENTS = {theirs: ours for host in HOSTS.values() for ours, theirs in host.events.items()}
