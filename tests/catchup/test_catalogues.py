"""A Sphinx page and its catalogue, through `check`, `todo`, `apply`, `status` and `--fix`."""

import json
import subprocess

import polib
import pytest

from tests.conftest import PO_HEADER

PAGE, PO = "docs/guide/oven.rst", "docs/locale/zh_CN/LC_MESSAGES/guide/oven.po"
TEXT = "Oven\n====\n\nThe oven heats up to\n220 degrees.\n\nLet it cool.\n"
ENTRIES = {
    "Oven": "烤箱",
    "The oven heats up to 220 degrees.": "烤箱最高可加热到 220 度。",
    "Let it cool.": "让它冷却。",
}
EDITED = TEXT.replace("220", "250").replace("Let it", "Never use foil.\n\nLet it")
ANSWERS = {
    "The oven heats up to 250 degrees.": "烤箱最高可加热到 250 度。",
    "Never use foil.": "切勿使用锡纸。",
}


def catalogue(entries, page="guide/oven.rst", start="../../"):
    return PO_HEADER + "\n".join(
        f'#: {start}{page}:1\nmsgid "{en}"\nmsgstr "{zh}"\n' for en, zh in entries.items()
    )


@pytest.fixture
def oven(folder):
    return folder.write({PAGE: TEXT, PO: catalogue(ENTRIES)})


def status(folder):
    return json.loads(folder.run("status", "--format", "json").stdout)


def test_a_page_that_is_in_step_is_translated_and_has_no_work(oven, translator):
    assert (oven.found(), translator.tasks(new_pages=True), oven.check().summary["unpaired_pages"]) == (
        [],
        [],
        0,
    )
    figures = status(oven)
    assert (figures["total"]["pages"], figures["total"]["translated"], figures["lacking"]["zh"]) == (1, 3, [])


@pytest.mark.parametrize(
    ("page", "po", "location"),
    [
        (
            "docs/source/guide/oven.rst",
            "docs/source/locales/zh_CN/LC_MESSAGES/guide/oven.po",
            "../../source/",
        ),
        ("docs/source/guide/oven.rst", "docs/locale/zh/LC_MESSAGES/guide/oven.po", "../source/"),
        (PAGE, "docs/locale/zh_CN/LC_MESSAGES/guide.po", "../../"),
        (PAGE, "docs/locale/zh_CN/LC_MESSAGES/docs.po", "../../"),
    ],
)
def test_new_and_reworded_text_is_reported_on_the_page_in_each_layout(folder, page, po, location):
    folder.write({page: EDITED, po: catalogue(ENTRIES, start=location)})
    wanted = [f"drift/catalogue {page}:4:1", f"drift/catalogue {page}:7:1"]
    assert folder.found() == folder.found(page) == folder.found(po) == wanted
    assert "[-220-]{+250+}" in folder.check().findings[0].detail


def test_a_catalogue_whose_pages_are_elsewhere_or_that_another_tool_made_is_checked_alone(folder, translator):
    folder.write({PO: catalogue({**ENTRIES, "Open it.": ""})})
    assert (folder.found(), len(translator.tasks())) == ([], 1)
    folder.write({PAGE: EDITED, PO: PO_HEADER + 'msgid "Oven"\nmsgstr "烤箱"\n'})
    assert folder.found() == []


def test_the_author_who_changed_the_page_is_told_only_of_that_change(oven):
    oven.commit({PAGE: TEXT.replace("220", "250")}).write({PAGE: EDITED})
    assert oven.found(since="HEAD") == [f"drift/catalogue {PAGE}:7:1"]


def test_an_ignore_comment_in_the_page_quiets_it(oven):
    assert (
        oven.write({PAGE: TEXT + "\n.. reviewer: ignore drift/catalogue\n\nNever use foil.\n"}).found() == []
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_answer_gets_an_entry_in_its_place_and_the_others_keep_every_byte(oven, translator, newline):
    oven.write({PAGE: EDITED, PO: catalogue(ENTRIES).replace("\n", newline)})
    update, new = translator.tasks()
    assert (update["action"], update["path"], update["current"]) == (
        "update",
        PO,
        "烤箱最高可加热到 220 度。",
    )
    assert (new["action"], new["source"]["path"], new["section"]) == ("translate", PAGE, "Oven")
    assert translator.translate(ANSWERS) == []
    added = "".join(
        f'#: ../../guide/oven.rst:{line}\nmsgid "{en}"\nmsgstr "{zh}"\n\n'
        for line, (en, zh) in zip((4, 7), ANSWERS.items(), strict=True)
    )
    assert oven.read(PO) == catalogue(ENTRIES).replace('"烤箱"\n\n', f'"烤箱"\n\n{added}').replace(
        "\n", newline
    )
    assert (oven.found(), translator.tasks(), status(oven)["total"]["blocks"]) == ([], [], 4)


def test_a_wrong_answer_for_new_text_is_refused(oven, translator):
    (reason,) = oven.write({PAGE: EDITED}) and translator.translate(
        {"The oven heats up to 250 degrees.": "最高 260 度。"}
    )
    assert ("drift/number" in reason, oven.read(PO)) == (True, catalogue(ENTRIES))


def test_sphinx_and_gettext_keep_what_was_written(oven, translator, needs):
    obsolete = '\n#~ msgid "Never use foil."\n#~ msgstr "不用锡纸。"\n'
    oven.write(
        {
            PAGE: EDITED,
            PO: catalogue(ENTRIES) + obsolete,
            "docs/index.rst": "",
            "docs/conf.py": "gettext_compact = False\n",
        }
    )
    assert translator.translate(ANSWERS) == []
    subprocess.run([needs("msgfmt"), "--output-file=out.mo", PO], check=True)
    subprocess.run([needs("sphinx-build"), "-Q", "-b", "gettext", "docs", "out"], check=True)
    merged = subprocess.run(
        [needs("msgmerge"), "-q", PO, "out/guide/oven.pot"], capture_output=True, text=True, check=True
    )
    assert polib.pofile(merged.stdout).percent_translated() == 100


@pytest.mark.parametrize("po", [PO, "docs/locale/zh_CN/LC_MESSAGES/guide.po"])
def test_new_pages_start_a_catalogue_or_join_their_folders(folder, translator, po):
    folder.write(
        {
            PAGE: TEXT,
            po: catalogue(ENTRIES),
            "docs/guide/hob.md": "# Hob\n",
            "docs/guide/lid.rst": "Lid\n===\n",
        }
    )
    assert (translator.tasks(), len(status(folder)["lacking"]["zh"])) == ([], 2)
    assert translator.translate({"Hob": "灶台", "Lid": "锅盖"}, new_pages=True) == []
    written = {
        entry.msgid: entry.msgstr for file in folder.root.rglob("*.po") for entry in polib.pofile(file)
    }
    assert written == {**ENTRIES, "Hob": "灶台", "Lid": "锅盖"}
    assert (translator.tasks(new_pages=True), status(folder)["lacking"]["zh"], folder.found()) == ([], [], [])


def test_text_that_is_gone_is_no_work_but_generated_text_is(oven, translator):
    home = "docs/locale/zh_CN/LC_MESSAGES"
    docstring = '\n#: of shop.bake:1\nmsgid "Bake a loaf."\nmsgstr ""\n'
    oven.write(
        {
            PO: catalogue({**ENTRIES, "It was dropped.": ""}) + docstring,
            f"{home}/deleted.po": catalogue({"Nobody reads this.": ""}, "deleted.rst"),
            f"{home}/generated/shop.po": catalogue({"Methods": ""}, "generated/shop.rst"),
        }
    )
    assert [task["source"]["text"] for task in translator.tasks()] == ["Methods", "Bake a loaf."]
    figures = status(oven)
    assert (figures["total"]["blocks"], figures["gone"]) == (5, [f"{home}/deleted.po"])


def test_a_fix_to_the_page_takes_its_translations_along_in_every_language(folder):
    german = PO.replace("zh_CN", "de")
    before = {
        PAGE: "It runs on kubernetes.\n",
        PO: catalogue({"It runs on kubernetes.": "它在 Kubernetes 上运行。"}),
    }
    folder.commit({**before, german: catalogue({"It runs on kubernetes.": "Es läuft dort."})})
    patch = folder.run("check", "--diff").stdout
    assert folder.run("check", "--fix").returncode == 0
    assert folder.read(PO) == before[PO].replace("on kubernetes", "on Kubernetes")
    assert ("on Kubernetes" in folder.read(german), patch.count("+++ "), folder.found()) == (True, 3, [])


def test_an_entry_that_another_page_still_uses_is_copied(folder):
    po, line = "docs/locale/zh_CN/LC_MESSAGES/guide.po", "It runs on kubernetes."
    text = catalogue({line: "它在 Kubernetes 上运行。"}).replace(":1\n", ":1 ../../guide/hob.rst:1\n")
    folder.write({PAGE: f"{line}\n", "docs/guide/hob.rst": f"{line}\n", po: text})
    folder.run("check", "--fix", PAGE)
    assert [entry.msgid for entry in polib.pofile(po)] == [line, "It runs on Kubernetes."]
    assert folder.found(select=["drift"]) == []


def test_an_included_file_belongs_to_the_catalogue_of_the_page_that_includes_it(oven, translator):
    part = catalogue({"Ask on Github first.": "请先提问。"}, "guide/_part.rst").removeprefix(PO_HEADER)
    oven.write({PAGE: TEXT + "\n.. include:: _part.rst\n", PO: catalogue(ENTRIES) + "\n" + part})
    oven.write({"docs/guide/_part.rst": "Ask on Github first.\n\nWear gloves.\n"})
    oven.run("check", "--fix")
    assert translator.translate({"Wear gloves.": "请戴手套。"}) == []
    assert {entry.msgid for entry in polib.pofile(PO)} == {*ENTRIES, "Ask on GitHub first.", "Wear gloves."}
    assert status(oven)["lacking"]["zh"] == []


FIXABLE = {"It runs on kubernetes.": "它在 Kubernetes 上运行。"}


def translated(po):
    return {entry.msgid: entry.msgstr for entry in polib.pofile(po)}


@pytest.mark.parametrize(
    ("page", "po", "location", "others"),
    [
        ("README.rst", PO, "../README.rst", {PAGE: ".. include:: ../../README.rst\n"}),
        (PAGE, PO.replace("locale", "lang"), "guide/oven.rst", {"docs/conf.py": "locale_dirs = ['lang/']\n"}),
        (PAGE, "docs/locale/zh_CN/LC_MESSAGES/guide.po", "guide/old_name.rst", {"docs/conf.py": ""}),
    ],
)
def test_a_page_is_joined_from_above_through_the_settings_and_after_a_rename(
    folder, page, po, location, others
):
    folder.write({page: "It runs on kubernetes.\n", po: catalogue(FIXABLE, location), **others})
    assert (status(folder)["lacking"]["zh"], status(folder)["total"]["translated"]) == ([], 1)
    folder.run("check", "--fix")
    assert list(translated(po)) == ["It runs on Kubernetes."]


def test_a_fix_fills_an_empty_entry_that_has_the_new_wording(folder):
    folder.write({PAGE: "It runs on kubernetes.\n", PO: catalogue({**FIXABLE, "It runs on Kubernetes.": ""})})
    folder.run("check", "--fix")
    assert translated(PO)["It runs on Kubernetes."] == "它在 Kubernetes 上运行。"


@pytest.mark.parametrize(
    ("setting", "name"), [("", "guide.po"), ("gettext_compact = False", "guide/oven.po")]
)
def test_a_new_catalogue_goes_where_the_settings_make_sphinx_look(folder, translator, setting, name):
    home = "docs/locale/zh_CN/LC_MESSAGES"
    index = catalogue({"Home": "首页"}, "index.rst")
    folder.write({"docs/conf.py": setting, "docs/index.rst": "Home\n", f"{home}/index.po": index, PAGE: TEXT})
    assert {task["path"] for task in translator.tasks(new_pages=True)} == {f"{home}/{name}"}


def test_one_catalogue_for_all_pages_needs_no_locations(folder):
    po = PO_HEADER + 'msgid "Oven"\nmsgstr "烤箱"\n'
    folder.write({"docs/conf.py": 'gettext_compact = "all"', PAGE: TEXT, PO.replace("guide/oven", "all"): po})
    assert folder.found() == [f"drift/catalogue {PAGE}:4:1"]


def test_only_the_included_part_counts_and_it_may_include_more(oven, translator):
    options = "   :start-after: .. from\n   :end-before: .. until\n"
    part = "Not shown.\n\n.. from\n\nWear gloves.\n\n.. include:: _parts/b.rst\n\n.. until\n\nNor this.\n"
    oven.write({PAGE: f"{TEXT}\n.. include:: _parts/a.rst\n{options}"})
    oven.write({"docs/guide/_parts/a.rst": part, "docs/guide/_parts/b.rst": "Shut the door.\n"})
    assert [task["source"]["text"] for task in translator.tasks()] == ["Wear gloves.", "Shut the door."]


def test_text_in_a_comment_or_inside_another_message_is_gone(oven, translator):
    entries = {**ENTRIES, "Dry the tray.": "", "heats up": ""}
    oven.write({PAGE: TEXT + "\n.. Dry the tray.\n", PO: catalogue(entries)})
    assert translator.tasks() == []


def test_an_obsolete_entry_right_after_another_is_no_duplicate(oven, translator):
    obsolete = '#~ msgid "Never use foil."\n#~ msgstr "不用锡纸。"\n'
    elsewhere = f'\n#~ msgctxt "grill"\n{obsolete}'
    oven.write({PAGE: EDITED, PO: catalogue(ENTRIES) + obsolete + elsewhere})
    assert translator.translate(ANSWERS) == []
    assert (oven.read(PO).count("#~ msgid"), oven.read(PO).endswith(elsewhere)) == (1, True)


@pytest.mark.parametrize("answer", ["1. 切勿使用锡纸。", "切勿使用锡纸。\n\n它会起火。"])
def test_an_answer_that_sphinx_would_not_show_is_refused(oven, translator, answer):
    (reason,) = oven.write({PAGE: EDITED}) and translator.translate({"Never use foil.": answer})
    assert "structure" in reason


def test_a_translation_that_sphinx_reads_as_a_list_is_reported(oven):
    oven.write({PO: catalogue({**ENTRIES, "Oven": "1. 烤箱", "Let it cool.": "- 让它冷却。"})})
    assert [finding.rule for finding in oven.check().findings if "list" in finding.message] == [
        "drift/catalogue"
    ]


@pytest.mark.parametrize("ending", ["", "\\"])
def test_a_last_backslash_is_read_as_the_projects_sphinx_reads_it(oven, ending):
    escaped = ending * 2
    entries = {**ENTRIES, f"On github, call ``rest()``{escaped}": "在 GitHub 上调用 ``rest()``"}
    oven.write({PAGE: f"{TEXT}\nOn github, call ``rest()``\\\n", PO: catalogue(entries)})
    assert [finding.rule for finding in oven.check().findings] == ["glossary/case"]
    oven.run("check", "--fix")
    assert oven.found() == []
    assert polib.pofile(oven.read(PO))[-1].msgid == f"On GitHub, call ``rest()``{ending}"


def test_what_readers_never_see_does_not_fail_the_check(oven):
    fuzzy = catalogue({**ENTRIES, "Let it cool.": "让它``冷却``吧。"}).replace(
        'msgid "Let', '#, fuzzy\nmsgid "Let'
    )
    oven.write({PO: fuzzy + '\n#: ../../guide/oven.rst:9\nmsgid "Wait 5 minutes."\nmsgstr "等待 6 分钟。"\n'})
    graded = {(finding.rule, finding.severity.value) for finding in oven.check().findings}
    assert graded == {("markup/inline", "warning"), ("drift/number", "warning")}


def test_a_page_that_a_catalogue_translates_has_one_name_in_both_languages(folder):
    text = "参见[烤盘](tray_cn.md)和[清洁][clean]。![](door.png)"
    answer = "See [the tray](tray_cn.md) and [cleaning](clean.md). ![](en_pictures/door.png)"
    folder.write(
        {
            "docs/oven_cn.md": f"{text}\n\n[clean]: clean.md\n",
            "docs/locale/en/LC_MESSAGES/oven_cn.po": catalogue({text: answer}, "oven_cn.md"),
        }
    )
    assert (folder.check().summary["links"], folder.found()) == (1, [])


@pytest.mark.parametrize("chinese", [{}, {"烤箱": ""}])
def test_no_chinese_is_written_into_an_english_catalogue_of_docstrings(folder, chinese):
    docstrings = dict.fromkeys(["Heat the oven.", "Let it cool.", "Open the door."], "")
    folder.write({"locale/en/LC_MESSAGES/api.po": catalogue(docstrings | chinese)})
    tasks = json.loads(folder.run("todo", "--format", "json").stdout)["tasks"]
    assert {task["language"] for task in tasks} == ({"en"} if chinese else set())
