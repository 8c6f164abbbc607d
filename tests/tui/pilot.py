"""Drives the terminal UI through Textual's Pilot."""

import asyncio
import functools
import inspect
from contextlib import asynccontextmanager

import pytest

from reviewer.engine.plan import Options, make_plan
from reviewer.session.session import Session
from reviewer.tui.app import ReviewApp

EN = "# Serving\n\nIt needs 16 GB for list[int] in [/path].\n\nStop kubernetes with `SIGTERM`.\n"
ZH = "# 部署\n\n[/path] 中的 list[int] 需要 8 GB。\n\n用 `SIGTERM` 停止 Kubernetes。\n"
PAGES = {"a_en.md": EN, "a_cn.md": ZH, "b_en.md": "A colour prediction on kubernetes.\n"}
PAGES["reviewer.toml"] = 'packs = ["names", "machine-learning"]\n'


def piloted(test):
    @functools.wraps(test)
    def run(*arguments, **options):
        asyncio.run(test(*arguments, **options))

    run.__signature__ = inspect.signature(test)
    return run


class Reviewer:
    def __init__(self, session, pilot):
        self.session, self.pilot, self.app = session, pilot, pilot.app

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        """Gives the screen afterwards."""
        await self.pilot.press(*keys)
        await self.pilot.pause()
        return self.screen

    async def wait_for(self, words):
        for _ in range(600):
            if words in self.screen:
                return self.screen
            await self.pilot.pause(0.05)
        pytest.fail(f"no {words!r} on the screen:\n{self.screen}")

    async def paste(self, text):
        from textual.events import Paste  # Textual must be first imported by the product, which configures it

        self.app.post_message(Paste(text))
        return await self.press()

    async def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.screen.split("\n")) if words in line)
        await self.pilot.click(offset=(line.index(words), y))
        return await self.press()


@asynccontextmanager
async def reviewing(folder, pages=PAGES, size=(160, 40), paths=(), **options):
    folder.write(pages)
    with Session(make_plan(paths, Options(hints=True, **options))) as session:
        session.live.finish()
        async with ReviewApp(session).run_test(size=size) as pilot:
            await pilot.pause()
            yield Reviewer(session, pilot)
