"""Who is sent the text, what is remembered, and servers that fail."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from reviewer.model import InputError
from reviewer.project.languagetool.client import named_server
from reviewer.project.languagetool.service import remarks_cache
from reviewer.project.settings import GrammarSettings, Settings
from reviewer.project.workspace import Workspace

PAGES = {f"page{n}_en.md": f"Page {n} is on Github.\n" for n in range(3)}
MATCH = {
    "message": "Wrong",
    "replacements": [],
    "offset": 0,
    "length": 4,
    "context": {"text": "", "offset": 0},
    "rule": {"id": "A", "issueType": "grammar", "category": {"id": "GRAMMAR"}},
}


@pytest.fixture
def failure(folder):
    """The one failure of a check, whose other findings must still be there."""

    def check(url):
        outcome = folder.write(PAGES).check(grammar=True, languagetool_url=url)
        assert [finding.rule for finding in outcome.findings] == ["glossary/case"] * len(PAGES)
        (only,) = outcome.failures
        return str(only)

    return check


@pytest.mark.parametrize(
    ("status", "body", "said"),
    [
        (429, b"slow down", "rate limit"),
        (426, b"upgrade", "rate limit"),
        (500, b"\xff broken", "HTTP 500"),
        (400, b"Error: 'en-US' is not a language code known to LanguageTool.", "has no English"),
        (200, b"<html>", "does not answer as a LanguageTool"),
        (200, b"[" * 100_000, "does not answer as a LanguageTool"),
        (200, [], "does not answer as a LanguageTool"),
        (200, {"matches": {}}, "does not answer as a LanguageTool"),
        (200, {"matches": [{"offset": "x"}]}, "does not answer as a LanguageTool"),
        (200, {"matches": [{**MATCH, "offset": 9999}]}, "does not answer as a LanguageTool"),
        (200, {"matches": [], "warnings": {"incompleteResults": True}}, "maxCheckTimeMillis"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_answer_is_asked_for_once_and_not_remembered(folder, fake, failure, status, body, said):
    sound, fake.on_check = fake.on_check, lambda handler, _: handler.reply(status, body)
    assert said in failure(fake.url)
    assert len(fake.texts) == 1
    fake.on_check = sound
    assert folder.found(select=["grammar"], languagetool_url=fake.url) == []
    assert len(fake.texts) == 2


def test_a_server_that_trickles_is_waited_for_once(fake, failure, monkeypatch):
    def trickle(handler, _):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
        while not fake.closing.wait(0.1):
            handler.wfile.write(b"x")

    fake.on_check = trickle
    monkeypatch.setenv("REVIEWER_LANGUAGETOOL_TIMEOUT", "2")
    assert "did not answer in 2 s" in failure(fake.url)
    assert len(fake.texts) == 1


def test_a_server_that_is_down_gives_exit_2_and_the_other_findings(folder):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}"
        done = folder.write(PAGES).run("check", "--grammar", "--languagetool-url", url)
    assert done.returncode == 2
    assert "glossary/case" in done.stdout
    assert done.stderr.count("cannot reach LanguageTool") == 1
    assert "secret" not in done.stderr


def test_worker_processes_do_not_ask_a_failed_server_again(folder, fake):
    fake.on_check = lambda handler, _: handler.reply(429, b"")
    folder.write({f"page{n}_en.md": f"Page {n}.\n\n```\n" + "x\n" * 80_000 + "```\n" for n in range(3)})
    done = folder.run("check", "--grammar", "--languagetool-url", fake.url, "--jobs", "2")
    assert (done.returncode, done.stderr.count("rate limit"), len(fake.texts)) == (2, 1, 1)


def test_without_the_extra(fake, failure, monkeypatch):
    monkeypatch.setitem(sys.modules, "language_tool_python", None)
    assert "pip install '.[grammar]'" in failure(fake.url)


def test_only_the_paragraph_over_the_servers_limit_goes_unchecked(folder, fake):
    fake.on_check = lambda handler, text: handler.reply(413 if len(text) > 20 else 200, {"matches": [MATCH]})
    folder.write({"a_en.md": "Some text here.\n\nThis paragraph is over the limit.\n\nMore text here.\n"})
    outcome = folder.check(select=["grammar"], languagetool_url=fake.url)
    assert [finding.line for finding in outcome.findings] == [1, 5]
    assert [(failure.path, failure.line) for failure in outcome.failures] == [("a_en.md", 3)]


def test_a_huge_paragraph_is_refused_without_being_sent(folder, fake):
    folder.write({"a_en.md": "Short.\n\n" + "Some words.\n" * 3000 + "\nEnd.\n"})
    outcome = folder.check(select=["grammar"], languagetool_url=fake.url)
    assert [failure.line for failure in outcome.failures] == [3]
    assert sorted(fake.texts) == ["End.", "Short."]


def test_a_server_without_the_info_endpoint(folder, fake):
    fake.on_get = lambda handler: handler.reply(404, b"")
    fake.on_check = lambda handler, _: handler.reply(200, {"software": {"version": "5"}, "matches": [MATCH]})
    folder.write({"a_en.md": "Some text.\n"})
    assert folder.found(select=["grammar"], languagetool_url=fake.url) == ["grammar/A a_en.md:1:1"]


@pytest.mark.parametrize("ending", ["", "/", "/v2", "/v2/check"])
def test_an_address_keeps_its_path(folder, fake, ending):
    folder.write(PAGES).found(select=["grammar"], languagetool_url=f"{fake.url}/tools/lt{ending}")
    assert fake.paths == ["/tools/lt/v2/info", "/tools/lt/v2/check"]


def test_the_cache_is_by_version_and_rules_and_survives_damage(folder, fake):
    def requests_so_far():
        folder.write(PAGES).found(select=["grammar"], languagetool_url=fake.url)
        return len(fake.texts)

    assert (requests_so_far(), requests_so_far()) == (1, 1)
    fake.version = "7.0"
    assert requests_so_far() == 2
    folder.write({"reviewer.toml": 'grammar.enable = ["A"]'})
    assert requests_so_far() == 3
    assert b"Page" not in remarks_cache("").store.path.read_bytes()
    remarks_cache("").store.path.write_text("no database")
    assert (requests_so_far(), requests_so_far()) == (4, 4)


def test_a_cache_that_cannot_be_written_only_costs_time(folder, fake, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder.write(PAGES).root / "page0_en.md"))
    assert folder.found(select=["grammar"], languagetool_url=fake.url) == []
    assert len(fake.texts) == 1


def test_concurrent_writers_lose_nothing():
    texts = [str(number) for number in range(24)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: remarks_cache("").put({text: ()}), texts))
    assert remarks_cache("").get(texts) == dict.fromkeys(texts, ())


def test_the_settings_cannot_switch_grammar_on(folder, fake):
    settings = f'extend-select = ["grammar"]\ngrammar.url = "{fake.url}"\n'
    outcome = folder.write({**PAGES, "reviewer.toml": settings}).check()
    assert (fake.paths, outcome.failures) == ([], [])
    assert any("only checked with --grammar" in note for note in outcome.notes)
    folder.check(grammar=True)
    assert len(fake.texts) == 1


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("http://localhost:8081", True),
        ("127.0.0.2:8081/lt", True),
        ("https://[::1]/", True),
        ("http://grammar.invalid", False),
        ("http://localhost.invalid", False),
        ("http://127.0.0.1.invalid", False),
        ("http://localhost@grammar.invalid", False),
        ("http://grammar.invalid\\@localhost", False),
        ("http://localhost/admin?", False),
        ("http://[", False),
    ],
)
def test_the_settings_may_name_only_loopback(tmp_path, url, allowed):
    project = Workspace(tmp_path, Settings(grammar=GrammarSettings(url)))
    assert str(named_server(project, "https://mine.invalid")) == "https://mine.invalid"
    if allowed:
        assert named_server(project, None).is_loopback
    else:
        with pytest.raises(InputError, match="--languagetool-url"):
            named_server(project, None)


def test_text_for_loopback_takes_no_proxy_and_follows_no_redirect(new_fake, failure, monkeypatch):
    named, elsewhere = new_fake(), new_fake()
    named.on_check = lambda handler, _: handler.reply(307, b"", Location=f"{elsewhere.url}/v2/check")
    for variable, value in (("http_proxy", elsewhere.url), ("no_proxy", ""), ("NO_PROXY", "")):
        monkeypatch.setenv(variable, value)
    assert "redirects" in failure(named.url)
    assert (len(named.texts), elsewhere.paths) == (1, [])
