"""A Vale rule's options, as a check and an import honour them."""

import pytest

PAGE = "Via the hub, or via a cable.\n"


def columns(folder, options, swap="via: through", page=PAGE, **more):
    folder.write({"t.yml": f"extends: substitution\n{options}\nswap:\n  {swap}\n", "a_en.md": page})
    outcome = folder.check("a_en.md", glossaries=[folder.root / "t.yml"], **more)
    return [(finding.column, finding.severity) for finding in outcome.findings]


@pytest.mark.parametrize(
    ("options", "swap", "found"),
    [
        ("ignorecase: true", "via: through", [1, 17]),
        ("ignorecase: false", "via: through", [17]),
        ("", "Via: Through", [1]),
        ("", "(?i)via: through", [1, 17]),
        ("ignorecase: true\nexceptions: [Via]", "via: through", [17]),
        ("ignorecase: true\nexceptions: ['via (?:a|one) cable']", "via: through", [1]),
    ],
)
def test_capitals_and_exceptions(folder, options, swap, found):
    assert [column for column, _ in columns(folder, options, swap)] == found


def test_the_level_is_the_severity(folder):
    assert columns(folder, "level: warning") == [(17, "warning")]
    assert columns(folder, "level: suggestion") == []
    assert columns(folder, "level: suggestion", hints=True) == [(17, "hint")]
    assert columns(folder, "level: warning", "Acmedb: AcmeDB", "Use Acmedb.\n") == [(5, "warning")]


def test_a_pattern_that_is_no_list_of_words_is_skipped_with_a_note(folder):
    swaps = "swap:\n  '\\w+ly': x\n  via: through\n  (in|at) it: $1 this\n"
    folder.write({"t.yml": swaps, "a_en.md": PAGE})
    for arguments in (["check", "--glossary=t.yml"], ["glossary", "import", "t.yml"]):
        done = folder.run(*arguments)
        assert "through" in done.stdout or "Wrote 1 term" in done.stdout
        assert "t.yml:2: skipped" in done.stderr
        assert "t.yml:4: skipped" in done.stderr


def test_an_import_keeps_the_options(folder):
    before = columns(folder, "level: warning")
    folder.run("glossary", "import", "t.yml")
    assert [(finding.column, finding.severity) for finding in folder.check("a_en.md").findings] == before
