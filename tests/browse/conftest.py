import asyncio
import os
from unittest import mock

import pytest
from rich.cells import cell_len
from textual import events

from finchmem.browse.app import Browser
from finchmem.operations.place import Place
from finchmem.store.store import Store


class User:
    """Someone at an 80 by 24 terminal, who waits for the screen to be still after each thing they do."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """As fast as a terminal can send them, so that none waits for the work of the one before."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.wait()

    async def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), y))
        await self.wait()

    async def wait(self):
        await self.pilot.pause(0)
        while tasks := set(self.app.session.tasks):
            await asyncio.wait(tasks)
            await self.pilot.pause(0)

    async def notice_changes(self):
        await self.app.session.catch_up()
        await self.wait()

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    def sees(self, words):
        return words in " ".join(" ".join(self.lines).split())


@pytest.fixture
def browse(box):
    """Runs a story, which is given a User."""

    def run(story, size=(80, 24), **env):
        async def tell():
            app = Browser(lambda: Place(Store(), box.cwd))
            try:
                async with app.run_test(size=size) as pilot:
                    user = User(pilot)
                    await app.session.refresh()  # the whole list, which follows the first screen
                    await user.wait()
                    try:
                        await story(user)
                    except AssertionError as error:
                        error.add_note("\n".join(user.lines))
                        raise
                assert not app.return_code
            finally:
                app.session.finish()

        with mock.patch.dict(os.environ, env):
            asyncio.run(tell())

    return run
