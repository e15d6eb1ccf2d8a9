"""One function a command: it chooses the project, takes the lock, runs, and returns data that has its own JSON.

The command line, the Python API, MCP, the hooks and the browser all call these, and hold no rule themselves. Each
function takes a `Place` first. Nothing is imported here, because the prompt hook starts in this package.
"""
