"""Every key, pressed through Textual's Pilot."""

import sys
from contextlib import nullcontext

import pytest

from reviewer.project.settings import DECISIONS_FILE
from reviewer.tui.keys import KEYS
from tests.tui.pilot import EN, PAGES, ZH, piloted, reviewing


@pytest.mark.parametrize(("size", "side_by_side"), [((80, 24), False), ((200, 50), True)])
@piloted
async def test_it_opens_on_the_first_finding_with_text_as_written(folder, size, side_by_side):
    async with reviewing(folder, size=size) as user:
        english, chinese = "It needs 16 GB for list[int] in [/path].", "[/path] 中的 list[int] 需要 8 GB。"
        for words in (english, chinese, "English says 16, Chinese says 8", "0 done, 4 left", "q quit"):
            assert words in user.screen
        assert any(english in line and chinese in line for line in user.screen.split("\n")) == side_by_side


@piloted
async def test_moving(folder):
    async with reviewing(folder) as user:
        moves = {
            "j": 2,
            "down": 3,
            "k": 2,
            "up": 1,
            "J": 3,
            "K": 2,
            "end": 4,
            "home": 1,
            "pagedown": 4,
            "pageup": 1,
        }
        for key, position in moves.items():
            assert f"Finding {position} of 4" in await user.press(key), key


@piloted
async def test_accept_dismiss_approve_and_undo(folder):
    async with reviewing(folder) as user:
        screen = await user.press("v")
        assert "+ Stop Kubernetes with" in screen
        assert "glossary Kubernetes" in screen
        assert "3 done, 1 left" in await user.press("a", "d")
        assert folder.found() == ["glossary/case b_en.md:1:24"]
        await user.press("D", *"原文如此 ada", "enter")
        await user.wait_for("Nothing is left")
        assert "原文如此 ada" in folder.read(DECISIONS_FILE)
        for key in "aAedDvlEOr":
            assert "there is no" in await user.press(key), key
        assert "0 done, 4 left" in await user.press(*"uuuu")
        assert folder.read("a_en.md") == EN


@piloted
async def test_accept_everywhere_shows_a_preview_first(folder):
    async with reviewing(folder) as user:
        screen = await user.press("j", "A")
        assert "Accept 2 fixes in 2 files" in screen
        assert "+ A colour prediction on Kubernetes." in screen
        await user.press("escape")
        assert folder.read("a_en.md") == EN
        assert "Accept 1 fix in 1 file" in await user.press("A", "j", "k", "space")
        await user.press("enter")
        await user.app.workers.wait_for_complete()
        assert "Fixed 1 of 1" in await user.press()
        assert (folder.read("a_en.md"), "Kubernetes" in folder.read("b_en.md")) == (EN, True)


@piloted
async def test_editing_either_side_checks_it_again(folder):
    async with reviewing(folder) as user:
        assert "Nothing was changed" in await user.press("e", "ctrl+s")
        assert "1 finding left" in await user.press("e", "backspace", "4", "ctrl+s")
        await user.press("e", "backspace", *"16", "end")
        await user.paste("见下文。")
        assert "no finding left" in await user.press("tab", "end", *" Or so.", "ctrl+s")
        assert folder.read("a_cn.md") == ZH.replace("8 GB。", "16 GB。见下文。")
        assert folder.read("a_en.md") == EN.replace("[/path].", "[/path]. Or so.")


@piloted
async def test_a_read_only_file_gives_a_message_and_keeps_what_was_typed(folder):
    async with reviewing(folder) as user:
        (folder.root / "a_cn.md").chmod(0o444)
        screen = await user.press("e", *"百万", "ctrl+s")
        assert ("read-only" in screen, "8百万" in screen, folder.read("a_cn.md")) == (True, True, ZH)
        assert "Esc again discards" in await user.press("escape")
        assert "1 done" in await user.press("escape", "d")


@piloted
async def test_the_editor_opens_at_the_line_and_its_work_is_checked(folder, monkeypatch, tmp_path):
    script = tmp_path / "editor.py"
    script.write_text(
        "import pathlib, sys\n"
        "file = pathlib.Path(sys.argv[2])\n"
        "note = f'\\n<!-- {sys.argv[1]} -->\\n'.encode()\n"
        "file.write_bytes(file.read_bytes().replace(b'8 GB', b'16 GB') + note)\n"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')
    async with reviewing(folder) as user:
        assert "cannot be handed over" in await user.press("E")
        monkeypatch.setattr(user.app, "suspend", nullcontext)  # the Pilot has no terminal to hand over
        assert "Reloaded a_en.md" in await user.press("O")
        assert "3 left" in await user.press("E")
        assert all(folder.read(name).endswith("<!-- +3 -->\n") for name in ("a_en.md", "a_cn.md"))


@piloted
async def test_adding_to_the_glossary(folder):
    async with reviewing(folder) as user:
        assert "colour prediction" in await user.press("J", "g")
        assert "3 left" in await user.press("enter")
        await user.press("home", "g", *"serving", "tab", *"服务", "down", *"部署", "enter")
        assert 'use "服务" instead of "部署"' in user.screen
        assert "glossary/avoid a_cn.md:1:3" in folder.found()


@piloted
async def test_the_concordance_leads_to_the_page(folder):
    async with reviewing(folder) as user:
        screen = await user.press("end", "c")
        assert "1 translated use" in screen
        assert "用 `SIGTERM` 停止 Kubernetes。" in screen
        await user.paste("部署")
        await user.press("down", "enter")
        assert (user.session.reading.unit.zh, user.session.reading.row) == ("a_cn.md", 0)


@piloted
async def test_filter_and_pages(folder):
    async with reviewing(folder) as user:
        assert "of 2, filtered: case" in await user.press("/", *"case")
        assert "of 4" in await user.press("escape")
        assert "No finding passes" in await user.press("/", *"[/x]", "enter")
        assert "of 4" in await user.press("escape")
        assert "of 2, filtered: b_en.md" in await user.press("p", *"b_en", "enter")
        assert "of 4" in await user.press("p", "enter")


@piloted
async def test_reading_scrolls_a_whole_page_and_draws_its_gaps(folder):
    steps = range(100, 160)
    pages = {
        "a_en.md": "".join(f"Step {n} uses `tool{n}` for the work.\n\n" for n in steps),
        "a_cn.md": "".join(f"第 {n} 步使用 `tool{n}` 完成。\n\n" for n in steps if n != 130),
    }
    async with reviewing(folder, pages) as user:
        assert "╱╱ no Chinese ╱╱" in user.screen
        assert "has no fix" in await user.press("a")
        assert "tool140" not in user.screen
        assert "tool140" in await user.press("ctrl+d")
        assert "tool140" not in await user.press("ctrl+u")
        assert "tool159" in await user.press("r", "end")
        assert "tool100" in await user.press("home")
        assert "Dismissed" in await user.press("J", "d")
        await user.press("enter")
        await user.wait_for("Nothing is left")


@piloted
async def test_correcting_a_link(folder):
    async with reviewing(folder) as user:
        assert "Linked" in await user.press("l", "space", "j", "space", "tab", "k", "enter")
        links = [
            ([p.line for p in r.en], [p.line for p in r.zh])
            for r in user.session.store.pages[user.session.plan.units[0]].rows
        ]
        assert ([3], [5]) in links
        assert '"link"' in folder.read(DECISIONS_FILE)


@piloted
async def test_help_notes_theme_export_and_quit(folder):
    async with reviewing(folder, {**PAGES, "broken_en.md": b"\xff"}, size=(160, 50)) as user:
        screen = await user.press("?")
        assert [binding.tooltip for binding in KEYS if binding.tooltip not in screen] == []
        assert "drift/number:" in screen
        assert "1 failure" in await user.press("q")
        assert "broken_en.md:1: not valid UTF-8" in await user.press("n")
        await user.press("escape", "t")
        assert not user.app.current_theme.dark
        assert "Wrote review.md" in await user.press("x", "enter")
        assert "English says 16" in folder.read("review.md")
        await user.pilot.press("q")
    assert user.app.return_code == 0


@piloted
async def test_the_mouse(folder):
    async with reviewing(folder) as user:
        assert "Finding 3 of 4" in await user.click("glossary/avoid")
        assert "1 done" in await user.click("dismiss")
        assert "filtered: a_cn.md" in await user.click("a_cn.md   ")
        await user.click("Serving")
        assert user.session.reading.row == 0


@piloted
async def test_a_documents_control_characters_never_reach_the_terminal(folder):
    async with reviewing(folder, {"a_en.md": "On kubernetes \x1b[31m red\x07.\n"}) as user:
        for keys in ((), ("A",), ("escape", "g"), ("escape", "e"), ("x",)):
            screen = await user.press(*keys)
            assert ("\x1b" in screen, "\x07" in screen) == (False, False)
        assert "cannot be edited here" in screen


@piloted
async def test_the_reviewer_chooses_which_value_is_right(folder):
    async with reviewing(folder) as user:
        assert "1 the English is right: 8 → 16" in user.screen
        assert "2 the Chinese is right: 16 → 8" in user.screen
        assert "choose with 1 or 2" in await user.press("a")
        assert "1 done, 3 left" in await user.press("1")
        assert (folder.read("a_en.md"), folder.read("a_cn.md")) == (EN, ZH.replace("8", "16"))
        await user.press("u", "2")
        assert (folder.read("a_en.md"), folder.read("a_cn.md")) == (EN.replace("16", "8"), ZH)
        assert "no such choice" in await user.press("1")
