import pytest

from reviewer.rules.facts.numbers import compound_values


@pytest.mark.parametrize(
    ("numeral", "value"),
    [
        ("十六", 16),
        ("二十", 20),
        ("一百零八", 108),
        ("一百一十", 110),
        ("两万五", 25_000),
        ("百万", 10**6),
        ("三亿零二十万四千", 300_204_000),
        ("二零二四", 2024),
    ],
)
def test_chinese_numerals_are_read_by_value(numeral, value):
    assert compound_values(f"共{numeral}个") == {str(value)}
