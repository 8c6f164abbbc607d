"""The cache never changes a result, and whatever happens to it costs only time."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from reviewer.engine import equal_pages, pipeline, reuse
from reviewer.project import cache

PROJECT = {
    "en/a.md": "# Tea\n\nWarm [the pot](b.md#the-pot) on kubernetes.\n\nIt holds 4 cups.\n\n![](pot.png)\n",
    "zh/a.md": "# 茶\n\n先温[茶壶](b.md#茶壶)。\n\n它能装 4 杯。\n\n![](pot.png)\n",
    "en/b.md": "# Things\n\n## The pot\n\nIt is made of clay. See [tea](a.md).\n",
    "zh/b.md": "# 器具\n\n## 茶壶\n\n它是陶制的。参见[茶](a.md)。\n",
    "en/c.rst": "Cups\n====\n\nSee :ref:`tea-pot`.\n\n.. toctree::\n\n   sub/d\n   lone\n",
    "zh/c.rst": "茶杯\n====\n\n参见 :ref:`chahu`。\n\n.. toctree::\n\n   sub/d\n",
    "en/sub/d.rst": ".. _tea-pot:\n\nPot\n===\n\nRinse it.\n",
    "zh/sub/d.rst": ".. _chahu:\n\n茶壶\n====\n\n冲洗它。\n",
    "en/lone.rst": "Lone\n====\n\nNobody has translated this page.\n",
    "en/pot.png": "picture",
    "zh/pot.png": "picture",
}
EDITS = [
    ("en/a.md", "4 cups.", "6 cups. Never fill it to the top, or the lid will float."),
    ("zh/a.md", "4 杯", "6 杯"),
    ("zh/b.md", "## 茶壶", "## 壶"),
    ("en/b.md", "## The pot", "## A pot"),
    ("en/b.md", "clay.", "clay. Do not wash it with `soap_x`."),
    ("zh/sub/d.rst", "_chahu:", "_hu:"),
    ("en/sub/d.rst", "Rinse it.", "Rinse it. Then dry it with a clean and soft cloth."),
]
COME_AND_GO = {
    **{name: PROJECT[name] for name in ("zh/pot.png", "zh/b.md", "en/sub/d.rst", "zh/sub/d.rst")},
    "zh/lone.rst": "孤页\n====\n\n没有人翻译这个页面。\n",
    "mkdocs.yml": "site_name: Tea\n",
    ".gitignore": "sub/\n",
    "reviewer.toml": 'source = "zh"\n[severity]\n"drift/dead-link" = "error"\n',
    "glossary.toml": '[[term]]\nen = "pot"\nzh = "水壶"\navoid.zh = ["茶壶"]\n',
    "reviewer-remarks.jsonl": '{"version": 1}\n'
    '{"path": "zh/a.md", "language": "zh", "en": "Tea", "zh": "茶", "remark": "Odd."}\n',
}
COMMANDS = [
    ("check",),
    ("check", "--hints"),
    ("check", "zh/c.rst", "zh/a.md"),
    ("status",),
    ("todo", "--new-pages"),
]


def change_something(folder, chance):
    def edit():
        name, one, other = chance.choice(EDITS)
        if (folder.root / name).exists():
            text = folder.read(name)
            folder.write({name: text.replace(other, one) if other in text else text.replace(one, other)})

    def add_or_delete():
        name = chance.choice(sorted(COME_AND_GO))
        (folder.root / name).unlink() if (folder.root / name).exists() else folder.write(
            {name: COME_AND_GO[name]}
        )

    def rename():
        old, new = chance.sample(["a.md", "e.md"], 2)
        for side in ("en", "zh"):
            if (folder.root / side / old).exists() and not (folder.root / side / new).exists():
                (folder.root / side / old).rename(folder.root / side / new)

    def decide():
        folder.run(*chance.choice([("baseline", "zh/b.md"), ("approve", "zh/a.md"), ("approve", "zh/sub")]))

    def go_back():
        folder.commit().git(
            "checkout", "--quiet", "--detach", chance.choice(folder.git("rev-list", "HEAD").split())
        )

    def amend():
        folder.commit().git(
            "commit", "--quiet", "--allow-empty", "--amend", "--date=2020-02-02T00:00", "-m", "Again"
        )

    chance.choice([edit] * 4 + [add_or_delete] * 4 + [folder.commit] * 2 + [rename, decide, go_back, amend])()


@pytest.mark.parametrize("seed", range(6))
def test_a_result_is_the_same_with_the_cache_and_without(folder, seed):
    chance, seen = random.Random(seed), set()
    folder.commit(PROJECT)
    for _ in range(30):
        change_something(folder, chance)
        command = *chance.choice([COMMANDS[0], COMMANDS[seed % len(COMMANDS)]]), "--format", "json"
        cached, fresh = folder.run(*command), folder.run(*command, "--no-cache")
        assert (cached.stdout, cached.stderr, cached.returncode) == (
            fresh.stdout,
            fresh.stderr,
            fresh.returncode,
        )
        seen.add(fresh.stdout)
    assert len(seen) > 8


@pytest.fixture
def checked(folder, monkeypatch):
    """Runs a command, and gives the Chinese pages that were really read and aligned."""
    loaded, load_pair = [], pipeline.load_pair
    monkeypatch.setattr(
        pipeline, "load_pair", lambda unit, *more: loaded.append(unit) or load_pair(unit, *more)
    )
    folder.commit(PROJECT)

    def run(*arguments, **options):
        loaded.clear()
        assert folder.run(*(arguments or ["check"]), **options).returncode < 2
        return sorted(unit.zh for unit in loaded if unit.zh)

    return run


EVERY_PAGE = ["zh/a.md", "zh/b.md", "zh/c.rst", "zh/sub/d.rst"]


@pytest.mark.parametrize("command", [("check",), ("check", "--hints"), ("status",), ("todo",)])
def test_nothing_is_checked_twice(checked, command):
    assert (checked(*command), checked(*command)) == (EVERY_PAGE, [])


def test_only_the_pages_that_read_a_changed_answer_are_checked_again(folder, checked):
    checked()
    folder.commit({"zh/b.md": PROJECT["zh/b.md"].replace("## 茶壶", "## 壶")})
    assert checked() == ["zh/a.md", "zh/b.md"]
    folder.commit({"notes.txt": "A commit that changes no page.\n"})
    assert checked() == []


def test_a_commit_checks_its_page_again_though_no_byte_changed(folder, checked):
    folder.write({"en/a.md": PROJECT["en/a.md"].replace("4 cups", "6 cups")})
    checked()
    folder.commit()
    assert checked() == ["zh/a.md"]
    assert "changed in an uncommitted edit" not in folder.run("check").stdout


def test_it_serves_a_fresh_checkout_in_another_place(folder, checked, tmp_path):
    checked()
    folder.git("clone", "--quiet", ".", str(tmp_path / "deeper/clone"))
    assert checked(cwd=tmp_path / "deeper/clone") == []


def test_a_shallow_clone_does_not_get_the_results_of_a_whole_one(folder, checked, tmp_path):
    folder.commit({"en/a.md": PROJECT["en/a.md"].replace("4 cups", "6 cups")})
    checked()
    folder.git("clone", "--quiet", "--depth=1", folder.root.as_uri(), str(tmp_path / "clone"))
    cached, fresh = (folder.run("check", *more, cwd=tmp_path / "clone") for more in ([], ["--no-cache"]))
    assert (cached.stdout, cached.stderr) == (fresh.stdout, fresh.stderr)


def test_other_code_gets_no_result_of_this_one(checked, monkeypatch):
    checked()
    monkeypatch.setattr(reuse, "program_digest", lambda: "another release")
    assert checked() == EVERY_PAGE


def test_no_cache_reads_and_writes_nothing(checked, tmp_path):
    assert checked("check", "--no-cache") == EVERY_PAGE
    assert not (tmp_path / "cache").exists()
    assert (checked(), checked("check", "--no-cache")) == (EVERY_PAGE, EVERY_PAGE)


def test_a_folder_inside_the_project_is_used_only_if_it_is_named(folder, checked):
    inside = {"XDG_CACHE_HOME": str(folder.root / ".cache")}
    assert (checked(env=inside), checked(env=inside)) == (EVERY_PAGE, EVERY_PAGE)
    assert not (folder.root / ".cache").exists()
    named = {"REVIEWER_CACHE_DIR": ".cache"}
    assert (checked(env=named), checked(env=named)) == (EVERY_PAGE, [])


def flip_bytes(file):
    chance, data = random.Random(0), bytearray(file.read_bytes())
    for at in chance.sample([at for at in range(100, len(data)) if data[at]], 40):
        data[at] ^= 1
    file.write_bytes(data)


def swap_rows(file):
    with closing(sqlite3.connect(file)) as database, database:
        keys, values = zip(*database.execute("SELECT key, remarks FROM answers"), strict=True)
        database.executemany(
            "UPDATE answers SET remarks = ? WHERE key = ?", zip(values[::-1], keys, strict=True)
        )


@pytest.mark.parametrize(
    "damage",
    [
        flip_bytes,
        swap_rows,
        lambda file: file.write_text("no database"),
        lambda file: os.truncate(file, file.stat().st_size // 2),
        lambda file: (file.unlink(), file.mkdir()),
        lambda file: (shutil.rmtree(file.parent), file.parent.write_text("no folder")),
    ],
)
def test_a_damaged_or_unusable_cache_costs_only_time(folder, tmp_path, damage):
    first = folder.commit(PROJECT).run("check", "--format", "json")
    damage(tmp_path / "cache/reviewer/results-1.sqlite")
    for _ in range(2):
        again = folder.run("check", "--format", "json")
        assert (again.stdout, again.stderr, again.returncode) == (first.stdout, "", first.returncode)


def test_a_locked_cache_costs_only_time(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_WAIT_SECONDS", 0.01)
    first = folder.commit(PROJECT).run("check").stdout
    with closing(sqlite3.connect(tmp_path / "cache/reviewer/results-1.sqlite")) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert folder.run("check").stdout == first


def test_runs_at_the_same_time_agree(folder):
    wanted = json.loads(folder.commit(PROJECT).run("check", "--format", "json", "--no-cache").stdout)
    command = [sys.executable, "-m", "reviewer", "check", "--format", "json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert [json.loads(run.communicate()[0]) for run in runs] == [wanted] * 3


def test_a_full_cache_drops_the_oldest_and_stays_under_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1 << 20)
    store, chance = cache.Store(tmp_path, "full", days=1), random.Random(0)
    for number in range(100):
        store.put({b"%d" % number: chance.randbytes(30_000)})
    assert store.path.stat().st_size <= 1 << 20
    assert list(store.get([b"0", b"99"])) == [b"99"]


def test_equal_pages_are_parsed_once_and_reported_in_each_place(folder, monkeypatch):
    parsed, read_page = [], equal_pages.read_page
    monkeypatch.setattr(equal_pages, "read_page", lambda *given: parsed.append(given) or read_page(*given))
    texts = {"en": "# Frozen\n\nIt holds 14 cups.\n", "zh": "# 冻结\n\n它能装 16 杯。\n"}
    folder.write({f"{side}/v{number}/a.md": text for side, text in texts.items() for number in (1, 2, 3)})
    assert folder.found() == [f"drift/number zh/v{number}/a.md:3:5" for number in (1, 2, 3)]
    assert len(parsed) == 2
