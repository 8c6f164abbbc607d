"""A corrected link holds in the session, in `check` and in `align`."""

import json

import pytest

from reviewer.model import InputError
from reviewer.session.session import Spot

EN = "# Guide\n\nThe first step takes 10 seconds.\n\nThe second step takes 20 seconds.\n"
ZH = "# 指南\n\n第一步需要 10 秒。\n\n第二步需要 20 秒。\n"


def aligned(folder):
    links = json.loads(folder.run("align", "--format", "json").stdout)["pairs"][0]["links"]
    return [tuple([block["line"] for block in link[side]] for side in ("en", "zh")) for link in links]


def test_a_correction_is_kept_replaced_and_undone(folder, start):
    folder.write({"a_en.md": EN, "a_cn.md": ZH})
    session = start()
    unit = session.plan.units[0]
    _, first, second = session.store.pages[unit].rows
    session.relink(unit, first.en + second.zh)
    assert aligned(folder) == [([1], [1]), ([3], [5]), ([], [3]), ([5], [])]
    assert "drift/number a_cn.md:5:7" in folder.found()
    assert "drift/number" in [item.finding.rule for item in session.queue]
    session.relink(unit, first.en + second.en + second.zh)
    assert aligned(folder) == [([1], [1]), ([3, 5], [5]), ([], [3])]
    session.undo()
    session.undo()
    assert (len(session.queue), folder.found()) == (0, [])


def test_a_correction_follows_an_edit_in_the_session_and_lapses_after_one_outside(folder, start):
    folder.write({"a_en.md": EN, "a_cn.md": ZH})
    session = start()
    unit = session.plan.units[0]
    _, first, second = session.store.pages[unit].rows
    session.relink(unit, first.en + second.zh)
    session.edit(unit, {second.zh[0]: "第二步大约需要 20 秒。"})
    assert ([3], [5]) in aligned(folder)
    folder.write({"a_cn.md": ZH})
    assert aligned(folder) == [([1], [1]), ([3], [3]), ([5], [5])]


def test_a_block_can_be_left_without_a_counterpart(folder, start):
    folder.write({"a_en.md": EN, "a_cn.md": ZH})
    session = start()
    unit = session.plan.units[0]
    session.relink(unit, session.store.pages[unit].rows[2].zh)
    assert aligned(folder)[2:] == [([5], []), ([], [5])]


def test_of_repeated_texts_the_nearest_is_linked_and_another_is_refused(folder, start):
    folder.write({"a_en.md": EN + "\nSee above.\n", "a_cn.md": f"见上文。\n\n{ZH}\n见上文。\n"})
    session = start()
    unit = session.plan.units[0]
    rows = session.store.pages[unit].rows
    with pytest.raises(InputError, match="more than once"):
        session.relink(unit, rows[-1].en + rows[0].zh)
    session.relink(unit, rows[-1].en + rows[-1].zh)
    assert aligned(folder)[-1] == ([7], [9])


def test_a_catalogue_has_no_links_to_correct(folder, start):
    folder.catalogue(("Open", "打开"))
    session = start()
    session.read(Spot(session.plan.units[0], 0))
    with pytest.raises(InputError, match="only the links"):
        session.require_relinkable()
