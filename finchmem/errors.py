"""Failures that a user can act on. Each message is one line: the cause, then the next step."""

import errno


class FinchmemError(Exception):
    """Base of every error that finchmem raises on purpose. `code` is stable; the wording is not."""

    code = "failed"
    exit_status = 1

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        if code:
            self.code = code


class UsageError(FinchmemError):
    """The arguments make no sense together, or one of them is malformed."""

    code = "usage"
    exit_status = 2


class InputError(FinchmemError):
    """A transcript, a settings file or another input cannot be read."""

    code = "bad_input"


class StoreError(FinchmemError):
    """The store cannot be opened or written."""

    code = "store"


class NotFoundError(FinchmemError):
    """No memory, proposal, session or change matches, or several do where one is needed."""

    code = "not_found"


class ChangedError(FinchmemError):
    """A file changed after it was read, so the write would lose somebody's edit."""

    code = "changed"


class SecretError(FinchmemError):
    """The text holds a secret, and secrets are never stored."""

    code = "secret"


class SyncError(FinchmemError):
    """The store could not be brought in step with its remote."""

    code = "sync"


def advice_for(error: Exception) -> str:
    """The next step after a file or a database failed. An agent's sandbox shows as a refusal, not as a bad disk."""
    is_refused = isinstance(error, PermissionError) or getattr(error, "errno", None) == errno.EROFS
    if is_refused or getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
        return "Check its permissions. In an agent's sandbox, use finchmem's MCP tools or have the command allowed."
    return "Check the path and the disk, then try again."
