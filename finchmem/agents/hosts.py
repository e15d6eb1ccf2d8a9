"""What differs between the agents that finchmem runs inside: names, limits and units."""

from typing import NamedTuple

START, PROMPT, COMPACT, END = "session start", "prompt", "pre-compaction", "session end"
ACTION, FAILURE, SUBAGENT = "tool call", "failure", "sub-agent"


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
    # Whether a hook can have the user asked. Codex runs the call anyway, and a headless Gemini CLI waits for ever.
    can_ask: bool
    hears_before_call: bool  # Gemini CLI takes context only after a call
    tools: dict[str, str]  # for an event of ours, the tools that are worth a hook, as the host's matcher


_USUAL = {START: "SessionStart", PROMPT: "UserPromptSubmit", COMPACT: "PreCompact", END: "SessionEnd"}
_CLAUDE = _USUAL | {ACTION: "PreToolUse", FAILURE: "PostToolUseFailure", SUBAGENT: "SubagentStart"}
# These two have no event for a failure alone, so that hook runs after every command.
_CODEX = _CLAUDE | {FAILURE: "PostToolUse"}
_GEMINI = _USUAL | {PROMPT: "BeforeAgent", COMPACT: "PreCompress", ACTION: "BeforeTool", FAILURE: "AfterTool"}
# Cursor takes no context with a prompt, and its hooks before a call must answer "allow" or stop it.
_CURSOR = {START: "sessionStart", COMPACT: "preCompact", END: "sessionEnd", FAILURE: "postToolUse"}

_CLAUDE_TOOLS = {ACTION: "Bash|PowerShell|Edit|Write|MultiEdit|NotebookEdit", FAILURE: "Bash|PowerShell"}
_CODEX_TOOLS = {ACTION: "Bash|apply_patch", FAILURE: "Bash"}
_GEMINI_TOOLS = dict.fromkeys((ACTION, FAILURE), "^(run_shell_command|replace|write_file)$")

HOSTS = {
    "claude": Host("claude", "Claude Code", _CLAUDE, 9500, 2400, 5, 1, True, True, True, _CLAUDE_TOOLS),
    "codex": Host("codex", "Codex", _CODEX, 8500, 2100, 3, 1, True, False, True, _CODEX_TOOLS),
    "gemini": Host("gemini", "Gemini CLI", _GEMINI, 9500, 2400, 5, 1000, False, False, False, _GEMINI_TOOLS),
    # Its plugin, templates/opencode/finchmem.js, sends Claude Code's events and picks the tools.
    "opencode": Host("opencode", "OpenCode", _CLAUDE, 9500, 2400, 5, 1, True, False, True, {}),
    "cursor": Host("cursor", "Cursor", _CURSOR, 9500, 2400, 5, 1, True, False, False, {FAILURE: "Shell|Write"}),
}
DEFAULT_HOST = "claude"
# Any host's name for an event is understood, so that a hook set up by hand without --agent works.
# Cursor's are not: it also runs Claude Code's hooks, under its own names, and those must not serve it a second time.
EVENTS = {theirs: ours for events in (_CLAUDE, _CODEX, _GEMINI) for ours, theirs in events.items()}
