import pytest

ENGLISH = "Setup\n=====\n\nInstall it on kubernetes.\n"


@pytest.mark.parametrize(
    "stub", [".. include:: ../en/a.rst\n", "暂无译文。\n\n.. include:: ../en/a.rst\n", ""]
)
def test_a_stub_is_coverage_and_its_counterpart_is_still_checked(folder, stub):
    outcome = folder.write({"en/a.rst": ENGLISH, "zh/a.rst": stub}).check()
    assert [finding.rule for finding in outcome.findings] == ["glossary/case"]
    assert (outcome.summary["stub_pages"], outcome.summary["links"]) == (1, 0)


def test_lone_pages_untranslated_entries_and_third_languages_are_counted(folder):
    folder.write({"en/a.rst": ENGLISH}).catalogue(("Open it.", "打开它。"), ("Close it.", ""))
    outcome = folder.catalogue(("Open it.", "Ouvrez-le."), name="fr/LC_MESSAGES/a.po").check()
    counted = ("files", "links", "unpaired_pages", "untranslated_entries", "skipped_files", "errors")
    assert [outcome.summary[key] for key in counted] == [2, 1, 1, 1, 1, 1]
    assert any(note.startswith("skipped fr/LC_MESSAGES/a.po: its language is fr") for note in outcome.notes)


@pytest.mark.parametrize(
    ("text", "is_stub"),
    [
        ("This page has not been translated yet.\n\nRead the [Chinese one](../zh/a.md).", True),
        ("Coming soon.", True),
        ("This page is not translated in full.\n\nBoil the water.", False),
        ("Boil the water. More tips are coming soon.", False),
        ("The names of teas are not translated.", False),
    ],
)
def test_a_page_that_says_it_is_not_translated_is_a_stub(folder, text, is_stub):
    pages = {"zh/a.md": "# 茶\n\n把水烧开。\n\n温一下茶杯。\n\n然后倒茶。\n", "en/a.md": f"# Tea\n\n{text}\n"}
    outcome = folder.write({**pages, "en/b.md": "Read about [tea](../zh/a.md).\n"}).check()
    assert outcome.summary["stub_pages"] == is_stub
    (link,) = (each for each in outcome.findings if each.path == "en/b.md")
    assert (link.severity.value, link.fix is None) == ("warning" if is_stub else "error", is_stub)


def test_a_marker_that_both_folders_have_is_part_of_the_name(folder):
    chinese = "i18n/zh-Hans/docusaurus-plugin-content-blog/tea-en.md"
    outcome = folder.write({"blog/tea-en.md": "Boil the water.\n", chinese: "把水烧开。\n"}).check()
    assert (outcome.summary["pairs"], outcome.summary["unpaired_pages"]) == (1, 0)


def test_a_page_in_a_third_script_is_no_english_page(folder):
    pages = {"en/a.md": "Boil the water.\n", "zh/a.md": "把水烧开。\n", "gj/a.md": "પાણી ઉકાળો અને ચા રેડો.\n"}
    assert folder.write(pages).check().summary["unpaired_pages"] == 0
