"""The MCP server, on the official SDK. Importing this needs the `mcp` extra."""

import functools
import inspect
import json
from collections.abc import Callable
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from finchmem import __version__
from finchmem.agents.guidance import what_to_keep
from finchmem.agents.setup.places import claude_has_server
from finchmem.agents.tools import Tools
from finchmem.errors import FinchmemError
from finchmem.text.plain import one_line, printable
from finchmem.text.secrets import redact

_INSTRUCTIONS = (
    "The user's long-term memory. Use recall before asking for something that they may have said before. "
    "Nothing is saved or removed without their yes: propose, show one numbered list, wait for the answer, then review. "
    'Their own "remember ..." or "forget ..." is that yes. Never read the store\'s files in bulk.'
)


def _hints(*, read_only: bool = False, destructive: bool = False, idempotent: bool = False) -> ToolAnnotations:
    return ToolAnnotations(
        read_only_hint=read_only, destructive_hint=destructive, idempotent_hint=idempotent, open_world_hint=False
    )


_TOOLS = {
    "recall": _hints(read_only=True, idempotent=True),
    "propose": _hints(idempotent=True),
    "review": _hints(destructive=True),
    "forget": _hints(destructive=True, idempotent=True),
    "sweep": _hints(idempotent=True),  # it adds to the inbox
    "stamp": _hints(destructive=True),  # two of its verdicts take a fact out of recall
}


def serve(store_path: str | None, now: str | None, as_plugin: bool = False) -> None:
    """Answer on standard input and output until the host closes them."""
    tools = Tools(store_path, now)
    is_second = as_plugin and claude_has_server(tools.folder)
    server = MCPServer(
        "finchmem", instructions=None if is_second else _INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    for name, hints in () if is_second else _TOOLS.items():
        tool = getattr(tools, name)
        description = (inspect.getdoc(tool) or "").replace("{what to keep}", what_to_keep())
        server.add_tool(_served(tool), description=description, annotations=hints, structured_output=False)
    server.run("stdio")


def _served(tool: Callable[..., Any]) -> Callable[..., CallToolResult]:
    """The SDK hides the text of every exception but its own, and the model needs the cause to mend its call."""

    @functools.wraps(tool)
    def call(**arguments: Any) -> CallToolResult:
        try:
            result = tool(**arguments)
        except (FinchmemError, OSError) as error:
            raise ToolError(one_line(printable(redact(str(error))))) from None
        text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
        text = text.encode("utf-8", "replace").decode()  # a file's name may hold what UTF-8 cannot
        return CallToolResult(content=[TextContent(type="text", text=text)])

    return call
