"""Links are compared by where they lead."""

import pytest

from reviewer.project.hyperlinks import pages

RULES = ["drift/url", "drift/reference", "drift/wrong-language", "drift/dead-link", "drift/anchor"]
TEA = {
    "en/tea.md": "# Tea\n\n## Warming the pot\n\nUse 2 cups of water.\n",
    "zh/tea.md": "# 茶\n\n## 温壶\n\n用 2 杯水。\n",
}


def page(title, text):
    return f"# {title}\n\n{text}\n"


def linking(en, zh, names=("en/a.md", "zh/a.md")):
    return {
        names[0]: page("Start", f"Read [this]({en}) first."),
        names[1]: page("开始", f"请先读[这里]({zh})。"),
    }


def rst(title, text):
    return f"{title}\n{'=' * 20}\n\n{text}\n"


def found(folder, files, *paths, select=RULES):
    return [each.rsplit(":", 1)[0] for each in folder.write(files).found(*paths, select=select)]


def fixed(folder, name):
    folder.run("check", "--fix", "--unsafe-fixes", "--select", ",".join(RULES))
    return folder.read(name)


@pytest.mark.parametrize(
    ("en", "zh", "mended"),
    [
        ("tea.md#warming-the-pot", "tea.md#warming-the-pot", "tea.md#温壶"),
        ("tea.md#warming-the-pot", "./tea.md#暖壶", "./tea.md#温壶"),
        ("tea.html#warming-the-pot", "tea.html#%E6%9A%96", "tea.html#温壶"),
        ("/tea#warming-the-pot", "/tea#warming-the-pot", "/tea#温壶"),
        ('{{< ref "tea.md#warming-the-pot" >}}',) * 2 + ('{{< ref "tea.md#温壶" >}}',),
        ("tea.md", "drinks/tea.md", "tea.md"),
        ("only.md", "only.md", "../en/only.md"),
    ],
)
def test_a_dead_link_is_one_finding_and_its_fix_settles_it(folder, en, zh, mended):
    files = {**TEA, **linking(en, zh), "en/only.md": page("Only", "In the one language.")}
    assert found(folder, files) == ["drift/dead-link zh/a.md:3"]
    assert f"]({mended})" in fixed(folder, "zh/a.md")
    assert folder.found(select=RULES) == []


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("tea.md#warming-the-pot", "tea.md#温壶"),
        ("tea.md#warming-the-pot", "../zh/tea.md#%E6%B8%A9%E5%A3%B6"),
        ("tea.md", "/tea"),
        ('{{< ref "tea.md" >}}', '{{< ref "../zh/tea" >}}'),
        ("built/later.md#a", "built/later.md#a"),
        ("tea.md#gone", "tea.md#gone"),
        ("../../outside.md", "../../outside.md"),
    ],
)
def test_links_that_lead_alike_are_quiet(folder, en, zh):
    assert found(folder, {**TEA, **linking(en, zh)}) == []


def test_the_english_link_may_be_the_dead_one(folder):
    assert found(folder, {**TEA, **linking("tea.md#warming", "tea.md#温壶")}) == ["drift/dead-link en/a.md:3"]
    assert "(tea.md#warming-the-pot)" in fixed(folder, "en/a.md")


def test_a_dead_link_to_another_page_is_not_redirected(folder):
    assert found(folder, {**TEA, **linking("tea.md", "coffee.md")}) == ["drift/dead-link zh/a.md:3"]
    assert "(coffee.md)" in fixed(folder, "zh/a.md")


def test_ignoring_dead_links_leaves_the_difference(folder):
    files = {**TEA, **linking("tea.md", "drinks/tea.md")}
    assert found(folder, files, select=["drift/url"]) == ["drift/url zh/a.md:3"]


def test_a_translation_one_folder_deeper(folder):
    files = {"docs/pot.png": "", **linking("pot.png", "pot.png", ("docs/a.md", "docs/zh/a.md"))}
    assert found(folder, files) == ["drift/dead-link docs/zh/a.md:3"]
    assert "(../pot.png)" in fixed(folder, "docs/zh/a.md")
    assert folder.found(select=RULES) == []


@pytest.mark.parametrize(
    "site",
    [
        {"docusaurus.config.js": ""},
        {"hugo.toml": ""},
        {"en/mkdocs.yml": ""},
        {"en/mkdocs.yml": "", "zh/mkdocs.yml": "INHERIT: ../en/mkdocs.yml\n"},
        {"mkdocs.yml": "plugins:\n  - i18n:\n      a: b\n"},
    ],
)
def test_a_site_that_shows_the_original_of_an_untranslated_page(folder, site):
    files = {**site, **linking("only.md", "only.md"), "en/only.md": page("Only", "In the one language.")}
    assert found(folder, files) == []


def test_an_old_address_that_the_page_keeps_as_an_alias(folder):
    tea = {name: f"---\naliases: [/old/brew]\n---\n{text}" for name, text in TEA.items()}
    assert found(folder, {**tea, **linking("/tea/", "/old/brew/")}) == []


def test_a_page_with_an_include_may_have_any_anchor(folder):
    files = {**TEA, "zh/tea.md": '# 茶\n\n--8<-- "pot.md"\n', **linking(*["tea.md#warming-the-pot"] * 2)}
    assert found(folder, files) == []


ROOT_AND_ZH = {"docs/tea.md": TEA["en/tea.md"], "docs/zh/tea.md": TEA["zh/tea.md"]}


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        ({"docs/.vitepress/config.ts": ""}, ["drift/wrong-language docs/zh/a.md:3"]),
        ({"docs/docusaurus.config.js": ""}, []),
        ({}, []),
    ],
)
def test_a_site_path_needs_its_prefix_where_the_generator_adds_none(folder, site, expected):
    files = {**site, **ROOT_AND_ZH, **linking("/tea", "/tea", ("docs/a.md", "docs/zh/a.md"))}
    assert found(folder, files) == expected


def test_the_other_links_of_a_page_show_that_a_prefix_is_needed(folder):
    links = "[甲](/zh/tea)、[乙](/tea#warming-the-pot)和[丙](/only)。"
    files = {**ROOT_AND_ZH, "docs/only.md": "# Only\n", "docs/zh/a.md": page("开始", links)}
    files["docs/a.md"] = page("Start", "[A](/tea), [B](/tea#warming-the-pot) and [C](/only).")
    assert found(folder, files) == ["drift/wrong-language docs/zh/a.md:3"]
    assert "[乙](/zh/tea#温壶)和[丙](/only)" in fixed(folder, "docs/zh/a.md")
    assert folder.found(select=RULES) == []


def test_a_link_to_the_original_of_a_translated_page(folder):
    files = {"tea.md": TEA["en/tea.md"], "tea_zh.md": TEA["zh/tea.md"]}
    files |= linking("tea.md", "tea.md", ("README.md", "README_zh.md"))
    assert found(folder, files) == ["drift/wrong-language README_zh.md:3"]
    assert "(tea_zh.md)" in fixed(folder, "README_zh.md")


def test_the_fix_of_a_link_to_the_other_language_carries_the_anchor(folder):
    files = {**TEA, **linking("tea.md#warming-the-pot", "../en/tea.md#warming-the-pot")}
    assert found(folder, files) == ["drift/wrong-language zh/a.md:3"]
    assert "(../zh/tea.md#温壶)" in fixed(folder, "zh/a.md")


def sphinx(label, reference):
    return {
        "en/pot.rst": rst("Pots", "Clay is best.\n\n.. _warming:\n\nWarming\n-------\n\nUse 2 cups."),
        "zh/pot.rst": rst("茶壶", f"陶壶最好。\n\n{label}温壶\n----\n\n用 2 杯。"),
        "en/a.rst": rst("Start", "See :ref:`warming` first."),
        "zh/a.rst": rst("开始", f"请先看 :ref:`{reference}`。"),
    }


def test_a_translated_label_in_another_page(folder):
    assert found(folder, sphinx(".. _温壶:\n\n", "温壶")) == []
    assert found(folder, sphinx(".. _温壶:\n\n", "暖壶")) == ["drift/reference zh/a.rst:4"]


def test_a_label_of_another_page_is_a_difference(folder):
    files = {**sphinx(".. _warming:\n\n", "cups"), "zh/cup.rst": ".. _cups:\n\n" + rst("茶杯", "要小。")}
    assert found(folder, files) == ["drift/reference zh/a.rst:4"]


def test_a_lost_label_is_reported_once_at_its_heading(folder):
    assert found(folder, sphinx("", "warming")) == ["drift/anchor zh/pot.rst:6"]
    assert "陶壶最好。\n\n.. _warming:\n\n温壶\n" in fixed(folder, "zh/pot.rst")


def test_a_lost_label_that_nothing_refers_to_is_quiet(folder):
    files = {name: text for name, text in sphinx("", "warming").items() if "pot" in name}
    assert found(folder, files) == []


def test_a_reference_to_a_label_that_the_page_has_translated(folder):
    files = {name: text for name, text in sphinx(".. _温壶:\n\n", "").items() if "pot" in name}
    files = {name: text + "\n:ref:`warming`\n" for name, text in files.items()}
    assert found(folder, files) == ["drift/dead-link zh/pot.rst:13"]
    assert ":ref:`温壶`" in fixed(folder, "zh/pot.rst")


@pytest.mark.parametrize(("term", "expected"), [("茶海", []), ("茶盘", ["drift/reference zh/a.rst:4"])])
def test_a_term_of_a_glossary_in_another_page(folder, term, expected):
    files = {
        "en/words.rst": rst("Words", ".. glossary::\n\n   pitcher\n      It evens out the tea."),
        "zh/words.rst": rst("词汇", ".. glossary::\n\n   茶海\n      用来匀茶。"),
        "en/a.rst": rst("Start", "Fill the :term:`pitcher` first."),
        "zh/a.rst": rst("开始", f"先倒满 :term:`{term}`。"),
    }
    assert found(folder, files) == expected


def test_a_term_that_another_catalogue_translates(folder):
    folder.catalogue(("Fill the :term:`pitcher`.", "倒满 :term:`茶海`。"), name="zh/a.po")
    assert found(folder, {}) == ["drift/reference zh/a.po:6"]
    folder.catalogue(("pitcher", "茶海"), name="zh/words.po")
    assert found(folder, {}) == []


def test_a_lost_id_is_reported_at_its_heading_and_not_at_each_link(folder):
    files = {**TEA, "en/tea.md": TEA["en/tea.md"].replace("the pot", "the pot { #warm }")}
    files |= linking("tea.md#warm", "tea.md#warm")
    assert found(folder, files) == ["drift/anchor zh/tea.md:3"]
    assert found(folder, files, select=["drift/dead-link"]) == ["drift/dead-link zh/a.md:3"]
    assert "## 温壶 { #warm }\n" in fixed(folder, "zh/tea.md")
    assert folder.found(select=RULES) == []


@pytest.mark.parametrize(("heading", "anchor"), [("温壶", "温壶"), ("温壶 {#heat}", "heat")])
def test_an_anchor_that_a_link_uses_is_not_replaced(folder, heading, anchor):
    files = {
        "en/tea.md": TEA["en/tea.md"].replace("the pot", "the pot {#warm}"),
        "zh/tea.md": TEA["zh/tea.md"].replace("温壶", heading),
        **linking("tea.md#warm", f"tea.md#{anchor}"),
    }
    assert found(folder, files) == ["drift/anchor zh/tea.md:3"]
    assert fixed(folder, "zh/tea.md") == files["zh/tea.md"]


def test_ids_in_one_language_are_a_habit_until_a_neighbour_shares_them(folder):
    en = "".join(f"## Step {n} {{#s{n}}}\n\nWait {n} minutes.\n\n" for n in (1, 2, 3))
    zh = "".join(f"## 第 {n} 步\n\n等 {n} 分钟。\n\n" for n in (1, 2, 3))
    assert found(folder, {"en/a.md": en, "zh/a.md": zh}) == []
    assert len(found(folder, {"en/b.md": "# Cups {#cups}\n", "zh/b.md": "# 茶杯 {#cups}\n"})) == 3


def test_each_language_may_have_its_own_pictures(folder):
    def pictures(text, *names):
        return "".join(
            f"{text} {at}\n\n![](https://example.org/{name}.png)\n\n" for at, name in enumerate(names)
        )

    assert found(folder, {"a_en.md": pictures("Step", *"abc"), "a_cn.md": pictures("步骤", *"xyz")}) == []
    assert found(folder, {"a_cn.md": pictures("步骤", *"abz")}) == ["drift/url a_cn.md:11"]


@pytest.mark.parametrize(("link", "name"), [("[a timer][t]", "t"), ("[`timer`]", "`timer`")])
def test_a_link_in_place_and_one_by_a_definition(folder, link, name):
    files = {"a_en.md": f"Use {link}.\n\n[{name}]: https://example.org/t\n"}
    assert (
        found(folder, {**files, "a_cn.md": "使用[`timer`](https://example.org/t)。\n"}, select=["drift"])
        == []
    )


def test_only_linked_pages_are_read_and_each_once(folder, monkeypatch):
    files = {**TEA, "en/other.md": "# Other\n", "zh/other.md": "# 其他\n"}
    for name in "abc":
        files |= linking("tea.md#warming-the-pot", "tea.md#温壶", (f"en/{name}.md", f"zh/{name}.md"))
    read, read_page = [], pages.read_page
    monkeypatch.setattr(
        pages, "read_page", lambda source, side: read.append(source.path) or read_page(source, side)
    )
    assert found(folder, files, "zh/a.md", "zh/b.md", "zh/c.md") == []
    assert sorted(read) == ["en/tea.md", "zh/tea.md"]


def test_a_page_outside_the_project_is_not_read(folder):
    (folder.root.parent / "outside.md").write_text("# Outside\n")
    folder.write({"en/tea.md": TEA["en/tea.md"], **linking(*["tea.md#warming-the-pot"] * 2)})
    (folder.root / "zh/tea.md").symlink_to(folder.root.parent / "outside.md")
    assert folder.found("zh/a.md", select=RULES) == []


def test_a_branch_that_renames_a_heading_brings_the_dead_link(folder):
    folder.commit({**TEA, **linking("tea.md#warming-the-pot", "tea.md#温壶")})
    folder.write(
        {"zh/tea.md": TEA["zh/tea.md"].replace("温壶", "暖壶"), "zh/a.md": folder.read("zh/a.md") + "\n"}
    )
    assert folder.found(select=RULES, since="main") == ["drift/dead-link zh/a.md:3:9"]


def test_an_address_of_an_untranslated_page_where_the_generator_is_not_known(folder):
    assert found(folder, {"en/only.md": "# Only\n", **linking("only/", "only/")}) == []


def test_no_fix_leads_out_of_a_language_that_is_a_site_of_its_own(folder):
    files = {
        "en/book.toml": "",
        "zh/book.toml": "",
        "en/only.md": "# Only\n",
        **linking("only.md", "only.md"),
    }
    assert found(folder, files) == ["drift/dead-link zh/a.md:3"]
    assert fixed(folder, "zh/a.md") == files["zh/a.md"]


def test_an_account_on_a_code_host_names_no_language(folder):
    assert found(folder, {"a_en.md": "See https://github.com/teapots-cn/timer now.\n"}) == []


def test_fixes_keep_a_bom_and_line_ends(folder):
    files = {**TEA, **linking(*["tea.md#warming-the-pot"] * 2), **sphinx("", "warming")}
    files = {
        name.replace("a.rst", "b.rst"): "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()
    }
    assert found(folder, files) == ["drift/dead-link zh/a.md:3", "drift/anchor zh/pot.rst:6"]
    assert fixed(folder, "zh/a.md") == files["zh/a.md"].replace("warming-the-pot", "温壶")
    assert folder.read("zh/pot.rst") == files["zh/pot.rst"].replace("温壶", ".. _warming:\r\n\r\n温壶")


def test_a_heading_in_html_gets_no_id_in_braces(folder):
    files = {"a_en.md": "## Cups {#cups}\n\nUse 2.\n", "a_cn.md": "<h2>茶杯</h2>\n\n用 2 个。\n"}
    assert found(folder, files) == ["drift/anchor a_cn.md:1"]
    assert fixed(folder, "a_cn.md") == files["a_cn.md"]


def test_no_address_on_another_site_is_made_up(folder):
    files = {"a_en.md": "See [the notes](https://example.org/wiki/Notes_cn).\n"}
    assert found(folder, files) == ["drift/wrong-language a_en.md:1"]
    assert fixed(folder, "a_en.md") == files["a_en.md"]


@pytest.mark.parametrize("form", ["{{#{}}}", "{{ #{} }}", "{{: #{} }}", "{{/* #{} */}}"])
def test_an_id_that_no_link_uses_is_replaced(folder, form):
    folder.write(
        {"a_en.md": f"## Cups {form.format('cups')}\n", "a_cn.md": f"## 茶杯 {form.format('cup')}\n"}
    )
    assert fixed(folder, "a_cn.md") == f"## 茶杯 {form.format('cups')}\n"


@pytest.mark.parametrize(
    ("site", "target"),
    [
        ({"docusaurus.config.js": ""}, "./only.md"),
        ({"hugo.toml": "[languages.zh]\ncontentDir = 'zh'\n"}, "../only/"),
        ({"mkdocs.yml": "plugins:\n  - i18n:\n      fallback_to_default: false\n"}, "only.md"),
    ],
)
def test_a_site_that_does_not_show_the_original_of_an_untranslated_page(folder, site, target):
    files = {**site, **linking(target, target), "en/only.md": page("Only", "In the one language.")}
    assert found(folder, files) == ["drift/dead-link zh/a.md:3"]
    assert "docusaurus.config.js" in site or fixed(folder, "zh/a.md") == files["zh/a.md"]


def test_an_anchor_after_a_shortcode_is_followed_and_fixed(folder):
    files = {"hugo.toml": "", **TEA, **linking(*['{{< ref "tea" >}}#warming-the-pot'] * 2)}
    assert found(folder, files) == ["drift/dead-link zh/a.md:3"]
    assert '({{< ref "tea" >}}#温壶)' in fixed(folder, "zh/a.md")


def test_no_anchor_is_made_up_where_the_site_has_its_own_slugs(folder):
    site = {"mkdocs.yml": "markdown_extensions:\n  - toc:\n      slugify: !!python/name:own.slug\n"}
    files = {**site, **TEA, **linking(*["tea.md#warming-the-pot"] * 2)}
    assert found(folder, files) == ["drift/dead-link zh/a.md:3"]
    assert fixed(folder, "zh/a.md") == files["zh/a.md"]


def test_a_link_that_works_is_not_replaced_by_its_counterparts_new_target(folder):
    cups = {"en/cup.md": page("Cup", "Fill it."), "zh/cup.md": page("杯", "倒满。")}
    folder.commit({**TEA, **cups, **linking("tea.md", "tea.md")})
    folder.commit({"en/a.md": linking("cup.md", "")["en/a.md"]})
    (finding,) = folder.check(select=["drift", "history"]).findings
    assert (finding.rule, finding.fix) == ("drift/url", None)


@pytest.mark.parametrize(("term", "expected"), [("茶海", []), ("茶盘", ["drift/reference zh/a.rst:4"])])
def test_a_glossary_that_both_languages_share(folder, term, expected):
    entries = [("pitcher", "For tea."), ("茶海", "盛茶。"), ("tray", "For cups."), ("茶盘", "放杯子。")]
    files = {
        "en/terms.rst": ".. glossary::\n\n"
        + "".join(f"   {name}\n      {text}\n\n" for name, text in entries),
        "zh/terms.rst": ".. include:: ../en/terms.rst\n",
        "en/a.rst": rst("Start", "Fill the :term:`pitcher` first."),
        "zh/a.rst": rst("开始", f"先倒满 :term:`{term}` 再喝。"),
    }
    assert found(folder, files) == expected


@pytest.mark.parametrize(("second", "found"), [("tea/README.md", 0), ("cups/README.md", 1)])
def test_a_block_that_links_to_both_editions_offers_a_choice(folder, second, found):
    text = f"Read [this](https://example.org/tea/README_zh.md) or [that](https://example.org/{second}).\n"
    assert len(folder.write({"a_en.md": text}).found(select=["drift/wrong-language"])) == found


def test_chinese_may_add_a_hyperlink_to_a_chinese_site(folder):
    pages = {
        "en/a.md": "Boil the water first.\n",
        "zh/a.md": "先把水烧开，见[题解](https://example.cn/tea)。\n",
    }
    assert folder.write(pages).found() == []
