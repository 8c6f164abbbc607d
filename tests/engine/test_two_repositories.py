"""A translation that lives in a repository of its own, beside the original's."""

import pytest

from tests.conftest import Folder

SETTINGS = '[[pair]]\nen = "../original/docs/{path}.md"\nzh = "{path}.md"\n'
ENGLISH, MORE = (
    "# Pump\n\nPrime the pump before use.\n",
    " Never let it run dry, or the seal will overheat.\n",
)
CHINESE, MORE_ZH = "# 水泵\n\n使用前请先给水泵灌水。\n", "切勿让它空转，否则密封件会过热。\n"


@pytest.fixture
def on_day(monkeypatch):
    return lambda day: monkeypatch.setenv("GIT_COMMITTER_DATE", f"2024-03-{day:02}T12:00:00Z")


@pytest.fixture
def original(folder, on_day):
    original = Folder(folder.root.parent / "original")
    original.root.mkdir()
    on_day(1)
    original.commit({"docs/pump.md": ENGLISH})
    on_day(2)
    folder.commit({"reviewer.toml": SETTINGS, "pump.md": CHINESE})
    return original


def test_history_follows_both_by_the_clock(folder, original, on_day):
    for day in (3, 4, 5):  # more commits here, but none is newer than the change
        on_day(day)
        folder.commit()
    on_day(6)
    original.commit({"docs/pump.md": ENGLISH.rstrip() + MORE})
    assert folder.found() == ["history/outdated pump.md:3:1"]
    on_day(7)
    assert folder.commit({"pump.md": CHINESE.rstrip() + MORE_ZH}).found(hints=True) == []
