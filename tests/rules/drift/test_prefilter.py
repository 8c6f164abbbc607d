"""The prefilter restates the rules cheaply. A rule that grows must not outgrow it."""

import random
from unittest.mock import patch

import pytest

from reviewer.rules import drift
from reviewer.rules.drift import prefilter

# Each row says one thing in English and in Chinese; rows of one group may be mistaken for each other.
GROUPS = [
    [("16 bytes", "16 个字节"), ("16 KB", "16 KB"), ("4 bytes", "4 个字节"), ("16 bits", "16 位")],
    [("30 seconds", "30 秒"), ("30 minutes", "30 分钟"), ("-30", "-30"), ("30", "30"), ("1e-3", "1e-3")],
    [("four modes", "四种模式"), ("five modes", "五种模式"), ("version 3.10", "3.10 版"), ("3.1", "3.1")],
    [("``max_size``", "``max_size``"), ("``max_len``", "``max_len``"), ("max_size", "max_size")],
    [("*paths*", "*paths*"), ("*files*", "*files*"), ("True", "True"), ("False", "False"), ("None", "None")],
    [("open_stream", "open_stream"), ("getValue", "getValue"), ("TLS", "TLS"), ("the rest", "其余")],
    [(":func:`load`", ":func:`load`"), (":func:`save`", ":func:`save`"), ("``load``", "``load``")],
    [(":ref:`setup`", ":ref:`setup`"), (":doc:`setup`", ":doc:`setup`"), (":term:`queue`", ":term:`queue`")],
    [("https://example.org/a", "https://example.org/a"), ("https://example.org/b", "https://example.org/b")],
    [("{CORE_COUNT}", "{CORE_COUNT}"), ("{PIN_COUNT}", "{PIN_COUNT}"), ("it", "它")],
]


def entries(seed):
    chance = random.Random(seed)
    for _ in range(300):
        groups = chance.sample(GROUPS, chance.randint(1, 3))
        english = [chance.choice(group) for group in groups]
        chinese = [
            chance.choice([row, row, chance.choice(g)]) for row, g in zip(english, groups, strict=True)
        ]
        yield (
            f"It uses {', '.join(en for en, _ in english)} here.",
            f"它使用 {'、'.join(z for _, z in chinese)} 。",
        )


@pytest.mark.parametrize("seed", range(3))
def test_the_prefilter_hides_nothing(folder, seed):
    examples = [e for rule in drift.RULES for e in rule.invalid + rule.valid if e.en and e.zh]
    folder.write(
        {
            f"{n}_{side}{e.suffix}": text
            for n, e in enumerate(examples)
            if e.suffix != ".po"
            for side, text in (("en", e.en), ("cn", e.zh))
        }
    )
    folder.catalogue(*dict(entries(seed)).items())
    filtered = folder.check(select=["drift"], hints=True, jobs=1).findings
    tests = dict.fromkeys(("_marked_differ", "_names_differ", "_numbers_differ"), lambda *_: True)
    with patch.multiple(prefilter, **tests):
        assert folder.check(select=["drift"], hints=True, jobs=1).findings == filtered
    assert len(filtered) > 50
