"""Words that turn a statement round: negations, and opposites with their translations."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from reviewer.text.script import simplified
from reviewer.text.words import base_form, spell_out, words

NEGATIONS = frozenset(["not", "no", "never", "none", "neither", "nor", "without", "non", *"不没无未非勿否"])

Clarity = Literal["clear", "vague", "implied"]

# Each group holds senses that exclude each other. A sense lists its words in both languages, with "_" for a
# space. A word with "?" often means something else, and one with "~" only implies the sense.
_OPPOSITES = {
    "switch": """
        enable turn_on activate? 启用 使能 开启 打开? ~激活 ~启动 ~允许 ~开 ~使用 ~支持 ~allow ~open
        ~start ~use ~on
        / disable turn_off deactivate 禁用 停用 关闭 ~禁止 ~关 ~取消 ~屏蔽 ~失能 ~off ~close ~shut ~stop
    """,
    "order": """
        before prior_to 之前 以前 前 ~先 ~才 ~front ~earlier ~previous ~previously ~until ~first ~ago
        ~prior ~precede
        / after 之后 以后 后 ~later ~once ~then ~follow ~afterwards ~since ~subsequent ~when ~upon
    """,
    "limit": """
        minimum at_least no_less_than no_fewer_than min? least? 最小 最少 最低 至少 不少于 不小于 不低于
        下限 ~smallest ~lowest ~minimal ~minimize ~以上 ~起码 ~最短
        / maximum at_most no_more_than max? most? 最大 最多 最高 至多 不超过 不大于 不多于 不高于 上限
        ~up_to ~largest ~highest ~maximal ~maximize ~limit ~exceed ~以内 ~最长
    """,
    "comparison": """
        less smaller lower? fewer shorter? below? 小于 少于 低于 更小 更少 更低? ~under ~within ~low
        ~small ~小 ~少 ~低 ~短 ~不足 ~不到 ~以下 ~以内
        / greater larger bigger higher more_than exceed more? above? 大于 多于 高于 超过 更大 更高? ~over
        ~longer ~beyond ~high ~large ~大 ~多 ~高 ~长 ~超出 ~以上
    """,
    "change": """
        increase increment 增加 增大 提高? 递增 调大 ~提升 ~加 ~增 ~延长 ~add ~improve ~more ~raise ~grow
        ~higher
        / decrease decrement reduce 减少 减小 降低 递减 调小 ~减 ~降 ~缩 ~lower ~less ~save ~minimize
        ~fewer
    """,
    "duty": """
        must mandatory required 必须 必填 必需 必选 ~需 ~须 ~应 ~要 ~只 ~仅 ~才 ~务必 ~请 ~确保 ~一定
        ~强制 ~必 ~need ~should ~have_to ~only ~necessary ~shall ~sure
        / optional optionally may 可选 选填 可以 ~可 ~能 ~允许 ~can ~could ~might ~able ~allow ~possible
    """,
    "access": "read 读取 读? ~阅 ~获取 ~load / write 写入 写? ~written ~存 ~store ~save",
    "direction": "input 输入 ~传入 ~入 ~enter ~type ~pass / output 输出 ~出 ~print ~return ~result ~log",
    "truth": "true? 真? / false? 假?",
    "run": "start 启动 开始? ~起 ~开 ~begin ~launch ~run ~boot / stop 停止 结束? ~停 ~止 ~end ~terminate",
    "outcome": """
        succeed success successful successfully 成功
        / fail failure 失败 ~无法 ~错 ~error ~unsuccessful
    """,
    "permission": """
        allow 允许 ~可 ~许 ~白名单 ~permit ~accept ~can
        / deny forbid 禁止 拒绝 ~reject ~refuse ~disable
    """,
    "cipher": "encrypt encryption 加密 ~加解密 / decrypt decryption 解密",
    "coding": "encode 编码 ~编解码 / decode 解码",
    "packing": "compress 压缩 ~compression / decompress 解压缩 解压 ~unzip ~extract ~unpack ~decompression",
    "serial": "serialize serialization 序列化 / deserialize deserialization 反序列化",
    "timing": """
        synchronous synchronously 同步 ~sync ~synchronize
        / asynchronous asynchronously 异步 非同步 ~async
    """,
    "transfer": "send transmit 发送 ~sent ~发 ~传 ~tx ~sender / receive 接收 ~收 ~接受 ~rx ~accept ~receiver",
    "load": "upload 上传 / download 下载?",
    "trade": "import 导入 / export 导出",
    "installation": "install 安装 ~installation / uninstall 卸载 ~unload ~unmount ~remove",
    "visibility": "show 显示 ~展 ~display ~visible ~shown / hide hidden 隐藏",
    "sorting": "ascending 升序 / descending 降序",
    "side": "left 左 / right 右",
    "height": "top 顶部 ~上 ~顶 / bottom 底部 ~下 ~底",
    "axis": "horizontal horizontally 水平 横向 / vertical vertically 垂直 纵向 竖向",
    "parity": "odd 奇数 / even? 偶数",
    "letter case": "uppercase upper_case 大写 ~大小写 ~capital / lowercase lower_case 小写",
    "path": "absolute 绝对 / relative 相对",
    "statement": "explicit explicitly 显式 ~明确 / implicit implicitly 隐式",
    "call": "caller 调用者 调用方 / callee 被调用者 被调用方 ~被调用 ~called",
    "peer": "client 客户端 / server 服务端 服务器",
    "stream": "upstream 上游 / downstream 下游",
    "time unit": """
        microsecond 微秒 ~us ~μs / millisecond 毫秒 ~ms / in_seconds second? 秒
        / minute? 分钟? / hour? 小时? / day? 天?
    """,
    "sign": "<? / >?",
    "sign or equal": "<=? ≤? / >=? ≥?",
}
# These hold a word of the table, and have none of its senses.
_OTHER_WORDS = """
    当前 目前 前缀 后缀 前端 后端 后台 前台 前提 前向 后向 向前 向后 最后 然后 前面 后面 前者 后者
    后续 随后 提前 前往 前后 先前 此前 左右 大小 多少
    响应 应用 对应 相应 请求 主要 重要 功能 性能 开发 触发 one_or_more after_which
"""
_LONGEST_PHRASE = 3
_ENGLISH_WORD = re.compile("(?i:(?:non|de|un)-)?[A-Za-z]+")  # "non-optional" is no use of "optional"


class Sense(NamedTuple):
    group: str
    number: int


class Use(NamedTuple):
    """A word or phrase of a text that has an opposite."""

    start: int
    end: int
    sense: Sense
    clarity: Clarity


class _Index(NamedTuple):
    entries: dict[tuple[str, ...], list[tuple[Sense, Clarity]]]  # by the base forms of their words
    clear: dict[str, set[Sense]]  # by the base form of a phrase's longest word
    others: re.Pattern[str]  # finds the entries that are no English words


@cache
def _index() -> _Index:
    entries: dict[tuple[str, ...], list[tuple[Sense, Clarity]]] = {_key(w): [] for w in _OTHER_WORDS.split()}
    for group, line in _OPPOSITES.items():
        for number, listed in enumerate(line.split(" / ")):
            for word in listed.split():
                clarity: Clarity = "implied" if word[0] == "~" else "vague" if word[-1] == "?" else "clear"
                entries.setdefault(_key(word.strip("~?")), []).append((Sense(group, number), clarity))
    chinese = sorted((key[0] for key in entries if not key[0].isascii()), key=len, reverse=True)
    clear: dict[str, set[Sense]] = {}
    for key, meanings in entries.items():
        for sense, clarity in meanings:
            if clarity == "clear":
                clear.setdefault(max(key, key=len), set()).add(sense)
    return _Index(entries, clear, re.compile("|".join([*chinese, r"(?<![-=])[<>]=?"])))


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(map(base_form, phrase.split("_")))


def find_uses(text: str) -> Iterator[Use]:
    """Yield the senses of the words in a text. Of overlapping words, the longest counts."""
    entries, _, others = _index()
    for found in others.finditer(simplified(text)):
        yield from (Use(*found.span(), *entry) for entry in entries[found[0],])
    english = list(_ENGLISH_WORD.finditer(text))
    forms, at = tuple(base_form(word[0]) for word in english), 0
    while at < len(forms):
        phrases = (forms[at : at + size] for size in range(_LONGEST_PHRASE, 1, -1))
        key = next((phrase for phrase in phrases if phrase in entries), forms[at : at + 1])
        for entry in entries.get(key, ()):
            yield Use(english[at].start(), english[at + len(key) - 1].end(), *entry)
        at += len(key)


def may_be_opposed(english: str, chinese: str) -> bool:
    """Return False only if the texts have no two clear words of one group that differ. It is quick."""
    _, clear, others = _index()
    theirs = {sense for word in clear.keys() & others.findall(simplified(chinese)) for sense in clear[word]}
    forms = clear.keys() & map(base_form, _ENGLISH_WORD.findall(english)) if theirs else ()
    return any(
        sense.group == each.group and sense != each
        for form in forms
        for sense in clear[form]
        for each in theirs
    )


def may_have_a_sense(word: str) -> bool:
    """Return False only if a word, or a Chinese character, is no part of any word that has an opposite."""
    return not word.isalpha() or base_form(word) in _parts()


@cache
def _parts() -> frozenset[str]:
    words = (word for key in _index().entries for word in key)
    return frozenset(part for word in words for part in ([word] if word.isascii() else word))


def senses(text: str) -> list[Sense]:
    """Return the sense of each word in the text that has an opposite."""
    return [use.sense for use in find_uses(text) if use.clarity != "implied"]


def count_negations(text: str) -> int:
    return sum(word in NEGATIONS for word in words(spell_out(simplified(text.lower()))))
