"""Numbers are compared as amounts, and units, weekdays and months as facts."""

import pytest


def graded(folder, en, zh):
    findings = folder.write({"a_en.md": f"{en}\n", "a_cn.md": f"{zh}\n"}).check(select=["drift"]).findings
    return [(f.rule, f.severity.value, f.excerpt[f.column - 1 : f.end_column - 1]) for f in findings]


@pytest.mark.parametrize(
    ("en", "zh", "severity", "marked"),
    [
        ("The lake feeds 12 million trees.", "这个湖滋养着 12 万棵树。", "error", "12 万"),
        ("The model has 7B weights.", "该模型有 7 亿个权重。", "error", "7 亿"),
        ("The pause (minutes) is yours to set.", "暂停时长（秒）由你设置。", "warning", "秒"),
        ("The shop opens on Monday.", "商店在周二开门。", "warning", "周二"),
        ("The shop opens in March.", "商店在四月开门。", "warning", "四月"),
        ("Cups are 20% off today.", "今天杯子 20% 折。", "warning", "% 折"),
        ("It needs Ruby 3.2 to run.", "运行需要ruby2.7。", "error", "2.7"),
        ("The pot weighs 2 kg.", "茶壶重 2 克。", "error", "2 克"),
        ("Heat it to 90 °F.", "加热到 90 摄氏度。", "error", "90 摄氏度"),
        ("The shop is closed on Mondays.", "商店周二不开门。", "warning", "周二"),
        ("The leaves are picked yearly.", "茶叶每月采摘。", "warning", "月"),
        ("The size of a cup (KB) is fixed.", "杯子的大小（MB）是固定的。", "warning", "MB"),
    ],
)
def test_another_amount_is_one_finding(folder, en, zh, severity, marked):
    assert graded(folder, en, zh) == [("drift/number", severity, marked)]


@pytest.mark.parametrize(
    ("en", "zh"),
    [
        ("The lake feeds 1.2 million trees.", "这个湖滋养着 120 万棵树。"),
        ("The model has 7B weights.", "该模型有 70 亿个权重。"),
        ("Cups are 20% off today.", "今天杯子打八折。"),
        ("Cups are 20% off today.", "今天杯子有 20% 折扣。"),
        ("The shop opens on Sunday.", "商店在星期天开门。"),
        ("It runs weekly, on Friday.", "每周一次，在周五运行。"),
        ("May we keep it for 3 months?", "可以保留 3 个月吗？"),
        ("It needs Ruby 3.2 to run.", "运行需要ruby3.2。"),
        ("The lake feeds 120 million trees.", "这个湖滋养着 1 亿 2000 万棵树。"),
        ("It has a 12-megapixel camera.", "它有 1200 万像素的相机。"),
        ("The pot weighs 2 kg.", "茶壶重 2000 克。"),
        ("It saves 30% of the water.", "它能节省三成的水。"),
        ("It saves nearly 50% of the water.", "它能节省近半的水。"),
        ("The shop was built in 2014.", "商店建于 14 年。"),
        ("It needs Ruby 3.0.0 to run.", "运行需要 Ruby 3.0。"),
        ("Wait for 90 minutes.", "等待一个半小时。"),
        ("The pot is rinsed every hour.", "茶壶每 60 分钟冲洗一次。"),
        ("The cycle is checked every hour.", "每个周期都会检查。"),
    ],
)
def test_the_same_amount_is_quiet(folder, en, zh):
    assert graded(folder, en, zh) == []


@pytest.mark.parametrize(
    ("en", "count"), [("Half the cups are washed.", 0), ("Cups are washed on your behalf.", 1)]
)
def test_only_the_word_half_stands_for_fifty_per_cent(folder, en, count):
    assert len(graded(folder, en, "50% 的杯子会被清洗。")) == count
