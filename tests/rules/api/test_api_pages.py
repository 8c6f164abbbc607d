"""API pages from end to end: alignment, findings, fixes and --since."""

import json
import subprocess
import sys

import pytest

from reviewer.engine.load import load_pair
from reviewer.engine.plan import Options, make_plan
from reviewer.session.session import Session

GOOGLE = '''
def pay(amount, retries=3):
    """Pay for the order.

    Args:
        retries (int): How often to try
            again, at most 10 times.
        amount (int): The price in cents.

    Returns:
        The receipt.

    Examples:
        >>> pay(100)
    """
'''
NUMPY = '''
def pay(amount, retries=3):
    """Pay for the order.

    Parameters
    ----------
    retries : int
        How often to try again, at most 10 times.
    amount : int
        The price in cents.

    Returns
    -------
    Receipt
        The receipt.
    """
'''
SPHINX = '''
def pay(amount, retries=3):
    """
    Pay for the order.

    :param int retries: How often to try again, at most 10 times.
    :param amount: The price in cents.
    :type amount: int
    :returns: The receipt.
    """
'''
PAGE = """
.. py:function:: shop.pay(amount, retries=3)

支付订单。

参数
::::

- **amount** (int) - 以分计的价格。
- **retries** (int) - 重试的次数，最多 10 次。

返回
::::

收据。

代码示例
::::::::

COPY-FROM: shop.pay
"""
FIELDS = """
.. py:function:: shop.pay(amount, retries=3)

   支付订单。

   :param amount: 以分计的价格。
   :param int retries: 重试的次数，最多 10 次。
   :returns: 收据。
"""


def links():
    plan = make_plan([], Options())
    return load_pair(plan.units[0], plan.workspace).links


@pytest.mark.parametrize("page", [PAGE, FIELDS], ids=["sections", "fields"])
@pytest.mark.parametrize("code", [GOOGLE, NUMPY, SPHINX], ids=["google", "numpy", "sphinx"])
def test_parts_are_linked_in_every_style(shop, code, page):
    folder = shop(code, page)
    for chinese, english in {
        "支付": "Pay for",
        "价格": "price",
        "重试": "How often",
        "收据": "receipt",
    }.items():
        (link,) = (link for link in links() if chinese in link.text("zh"))
        (block,) = (block for block in link.en if english in block.text)
        at = block.locate(block.text.index(english), 0).start
        assert block.source.path == "src/shop/__init__.py"
        assert block.source.text.startswith(english, at)
        assert not block.editable
    assert folder.found() == []


def test_copy_from_stands_for_the_example(shop):
    shop(GOOGLE, PAGE)
    assert [link.text("en") for link in links() if "COPY" in link.text("zh")] == [">>> pay(100)"]


def test_a_class_is_described_by_its_constructor_too(shop):
    code = 'class Cart:\n  """A cart."""\n  def __init__(self, owner):\n    """:param owner: Whose."""'
    (finding,) = shop(code, ".. py:class:: shop.Cart(owner)\n\n购物车。").check().findings
    assert (finding.rule, finding.en.line) == ("api/described", 4)


def test_a_markdown_page(shop):
    page = "```{py:function} shop.pay(price, retries=3)\n```\n\n支付订单。\n"
    folder = shop("def pay(amount, retries=3): ...", "无。", {"docs/pay.md": page})
    assert folder.found() == ["api/parameters docs/pay.md:1:18"]


@pytest.mark.parametrize(
    ("code", "written", "fixed"),
    [
        ("a, b=1e-3, *, c='x'", "b=0.001, a", "a, b=0.001, *, c='x'"),
        ("a, /, b=2", "a: int，old=2", "a: int, /, b=2"),
        ("a, b=(1, 2)", "a, b = (1, 3)", "a, b = (1, 2)"),
        ("a, b=1, c=2", "a=0, b=1, c", "a, b=1, c=2"),
        ("a, b", "a,\r\n      c", "a,\r\n      b"),
    ],
)
def test_the_fix_writes_the_signature_and_is_unsafe(shop, code, written, fixed):
    source = f"def pay({code}): ...\n"
    folder = shop(source, "", {"docs/page_cn.rst": f".. py:function:: shop.pay({written})\r\n\r\n支付。\r\n"})
    assert not any(finding.fix.safe for finding in folder.check().findings)
    assert folder.run("check", "--fix", "--unsafe-fixes").returncode == 0
    assert folder.read("docs/page_cn.rst") == f".. py:function:: shop.pay({fixed})\r\n\r\n支付。\r\n"
    assert folder.read("src/shop/__init__.py") == source


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("- **amount** (int) - 以分计的价格。\n", "", 'the docstring describes "amount", the page does not'),
        (
            "**amount**",
            "**price**",
            'the page describes "price", which the code does not take, and not "amount"',
        ),
        ("amount", "price", 'the code has "amount" where this signature has "price"'),
        ("最多 10 次", "最多 10 次，默认值为 5", '"retries" defaults to 3 in the code, but to 5 here'),
        ("最多 10 次", "最多 20 次", "English says 10, Chinese says 20"),
    ],
)
def test_one_finding_for_one_defect(shop, old, new, message):
    (finding,) = shop(GOOGLE, PAGE.replace(old, new)).check().findings
    assert finding.message.startswith(message)


def test_a_fixed_heading_is_still_a_sound_heading(shop):
    code = "class Cart:\n    def add(self, item, *more): ..."
    folder = shop(code, ".. py:class:: shop.Cart()\n\nadd(x)\n------\n\n加入。")
    assert folder.run("check", "--fix", "--unsafe-fixes").returncode == 0
    assert "add(item, \\*more)\n-----------------\n" in folder.read("docs/page_cn.rst")


def test_a_session_fixes_a_page_and_checks_it_again(shop):
    folder = shop(GOOGLE, PAGE.replace("retries=3", "retries=5"))
    with Session(make_plan([], Options())) as session:
        session.live.finish()
        assert session.item.finding.rule == "api/default"
        session.accept()
        session.live.finish()
        assert not session.page or not session.page.items
    assert "retries=3" in folder.read("docs/page_cn.rst")


def test_a_page_may_say_more_or_less(shop):
    page = PAGE.replace("，最多 10 次", "").replace("收据。", "收据，另见 :ref:`receipts` 和 ``refund``。")
    assert shop(GOOGLE, page).found() == []


def test_a_docstring_follows_the_glossary_but_is_never_fixed(shop):
    files = {
        "glossary.toml": '[[term]]\nen = "invoice"\navoid.en = ["receipt"]\n',
        "docs/again_cn.rst": PAGE,
    }
    (finding,) = shop(GOOGLE, PAGE, files).check().findings
    assert (finding.path, finding.line, finding.column, finding.fix) == ("src/shop/__init__.py", 10, 13, None)


def test_an_overview_row_is_linked_with_the_summary(shop):
    modules = {
        "__init__.py": "from .till import pay\nfrom .cart import add_item",
        "till.py": GOOGLE,
        "cart.py": 'def add_item():\n    """Put an item in the cart, reserve it in the warehouse '
        'for an hour and tell the customer by mail when the reservation is about to run out."""',
    }
    page = """
    .. csv-table::

       ":py:func:`shop.pay`", "支付订单"
       " :ref:`add_item <cn_api_shop_add_item>` ", "添加"
    """
    folder = shop(modules, page)
    (pair,) = json.loads(folder.run("align", "--format", "json").stdout)["pairs"]
    english = [link["en"][0] for link in pair["links"] if link["en"]]
    assert [block.get("path", pair["en"]) for block in english] == ["src/shop/till.py", "src/shop/cart.py"]
    assert folder.found() == []
    assert [(f.family, f.line) for f in folder.check(hints=True).findings] == [("meaning", 4)]


def test_an_english_page_is_preferred_unless_it_shows_the_docstring(shop):
    page = ".. py:function:: shop.gone()\n\n等待 5 秒。"
    folder = shop("", page, {"docs/page_en.rst": ".. py:function:: shop.gone()\n\nWaits 8 seconds.\n"})
    assert [finding.rule for finding in folder.check().findings] == ["drift/number"]
    folder.write({"docs/page_en.rst": ".. autofunction:: shop.gone\n"})
    assert [finding.rule for finding in folder.check().findings] == ["api/unknown"]


def test_a_page_without_objects_keeps_its_ordinary_check(shop):
    assert shop("", "请运行``pay``命令。").found() == ["markup/inline docs/page_cn.rst:1:4"]


EXPORTS = {
    "__init__.py": 'from .till import *\n__all__ = [\n    "pay",\n    "refund",\n]',
    "till.py": '__all__ = ["pay", "refund"]\ndef pay(): ...\ndef refund(): ...',
}


def test_an_undocumented_name_is_one_hint_when_every_page_is_checked(shop):
    folder = shop(EXPORTS, ".. py:function:: shop.till.pay()", {"docs/other_cn.rst": "其他。\n"})
    assert folder.found(hints=True) == ["api/undocumented src/shop/__init__.py:4:6"]
    assert folder.found() == folder.found("docs/page_cn.rst", hints=True) == []
    folder.run("baseline", "--hints")
    assert folder.found(hints=True) == []


def test_since_notices_the_code(shop):
    modules = {
        "__init__.py": 'from .till import *\n__all__ = ["a", "b", "old"]',
        "till.py": "def a(x): ...\ndef b(x): ...\n",
    }
    page = ".. py:function:: shop.a(y)\n.. py:function:: shop.b(x)\n.. py:function:: shop.gone()"
    folder = shop(modules, page).commit()
    folder.git("mv", "src/shop/till.py", "src/shop/desk.py")
    exports = 'from .desk import *\n__all__ = ["a", "b", "old", "new"]\ndef b(x, z): ...\n'
    folder.write({"src/shop/__init__.py": exports})
    report = json.loads(folder.run("check", "--since", "HEAD", "--hints", "--format", "json").stdout)
    assert [finding["message"] for finding in report["findings"]] == [
        'this signature lacks "z", which the code has',
        '"shop.new" is public, and no Chinese page describes it',
    ]


def test_a_project_without_api_pages_does_not_load_griffe(folder):
    folder.write({"a_cn.rst": "你好。\n"})
    script = "import sys; from reviewer import api; api.check('.'); assert 'griffe' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
