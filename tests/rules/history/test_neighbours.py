"""What the blocks beside an outdated one can excuse."""


def test_an_update_stays_when_a_neighbour_with_the_same_name_is_translated(folder):
    en, zh = (
        "# Tea\n\nBoil 3 litres of water{}.\n\n{}Drink 2 cups.\n",
        "# 茶\n\n把 3 升水烧开。\n\n{}喝 2 杯。\n",
    )
    folder.commit({"en/a.md": en.format("", ""), "zh/a.md": zh.format("")})
    folder.commit({"en/a.md": en.format(" for `pot_size`", "Set `pot_size` to 5 before you begin.\n\n")})
    folder.write({"zh/a.md": zh.format("开始之前把 `pot_size` 设为 5。\n\n")})
    assert folder.found() == folder.commit().found() == ["history/outdated zh/a.md:3:1"]
