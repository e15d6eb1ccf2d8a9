"""The user's installed Claude Code as the model."""

import json

from finchmem.model.command import execute, scratch_folder
from finchmem.model.exchange import (
    BadReplyError,
    Json,
    ModelError,
    NotSentError,
    Prompt,
    Reply,
    detail,
    json_objects,
    token_count,
)
from finchmem.model.settings import ModelSettings

CHEAP_MODEL = "haiku"
# No hooks, plugins, instruction files, MCP servers, skills or saved session. `--bare` would also ignore the sign-in.
_ALONE = ("-p", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence")
# With nobody to ask, a read outside the working folder is refused.
_READING = ("--tools", "Read,Grep,Glob", "--permission-mode", "dontAsk")
_ENVIRONMENT = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # else "@/any/path" in a conversation sends that file, even with no tools
    "CLAUDE_CODE_MAX_RETRIES": "0",  # else a rate limit takes most of a minute to be reported
}
_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def ask_claude(settings: ModelSettings, prompt: Prompt) -> Reply:
    """Raises ModelError, with Claude Code's own words where it gave any."""
    command = [
        *("claude", *_ALONE, *(_READING if prompt.folder else ("--tools", ""))),
        *("--model", settings.name or CHEAP_MODEL, "--effort", "low", "--system-prompt", prompt.instructions),
        *("--output-format", "json", "--json-schema", json.dumps(prompt.schema)),
    ]
    with scratch_folder() as empty:
        ended = execute(command, prompt.material, prompt.folder or empty, settings.timeout, _ENVIRONMENT)
    result = _result(ended.stdout)
    if ended.status or result.get("is_error"):
        words = result.get("result") or result.get("errors") or ended.last_words or f"status {ended.status}"
        fault = ModelError if token_count(result.get("usage"), *_INPUT_COUNTS) else NotSentError
        raise fault(f"command `claude` failed{detail(str(words))}")
    if not result:
        raise BadReplyError("command `claude` printed no result")
    answer, usage = result.get("structured_output"), result.get("usage")
    return Reply(
        json.dumps(answer) if isinstance(answer, dict) else str(result.get("result") or ""),
        tokens_sent=token_count(usage, *_INPUT_COUNTS),
        tokens_received=token_count(usage, "output_tokens"),
    )


def _result(output: str) -> Json:
    """The last message that holds a result. With `verbose` in the user's settings, every message is printed."""
    results = [found for found in json_objects(output) if found.keys() & {"result", "structured_output", "is_error"}]
    return results[-1] if results else {}
