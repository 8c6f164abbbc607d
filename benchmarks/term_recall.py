"""Swaps frequent terms for real synonyms in 100 places, and prints how many `glossary/inconsistent` finds.

    python benchmarks/term_recall.py TREE...

A swap is found if a finding lists its line under the synonym. The places are spread over all the terms that
the tree often uses, or are all of one term. Only one mention in a paragraph is swapped.
"""

import argparse
import random
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from seed_faults import Entry, read_entries, write_catalogue

from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import check

PLACES = 100
FREQUENT = 20  # paragraphs

# A term, its usual translation and a synonym. Half of the synonyms share no character with the translation.
SYNONYMS = """
address:地址:位址 application:应用:软件 attribute:属性:特性 backend:后端:后台 browser:浏览器:浏览程序
buffer:缓冲区:缓存区 button:按钮:按键 cache:缓存:快取 certificate:证书:凭证 client:客户端:用户端
cluster:集群:群集 command:命令:指令 component:组件:部件 configuration:配置:设定 database:数据库:资料库
dataset:数据集:资料集 default:默认:缺省 dependency:依赖:依存 deployment:部署:布署 device:设备:装置
directory:目录:文件夹 document:文档:资料 environment:环境:场景 error:错误:差错 example:示例:例子
exception:异常:例外 field:字段:栏位 file:文件:档案 framework:框架:架构 function:函数:函式
icon:图标:图示 instance:实例:实体 interface:接口:界面 log:日志:记录 memory:内存:存储器
message:消息:报文 metric:指标:度量 module:模块:模组 network:网络:网路 node:节点:结点
object:对象:物件 parameter:参数:参量 plugin:插件:扩展 policy:策略:政策 port:端口:接口
project:项目:工程 queue:队列:伫列 response:响应:应答 server:服务器:主机 task:任务:作业
template:模板:样板 thread:线程:执行绪 user:用户:使用者 variable:变量:变数 workflow:工作流:流程
"""


class Swap(NamedTuple):
    entry: int
    usual: str
    synonym: str


def possible_swaps(entries: Sequence[Entry]) -> list[list[Swap]]:
    """Return the places of each frequent term, the most frequent term first."""
    terms = []
    for english, usual, synonym in (each.split(":") for each in SYNONYMS.split()):
        has_term = re.compile(rf"(?i)\b{english}s?\b").search
        swaps = [
            Swap(number, usual, synonym)
            for number, entry in enumerate(entries)
            if has_term(entry.en) and usual in entry.zh and synonym not in entry.zh
        ]
        terms += [swaps] * (len(swaps) >= FREQUENT)
    return sorted(terms, key=len, reverse=True)


def spread(terms: list[list[Swap]], pick: random.Random) -> list[Swap]:
    """Return up to `PLACES` swaps, for which the terms take turns. None loses over a fifth of its places."""
    turns = [(turn, swap) for each in terms for turn, swap in enumerate(pick.sample(each, len(each) // 5))]
    ordered = {swap.entry: swap for _, swap in sorted(turns, key=lambda each: each[0])}
    return list(ordered.values())[:PLACES]


def measure(entries: list[Entry], swaps: Sequence[Swap]) -> str:
    if not swaps:
        return ""
    entries = entries.copy()
    for number, usual, synonym in swaps:
        entries[number] = entries[number]._replace(zh=entries[number].zh.replace(usual, synonym, 1))
    with TemporaryDirectory() as folder:
        write_catalogue(entries, path := Path(folder, "zh.po"))
        options = Options(select=["glossary/inconsistent"], hints=True, jobs=1)
        findings = check(make_plan([path], options)).findings
        lines = path.read_text("utf-8").split("\n")
    # The first `msgstr` is the header's.
    msgstrs = [number for number, line in enumerate(lines, 1) if line.startswith("msgstr ")][1:]
    variants = [variant for each in findings if each.conflict for variant in each.conflict.variants[1:]]
    reported = {(line, variant.text) for variant in variants for _, line in variant.places}
    found = sum(
        any(line == msgstrs[swap.entry] and swap.synonym in text for line, text in reported) for swap in swaps
    )
    return f"{found} of {len(swaps)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", nargs="+", type=Path)
    trees = parser.parse_args().trees
    print("| tree | paragraphs | terms | found, of many terms | found, of one term |")
    print("|---|--:|--:|--:|--:|")
    for tree in trees:
        entries, pick = read_entries(tree), random.Random(0)
        terms = possible_swaps(entries)
        # The usual translation has to stay the commoner one.
        of_one = pick.sample(terms[0], PLACES) if terms and len(terms[0]) >= 3 * PLACES else []
        cells = (
            f"{len(entries):,}",
            len(terms),
            measure(entries, spread(terms, pick)),
            measure(entries, of_one),
        )
        print(f"| {tree.resolve().name} |", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
