"""What a real LanguageTool finds, and where."""

import threading

import pytest

from reviewer.engine.pipeline import open_checker
from reviewer.engine.plan import Options, make_plan
from reviewer.rules.grammar.languagetool import RULE


@pytest.fixture
def slips(folder, server):
    """Each finding as its line, its column and the text that it points at."""

    def check(text=None, name="page_en.rst", select=("grammar",)):
        if text is not None:
            folder.write({name: text})
        outcome = folder.check(select=select, languagetool_url=server)
        assert outcome.failures == []
        return [(f.line, f.column, f.excerpt[f.column - 1 : f.end_column - 1]) for f in outcome.findings]

    return check


@pytest.mark.parametrize("example", RULE.invalid + RULE.valid, ids=lambda example: example.en[:30])
def test_example(slips, example):
    assert bool(slips(example.en, f"page_en{example.suffix}")) == (example in RULE.invalid)


def test_each_fault_is_found_once_at_its_column_and_the_literal_is_left_alone(slips):
    assert slips("This are a example of ``load``.\n") == [(1, 6, "are"), (1, 10, "a")]


def test_in_a_wrapped_msgstr(slips):
    catalogue = (
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: en\\n"\n\n#: a.rst:1\n'
        'msgid "这是 ``load`` 的一个示例。"\n'
        'msgstr ""\n"Say \\"hello\\". This "\n"are a "\n"example of ``load``."\n'
    )
    assert slips(catalogue, "en.po") == [(8, 2, "are"), (8, 6, "a")]


def test_a_msgid_is_checked_in_its_own_page_and_not_here(folder, slips):
    folder.catalogue(("This are a example.", "这是一个示例。"))
    assert slips() == []


def test_columns_count_code_points_after_emoji_markup_and_a_bom(slips):
    page = "\ufeff🎉 Done.\r\n\r\n🚀🚀 See [the 𠮷 guide](http://localhost/a), as **it** is\r\n"
    page += "🚀 and a example.\r\n"
    assert slips(page, "page_en.md") == [(4, 7, "a")]


def test_markup_causes_no_findings(slips):
    page = (
        "Use a ``int``, an :class:`Reader` or ``a`` ``a``; :math:`x` are :ref:`the inputs <teh>` [1]_.\n"
        "The ``Tensor``\\ s in |name| go to http://localhost/recieve, see `the guide <a.html>`_.\n"
    )
    assert slips(page) == []


def test_headings_and_cells_need_no_full_stop_even_where_paragraphs_do(folder, slips):
    folder.write({"reviewer.toml": 'grammar.enable = ["PUNCTUATION_PARAGRAPH_END2"]'})
    words = "The loader reads the file. Then it sends each of the rows to one of the many workers"
    page = f"# {words}\n\n| a | b |\n|---|---|\n| {words} | the the end |\n\n{words}\n"
    assert [(line, text) for line, _, text in slips(page, "page_en.md")] == [(5, "the the"), (7, "workers")]


def test_terms_and_identifiers_are_not_misspelt(folder, slips):
    page = "The shardlet and the recieve_all call use a tokeniser from Github.\n"
    page += "\nEach trainner has a bufer.\n"
    assert [text for *_, text in slips(page)] == ["trainner", "bufer"]
    folder.write({"glossary.toml": '[[term]]\nen = "trainner"\nzh = "训练器"\n'})
    assert [text for *_, text in slips(f"{page}\n::\n\n    bufer = 1\n")] == []


def test_rules_can_be_disabled_ignored_and_selected(folder, slips):
    assert slips("This are a example.\n", select=["grammar/EN_A_VS_AN"]) == [(1, 10, "a")]
    folder.write({"reviewer.toml": 'grammar.disable = ["GRAMMAR"]'})
    assert slips() == [(1, 10, "a")]
    folder.write({"reviewer.toml": 'ignore = ["grammar/EN_A_VS_AN"]'})
    assert slips() == [(1, 6, "are")]


def test_a_rule_that_is_off_runs_when_it_is_named(folder, slips):
    assert slips("It reads all of the files.\n") == []
    assert slips(select=["grammar/ALL_OF_THE"]) == [(1, 10, "all of the")]
    folder.write({"reviewer.toml": 'grammar.enable = ["REDUNDANCY"]'})
    assert slips() == [(1, 10, "all of the")]


def test_a_picky_rule_can_be_enabled_without_the_others(folder, slips):
    assert slips("The file is read by the loader. Then we can not stop it, e.g. at the end...\n") == []
    folder.write({"reviewer.toml": 'grammar.enable = ["PASSIVE_VOICE_SIMPLE"]'})
    assert slips() == [(1, 1, "The file is read by the loader")]


def test_chinese_is_checked_only_where_the_settings_say_so(folder, slips):
    assert slips("调用 ``load`` 后，我们迫不急待地开始训练。\n", "page_cn.rst") == []
    folder.write({"reviewer.toml": "grammar.chinese = true"})
    assert slips() == [(1, 19, "急")]


def test_replacements_are_unsafe_fixes(folder, server):
    page = "This are a example of ``load``.\r\n\r\nIt is the *the* end, as\r\nfollow:\r\n"
    folder.write({"page_en.rst": page})
    arguments = ("check", "--grammar", "--languagetool-url", server, "--fix")
    folder.run(*arguments)
    assert folder.read("page_en.rst") == page
    folder.run(*arguments, "--unsafe-fixes")
    assert folder.read("page_en.rst") == page.replace("are a", "is an").replace("follow", "follows")


def test_since_reports_only_the_new_slip(folder, server):
    folder.commit({"page_en.md": "It is a example.\n\nIt was a old loader.\n"})
    folder.write({"page_en.md": "It is a example.\n\nIt can reads files.\n"})
    arguments = ("check", "--grammar", "--since", "main", "--format", "concise")
    report = folder.run(*arguments, env={"REVIEWER_LANGUAGETOOL_URL": server}).stdout
    assert "page_en.md:3:8" in report
    assert "page_en.md:1" not in report


def test_an_edit_is_checked_off_the_main_thread_in_silence(folder, server, capfd):
    folder.write({"page_en.md": "It is fine.\n"})
    plan, found = make_plan([], Options(select=["grammar"], languagetool_url=server)), []

    def review():
        with open_checker(plan) as checker:
            result = checker.reading(
                plan.workspace.with_texts({plan.units[0].paths[0]: b"It is a edit.\n"})
            ).check_unit(plan.units[0])
            found.extend(finding.rule for finding in result.findings)

    thread = threading.Thread(target=review)
    thread.start()
    thread.join()
    assert found == ["grammar/EN_A_VS_AN"]
    assert capfd.readouterr() == ("", "")


def test_requests_are_batched_and_a_second_run_sends_nothing(folder, relay):
    folder.write(
        {f"page{n}_en.md": f"Page {n} is fine.\n\nIt has a example of `secret`.\n" for n in range(20)}
    )
    options = {"select": ["grammar"], "languagetool_url": relay.url}
    first = folder.found(**options)
    assert first == sorted(f"grammar/EN_A_VS_AN page{n}_en.md:3:8" for n in range(20))
    assert len(relay.texts) == 1
    assert "secret" not in relay.texts[0]
    assert folder.found(**options) == first
    folder.write({"page0_en.md": "A new line.\n\nIt has a example of `other`.\n"})
    assert folder.found(**options) == first
    assert relay.texts[1:] == ["A new line."]
