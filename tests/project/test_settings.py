import pytest

from reviewer.model import InputError, Severity
from reviewer.project.workspace import find_workspace

EVERY_KEY_OF_VERSION_1 = """\
version = 1
source = "en"
packs = ["names"]
glossaries = ["terms.csv"]
exclude = ["old/"]
select = ["drift"]
extend-select = ["style/spacing"]
ignore = ["drift/url"]
fail-on = "warning"
severity = { "drift/code" = "hint" }
per-path-ignores = { "news/" = ["drift"] }
pair = [{ en = "a/{path}.md", zh = "b/{path}.md" }]
api = [{ pages = "api/*.rst", source = "src" }]
grammar = { url = "http://localhost:8081", chinese = true, enable = ["A"], disable = ["B"] }
"""


def test_version_1_opens_whole_as_windows_saves_it(folder):
    folder.write({"reviewer.toml": "\ufeff" + EVERY_KEY_OF_VERSION_1.replace("\n", "\r\n")})
    settings = find_workspace([]).settings
    assert (settings.original, settings.fail_on) == ("en", Severity.WARNING)
    assert settings.per_path_ignores == {"news/": ("drift",)}
    assert (settings.pair[0].zh, settings.api[0].source, settings.grammar.disable) == (
        "b/{path}.md",
        "src",
        ("B",),
    )


def test_the_nearest_settings_above_the_paths_win(folder):
    folder.write({"pyproject.toml": '[tool.reviewer]\nsource = "zh"\n', "a/reviewer.toml": 'source = "en"\n'})
    folder.write({"a/b/x.md": "", "c/pyproject.toml": "[project]\n"})
    assert find_workspace(["a/b/x.md"]).settings.source == "en"
    assert find_workspace(["c"]).settings.source == find_workspace(["a", "c"]).settings.source == "zh"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nsorce = "en"', 'reviewer.toml:2: unknown setting "sorce"; did you mean "source"?'),
        ('\nfail_on = "hint"', 'reviewer.toml:2: unknown setting "fail_on"; did you mean "fail-on"?'),
        ('# source\nsource = "fr"', 'reviewer.toml:2: the setting "source" is wrong'),
        ('\npacks = "names"', 'reviewer.toml:2: the setting "packs" is wrong'),
        ('\npacks = ["nmes"]', 'reviewer.toml:2: unknown pack "nmes"'),
        (
            '\nignore = ["drift/numbr"]',
            'reviewer.toml:2: unknown rule "drift/numbr"; did you mean "drift/number"?',
        ),
        ('[[pair]]\nen = "a/*.md"\nzh = "b/*.md"', "reviewer.toml:2: the sides of a [[pair]]"),
        ("\nsource = en", "reviewer.toml:2: not valid TOML"),
        ("version = 2\nnovelty = 1", "reviewer.toml:1: settings version 2 is not known"),
    ],
)
def test_a_fault_is_named_with_its_line(folder, text, message):
    folder.write({"reviewer.toml": text + "\n", "a.md": "Text.\n"})
    with pytest.raises(InputError) as raised:
        folder.check()
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize("version", ['"1"', "1.0", "true", "0"])
def test_a_version_that_is_no_number_is_not_a_reason_to_upgrade(folder, version):
    folder.write({"reviewer.toml": f"version = {version}\n"})
    with pytest.raises(InputError, match="must be the number 1"):
        folder.check()
