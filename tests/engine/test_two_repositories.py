"""A translation that lives in a repository of its own, beside the original's."""

import pytest

from reviewer.engine.plan import Options, make_plan
from reviewer.model import InputError
from reviewer.session.session import Session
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


def test_since_sees_the_other_repository(folder, original, on_day):
    on_day(3)
    original.commit({"docs/old.md": "On Github.\n"}).git("tag", "synced")
    original.git("switch", "--quiet", "--create", "topic")
    original.commit({"docs/pump.md": ENGLISH.rstrip() + MORE})
    assert folder.found(since="main") == folder.found(since="synced") == ["history/outdated pump.md:3:1"]
    assert folder.found(since="HEAD") == []
    assert 'has no "synced"' in folder.check(since="synced").notes[0]
    with pytest.raises(InputError, match="git knows no"):
        folder.check(since="nowhere")


def test_since_sees_a_page_that_the_other_repository_lost(folder, original):
    original.git("rm", "--quiet", "docs/pump.md")
    assert folder.check(since="HEAD").summary["unpaired_pages"] == 1


def test_since_compares_a_submodule_with_the_commit_that_was_pinned(folder, original):
    folder.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", "../original", "upstream")
    folder.commit({"reviewer.toml": SETTINGS.replace("../original", "upstream")})
    Folder(folder.root / "upstream").commit({"docs/pump.md": ENGLISH + "\nSee Github.\n"})
    assert "glossary/case upstream/docs/pump.md:5:5" in folder.commit().found(since="HEAD~1")
    assert folder.found(since="HEAD") == []


def test_pages_that_only_the_other_repository_has_are_counted(folder, original):
    original.write({"docs/valve.md": "Open the valve.\n", "README.md": "No pattern covers this.\n"})
    assert [unit.paths for unit in folder.check().coverage] == [
        ("../original/docs/pump.md", "pump.md"),
        ("../original/docs/valve.md",),
    ]


@pytest.mark.parametrize("paths", [["../original/docs/pump.md"], ["../original"], [".", "../original/docs"]])
def test_naming_the_other_repository_keeps_the_settings(folder, original, paths):
    assert folder.check(*paths).summary["pairs"] == 1


def test_decisions_and_fixes_reach_the_other_repository(folder, original):
    original.write({"docs/pump.md": ENGLISH + "\nSee Github.\n\nAsk on Github.\n"})
    with Session(make_plan([".", "../original"], Options(select=["glossary"]))) as session:
        session.live.finish()
        session.dismiss(session.require_item())
        session.accept()
    assert original.read("docs/pump.md").endswith("See Github.\n\nAsk on GitHub.\n")
    assert folder.found(select=["glossary"]) == []
    assert original.git("status", "--short") == " M docs/pump.md\n"


def test_the_rules_can_be_kept_off_the_other_repository(folder, original):
    original.write({"docs/valve.md": "See Github.\n"})
    assert folder.found() == ["glossary/case ../original/docs/valve.md:1:5"]
    folder.write({"reviewer.toml": SETTINGS + '[per-path-ignores]\n"../original/**" = ["glossary/case"]\n'})
    assert folder.found() == []


def test_the_settings_may_stand_above_both(folder, original, monkeypatch):
    above = Folder(folder.root.parent)
    above.write({"reviewer.toml": '[[pair]]\nen = "original/docs/{path}.md"\nzh = "project/{path}.md"\n'})
    original.write({"docs/pump.md": ENGLISH.rstrip() + MORE})
    monkeypatch.chdir(above.root)
    assert above.found(since="main") == ["history/outdated project/pump.md:3:1"]
