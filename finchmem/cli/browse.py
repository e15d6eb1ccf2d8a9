"""The `browse` command."""

import gc
import os
import sys

import click

from finchmem.cli.command import Call, command
from finchmem.clock import resolve_now
from finchmem.errors import FinchmemError
from finchmem.operations.place import Place
from finchmem.store.store import Store


@command("browse")
def browse(call: Call) -> int | None:
    """Go through the inbox, the facts and the sweep, full-screen."""
    if not call.interactive or os.environ.get("TERM") == "dumb":
        raise FinchmemError("browse needs a terminal. Use `finchmem review` and `finchmem list`.", "no_terminal")
    gc.disable()  # until the first screen is drawn
    from finchmem.browse.app import Browser

    # The clock is read anew each time, since the browser may stay open for days.
    now = click.get_current_context().params["now"]
    call.store.cache.close()  # a store that cannot be opened is refused here, in one line
    browser = Browser(lambda: Place(Store(call.store_path, resolve_now(now)), call.cwd))
    sys.setswitchinterval(0.001)  # a key must not wait long for the thread that reads the store
    try:
        browser.run()
    finally:
        browser.session.finish()
    return browser.return_code
