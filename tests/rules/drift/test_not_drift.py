"""Differences that every good translation has. None may give even a hint."""

import pytest

RST = {
    "label markers": ("See :ref:`api_load`.", "参见 :ref:`cn_api_load`。"),
    "file markers": ("See :doc:`setup_en`.", "参见 :doc:`setup_cn`。"),
    "path markers": ("See :source:`docs/en/a.rst`.", "参见 :source:`docs/zh_CN/a.rst`。"),
    "folder markers": ("See https://example.org/en/a now.", "参见 https://example.org/zh_CN/a 。"),
    "variable markers": ("See the `manual <{TRM_EN_URL}#a>`__.", "参见 `手册 <{TRM_CN_URL}#a>`__。"),
    "included file": (
        ".. include:: ../lib/README.rst\n\nIt ends here.",
        ".. include:: ../lib/README_CN.rst\n\n到此结束。",
    ),
    "translation link": (":link_to_translation:`zh_CN:[中文]`", ":link_to_translation:`en:[English]`"),
    "space in math": ("It is :math:`a\\,b` long.", "它的长度是 :math:`ab`。"),
    "lists in code": ("Try ``1, 2, 3`` or ``0–4``.", "试试 ``1、2、3`` 或 ``0～4``。"),
    "number word": ("It has eight cores.", "它有 8 个核。"),
    "numeral": ("It has 8 cores.", "它有八个核。"),
    "long numeral": ("It waits 25 seconds.", "它等待二十五秒。"),
    "long number word": ("It waits twenty-five seconds.", "它等待 25 秒。"),
    "myriads": ("It holds 50,000 rows.", "它有 5 万行。"),
    "millions": ("It holds 1.5 million rows.", "它有 150 万行。"),
    "abbreviated thousands": ("It holds 20k rows.", "它有 2 万行。"),
    "smaller unit": ("It waits 500 ms.", "它等待 0.5 秒。"),
    "larger unit": ("Keep it for 24 hours.", "保留 1 天。"),
    "unit after a word": ("Keep it for 24 hours.", "保留一天。"),
    "binary unit": ("It takes 2048 KB.", "它占 2 MB。"),
    "discount": ("Save 20% on all plans.", "所有套餐打 8 折。"),
    "share": ("Keep 0.5 of the data.", "保留 50% 的数据。"),
    "exponent": ("Use 1e-4 as the rate.", "使用 0.0001 作为速率。"),
    "trailing zero": ("Accuracy is 76.5%.", "准确率为 76.50%。"),
    "dotted date": ("Released on Jan 5, 2024.", "发布于 2024.01.05。"),
    "decade": ("It began in the 1990s.", "它始于 20 世纪 90 年代。"),
    "time of day": ("It starts at 3 PM.", "它在 15:00 开始。"),
    "decade in full": ("It began in the 1990s.", "它始于 1990 年代。"),
    "list": ("At 5 GHz, use 64, 100 or 112.", "5G 频段使用 64，100，112。"),
    "unit of a range": ("It takes 500 ms to 2 s.", "它需要 0.5 到 2 秒。"),
    "range": ("It takes 1 to 5 seconds.", "它需要 1 -5 秒。"),
    "sign as a word": ("It returns -1.", "它返回负 1。"),
    "unspaced sign": ("It gives -1.", "它给出-1。"),
    "tuple": ("It returns a 2-tuple.", "返回二元组。"),
    "non-zero": ("The code is non-zero.", "返回码不为 0。"),
    "date": ("Released on 5 March 2024.", "发布于 2024 年 3 月 5 日。"),
    "full-width digits": ("It takes 16 bytes.", "它占１６个字节。"),
    "spaced version": ("It needs Python 3.11.", "需要 Python3.11。"),
    "numbered heading": ("Setup\n=====", "一、安装\n========"),
    "heading with a digit": ("Setup\n=====", "2.1 安装\n========"),
    "code on one side": ("Call ``load_all()`` first.", "先调用 load_all。"),
    "translated literal": ("Run ``git push origin :branch``.", "运行 ``git push origin :分支名``。"),
    "label": ("See :ref:`the guide <setup>`.", "参见 :ref:`指南 <setup>`。"),
    "shortened display": ("Call :func:`~io.load`.", "调用 :func:`io.load`。"),
    "path from the root": ("See :doc:`errors`.", "参见 :doc:`/guide/errors`。"),
    "section title as a link": ("See `Next Steps`_ below.", "参见下文的 `后续步骤`_。"),
    "title kept as a label": ("See `Setup`_.\n\nSetup\n-----", "参见 `Setup`_。\n\n.. _setup:\n\n安装\n----"),
    "name from the settings": ("See `Setup`_.", "参见 `Setup`_。"),
    "wrapping and escapes": ("Call\n``load`` on it.", "对它调用\\ ``load``\\ 。"),
    "bullets": ("* Set ``a_b``.\n* Set ``c_d``.", "- 设置 ``a_b``。\n- 设置 ``c_d``。"),
    "two paragraphs against one": (
        "Set ``a_b`` to 16.\n\nThen call ``c_d``.",
        "把 ``a_b`` 设为 16。然后调用 ``c_d``。",
    ),
    "identifier as a heading": ("load_all\n========", "load_all\n========"),
    "title of a paper": ("Attention Is All You Need", "Attention Is All You Need"),
    "gloss": ("It uses beam search.", "它使用束搜索（Beam Search）。"),
    "translated product": ("PaddlePaddle trains it.", "由飞桨训练。"),
    "translated values": ('{CORES:default="two", a="none"}', '{CORES:default="2", a="无"}'),
}
MARKDOWN = {
    "encyclopedia": (
        "A [heap](https://en.wikipedia.org/wiki/Heap).",
        "[堆](https://zh.wikipedia.org/wiki/堆)。",
    ),
    "anchor": ("See [usage](#usage).", "参见[用法](#用法)。"),
    "image in a paragraph": ("It looks like this:\n![flow](flow.png)", "如下图所示：\n\n![流程](flow.png)"),
    "image for each language": ("![flow](flow_en.png)", "![流程](flow_cn.png)"),
    "comments": ("```c\nrun(); /* once\n only */\n```", "```c\n// 只运行一次\nrun();\n```"),
    "docstring": ('```python\ndef f():\n    """Run."""\n```', '```python\ndef f():\n    """运行。"""\n```'),
    "strings": ("```python\nlog('done', 1)\n```", '```python\nlog("完成", 1)\n```'),
    "layout": ("```python\nf(a, b)\ng()\n```", "```python\nf(\n    a,\n    b,\n)\n\ng()\n```"),
    "continued line": ("```sh\nmake all -j2\n```", "```sh\n$ make all \\\n  -j2\n```"),
    "words to fill in": ("```sh\ncd <your folder>\nls\n```", "```sh\ncd <你的目录>\nls\n```"),
}
CASES = [
    pytest.param(suffix, *pages, id=name)
    for suffix, cases in ((".rst", RST), (".md", MARKDOWN))
    for name, pages in cases.items()
]


@pytest.mark.parametrize(("suffix", "en", "zh"), CASES)
def test_is_not_drift(folder, suffix, en, zh):
    folder.write({f"page_en{suffix}": en + "\n", f"page_cn{suffix}": zh + "\n"})
    assert folder.found(select=["drift"], hints=True) == []


def test_a_catalogue_may_name_an_image_of_its_own(folder):
    folder.catalogue(("images/arch_en.png", "images/arch_zh.png"), ("images/flow.svg", "images/流程.svg"))
    assert folder.found(select=["drift"], hints=True) == []


def test_a_page_that_includes_the_english_one(folder):
    english = "The driver is loaded when the system starts.\n"
    folder.write({"en/a.rst": english, "zh_CN/a.rst": ".. include:: ../en/a.rst\n"})
    assert folder.found(select=["drift"], hints=True) == []


def test_a_page_with_no_counterpart(folder):
    folder.write({"a_cn.rst": "把 ``size`` 设为 16。\n"})
    assert folder.found(select=["drift"], hints=True) == []
