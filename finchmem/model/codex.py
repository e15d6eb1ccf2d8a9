"""The user's installed Codex as the model."""

import json
from pathlib import Path

from finchmem.config import read_toml
from finchmem.errors import InputError
from finchmem.model.command import Ended, execute, scratch_folder
from finchmem.model.exchange import Json, ModelError, NotSentError, Prompt, Reply, detail, json_objects, token_count
from finchmem.model.settings import ModelSettings, find_program
from finchmem.transcripts.hosts import codex_home

CHEAP_MODEL = "gpt-6-luna"
_ALONE = ("exec", "-", "--ephemeral", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check", "--json")
_FEATURES_OFF = ("hooks", "plugins", "apps", "goals", "view_image", "sleep_tool", "image_generation")
_SETTINGS: Json = {
    "web_search": "disabled",
    "project_doc_max_bytes": 0,
    "skills.include_instructions": False,
    "include_permissions_instructions": False,
    "include_environment_context": False,
    "agents.enabled": False,
    "tools.experimental_request_user_input.enabled": False,
    "model_reasoning_effort": "low",
    "approval_policy": "never",
    "analytics.enabled": False,
    "check_for_update_on_startup": False,
}
# A model's entry in Codex's catalog brings tools that no setting turns off.
_NO_TOOLS: Json = {
    "tool_mode": None,
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
    "multi_agent_version": None,
    "supports_search_tool": False,
}
# What says where the user's Codex sends its requests. None of these holds a credential.
_ROUTE_KEYS = ("model_provider", "openai_base_url", "chatgpt_base_url", "cli_auth_credentials_store")
_PROVIDER_KEYS = ("name", "base_url", "wire_api", "env_key", "env_http_headers", "query_params", "requires_openai_auth")
_CATALOG_SECONDS = 20


def ask_codex(settings: ModelSettings, prompt: Prompt) -> Reply:
    """Raises ModelError, with Codex's own words where it gave any."""
    name = settings.name or CHEAP_MODEL
    with scratch_folder() as files, scratch_folder() as empty:
        options = _SETTINGS | _route() | _reach(prompt.folder)
        # The file takes the place of Codex's own long instructions. It is sent twice, so ours are not in it.
        options["model_instructions_file"] = _written(files / "instructions.md", "Follow the developer's instructions.")
        options["developer_instructions"] = prompt.instructions
        if catalog := _catalog(name, empty):
            options["model_catalog_json"] = _written(files / "catalog.json", json.dumps(catalog))
        schema = _written(files / "schema.json", json.dumps(prompt.schema))
        command = ["codex", *_ALONE, "-m", name, "--output-schema", schema]
        command += [part for feature in _FEATURES_OFF for part in ("--disable", feature)]
        command += [] if prompt.folder else ["--disable", "shell_tool", "-s", "read-only"]
        command += [part for key, value in options.items() for part in ("-c", f"{key}={_toml(value)}")]
        return _reply(execute(command, prompt.material, prompt.folder or empty, settings.timeout))


def _route() -> Json:
    """The user's provider. Their config is otherwise ignored, but a conversation goes only where it went before."""
    try:
        config = read_toml(codex_home() / "config.toml")
    except (InputError, OSError):
        raise ModelError("command `codex` has a config.toml that cannot be read") from None
    route = {key: config[key] for key in _ROUTE_KEYS if isinstance(config.get(key), str)}
    providers, chosen = config.get("model_providers"), route.get("model_provider")
    if isinstance(providers, dict) and isinstance(provider := providers.get(chosen), dict):
        route["model_providers"] = {chosen: {key: provider[key] for key in _PROVIDER_KEYS if key in provider}}
    return route


def _reach(folder: Path | None) -> Json:
    """A sandbox that reads the folder and the system's programs. The plain read-only one reads the whole disk."""
    if not folder:
        return {}
    program = Path(find_program("codex") or "codex").resolve()  # the sandbox starts Codex again inside itself
    package = next((parent for parent in program.parents if parent.name == "@openai"), program)
    readable = dict.fromkeys([":minimal", str(package), str(folder)], "read")
    return {"default_permissions": "finchmem", "permissions.finchmem.filesystem": readable}


def _catalog(name: str, folder: Path) -> Json | None:
    """The model's entry without its tools, where this Codex knows the model."""
    listed = execute(["codex", "debug", "models", "--bundled"], "", folder, _CATALOG_SECONDS)
    try:
        return next({"models": [m | _NO_TOOLS]} for m in json.loads(listed.stdout)["models"] if m["slug"] == name)
    except (ValueError, LookupError, TypeError, StopIteration):
        return None


def _written(path: Path, text: str) -> str:
    path.write_text(text, encoding="utf-8")
    return str(path)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False, default=str)


def _reply(ended: Ended) -> Reply:
    text, usage, error, failed = "", None, "", bool(ended.status)
    for event in json_objects(ended.stdout):
        kind, item = event.get("type"), event.get("item")
        if kind == "item.completed" and isinstance(item, dict) and item.get("type") == "agent_message":
            text = str(item.get("text") or "")
        elif kind == "turn.completed":
            usage = event.get("usage")
        elif kind in ("error", "turn.failed"):
            cause = event.get("error", event)
            error = str(cause.get("message") or "") if isinstance(cause, dict) else str(cause)
            failed |= kind == "turn.failed"
    if failed:
        fault = ModelError if text or usage else NotSentError
        raise fault(f"command `codex` failed{detail(error or ended.last_words or f'status {ended.status}')}")
    return Reply(text, False, token_count(usage, "input_tokens"), token_count(usage, "output_tokens"))
