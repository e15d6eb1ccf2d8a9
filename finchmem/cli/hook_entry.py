"""`finchmem hook`, without Click. Whatever goes wrong, it exits 0: status 2 would block a prompt or a tool call."""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from finchmem.agents.event import Event, Reply


def run_hook(arguments: list[str]) -> None:
    if sys.stdin and sys.stdin.isatty():
        print("An agent runs this, with its event on standard input. See `finchmem install --help`.", file=sys.stderr)
        return
    gc.disable()  # the process is short, and the collector would walk every file's record many times
    reply: dict[str, object] = {}
    event = None
    try:
        from finchmem.cli.stdin import read_limited

        data = read_limited(sys.stdin.buffer, "the hook's event") if sys.stdin else b""
        if not os.environ.get("FINCHMEM_NESTED"):
            from finchmem.agents.event import read_event

            event = read_event(arguments, data)
            if not ("--plugin" in arguments and _is_also_installed(event)):
                reply = _in_hosts_form(event, _answer_in_time(event))
    except BaseException as error:
        failure = _logged(error, event)
        reply = {"error": failure} if "--json" in arguments else {}
    if reply or "--json" in arguments:
        _print(reply)
    os._exit(0)  # all is written, and tearing the interpreter down would keep the prompt waiting


def _is_also_installed(event: "Event") -> bool:
    """Then the plugin's hook stands aside, or everything would be served twice."""
    from finchmem.agents.setup.places import is_installed

    return is_installed(event.agent, event.folder)


def _in_hosts_form(event: "Event", reply: "Reply") -> dict[str, object]:
    """A guard asks or holds back. Nothing here ever says `allow`, which would pass over the host's own checks."""
    if reply.question and event.agent == "gemini":
        return {"decision": "deny", "reason": reply.question}
    if event.agent == "cursor":
        return {"additional_context": reply.context} if reply.context else {}
    output = {"additionalContext": reply.context} if reply.context else {}
    if reply.question:
        output["permissionDecision"] = "ask" if event.host.can_ask else "deny"
        output["permissionDecisionReason"] = reply.question
    return {"hookSpecificOutput": {"hookEventName": event.name, **output}} if output else {}


def _answer_in_time(event: "Event") -> "Reply":
    """Work that outlasts the hook's patience is begun again in the background, and this process ends."""
    import _thread

    from finchmem.agents.hooks import PATIENCE, answer, hand_over

    working = _thread.allocate_lock()

    def watch() -> None:
        if not working.acquire(timeout=PATIENCE.get(event.kind or "", -1)):
            try:
                hand_over(event)
            except Exception as error:
                _logged(error, event)
            finally:
                os._exit(0)  # as safe as a kill: the cache rolls back, and a transaction is recovered

    with working:
        _thread.start_new_thread(watch, ())
        return answer(event)


def _logged(error: BaseException, event: "Event | None") -> dict[str, str]:
    import contextlib

    message = "The hook failed."
    with contextlib.suppress(BaseException):  # even a broken installation must not block a prompt
        from finchmem.agents.failures import log_failure

        message = log_failure((event and event.kind) or "hook", error)
    return {"code": str(getattr(error, "code", "failed")), "message": message}


def _print(reply: dict[str, object]) -> None:
    import contextlib
    import json

    # Past sys.stdout, whose flush at exit would change the status if the host has closed the pipe.
    with contextlib.suppress(OSError), open(1, "wb", closefd=False) as stream:
        stream.write(json.dumps(reply).encode() + b"\n")
