"""Words that turn a statement round: negations, and opposites with their translations."""

import re
from typing import NamedTuple

from reviewer.text.script import simplified
from reviewer.text.words import base_form, spell_out, words

NEGATIONS = frozenset(["not", "no", "never", "none", "neither", "nor", "without", "non", *"不没无未非勿否"])

# Each line holds senses that exclude each other. A sense lists its words in both languages.
_OPPOSITES = """
enable activate 启用 使能 开启 打开 / disable deactivate 禁用 关闭 停用
before 之前 以前 前 / after 之后 以后 后
minimum min least 最小 最少 最低 至少 / maximum max most 最大 最多 最高 至多
less smaller lower fewer below 小于 少于 低于 / greater larger higher more above 大于 多于 高于
increase 增加 增大 提高 / decrease reduce 减少 减小 降低
required must mandatory 必须 必填 必需 必选 / optional may 可选 可以
read 读取 读 / write 写入 写
input 输入 / output 输出
true 真 / false 假
start 启动 开始 / stop 停止 结束
succeed success 成功 / fail failure 失败
allow 允许 / deny forbid 禁止 拒绝
encrypt 加密 / decrypt 解密
encode 编码 / decode 解码
synchronous 同步 / asynchronous 异步
send transmit 发送 / receive 接收
ascending 升序 / descending 降序
left 左 / right 右
millisecond 毫秒 / second 秒 / minute 分钟 / hour 小时 / day 天
< / >
<= ≤ / >= ≥
"""


class Sense(NamedTuple):
    group: int
    number: int


_SENSES = {
    base_form(word): Sense(group, number)
    for group, line in enumerate(_OPPOSITES.strip().split("\n"))
    for number, sense in enumerate(line.split(" / "))
    for word in sense.split()
}
_CHINESE = sorted((word for word in _SENSES if not word.isascii()), key=len, reverse=True)
_WORD = re.compile("|".join([*_CHINESE, "[A-Za-z]+", r"(?<![-=])[<>]=?"]))


def senses(text: str) -> list[Sense]:
    """Return the sense of each word in the text that has an opposite."""
    return [_SENSES[word] for word in map(base_form, _WORD.findall(simplified(text))) if word in _SENSES]


def count_negations(text: str) -> int:
    return sum(word in NEGATIONS for word in words(spell_out(simplified(text.lower()))))
