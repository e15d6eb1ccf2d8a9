"""finchmem inside an agent: hooks, installers and the MCP server."""
