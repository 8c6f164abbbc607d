"""Rules about what a translation says, where its names and numbers are all in place."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from reviewer.model import LANGUAGE_NAMES, Block, Link, Pair, Severity, Span, other
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.script import quote

if TYPE_CHECKING:
    from reviewer.rules.meaning.clauses import Clause
    from reviewer.rules.meaning.model import Fault, Model, Suspicion


_OMISSION_EXAMPLE = (
    "Stop the server before you upgrade. Copy the whole data folder to another disk first, because an "
    "upgrade rewrites every file in it and takes several hours on a large site."
)


_MISMATCH_EXAMPLE = "Press the reset button twice and wait until the light turns green."


def suspicions(pair: Pair, context: Context, *kinds: "Fault") -> list[tuple[Link, "Suspicion"]]:
    """Return the pair's suspicions of these kinds, each with its link."""
    from reviewer.rules.meaning.model import Model

    model = context.find(Model)
    return (
        [
            (link, suspicion)
            for link, suspicion in context.memo(_all_suspicions, pair, model)
            if suspicion.kind in kinds
        ]
        if model
        else []
    )


def _all_suspicions(pair: Pair, model: "Model") -> list[tuple[Link, "Suspicion"]]:
    from reviewer.rules.meaning.clauses import segments

    found = list(segments(pair))
    return [
        (found[suspicion.segment][0], suspicion)
        for suspicion in model.suspicions([segment for _, segment in found])
    ]


def quoted(link: Link, suspicion: "Suspicion") -> str:
    block, span = _locate(link.side(suspicion.language), suspicion.clauses)
    return quote(block.text[slice(*span)], 100 if suspicion.language == "en" else 50)


def problem(link: Link, suspicion: "Suspicion", message: str) -> Problem:
    """Return a problem at the words in question or, if those cannot be edited, at their counterpart."""
    block, span = _locate(link.side(suspicion.language), suspicion.clauses)
    facts = (Fact(block, span, block.text[slice(*span)]),)
    if not block.editable:
        other_side = link.side(other(suspicion.language))
        if not suspicion.place:
            return Problem(message, link, other_side[0], confidence=suspicion.confidence, facts=facts)
        block, span = _locate(other_side, [suspicion.place])
    return Problem(message, link, block, span, confidence=suspicion.confidence, facts=facts)


def _locate(blocks: Sequence[Block], clauses: Sequence["Clause"]) -> tuple[Block, Span]:
    """Return the block of the first clause, and the span of the clauses in it."""
    number, start = clauses[0].block, clauses[0].start
    text = blocks[number].text[start : max(clause.end for clause in clauses if clause.block == number)]
    end = start + len(text.rstrip().rstrip(",;，；"))
    return blocks[number], Span(start + len(text) - len(text.lstrip()), end)


def _check_omission(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, suspicion in suspicions(pair, context, "sentence", "clause"):
        if suspicion.language == "zh" and all(clause.words.isascii() for clause in suspicion.clauses):
            yield problem(link, suspicion, f"{quoted(link, suspicion)} seems to be left over in the Chinese")
            continue
        yield problem(
            link,
            suspicion,
            f"the {LANGUAGE_NAMES[other(suspicion.language)]} seems to lack {quoted(link, suspicion)}",
        )


OMISSION = Rule(
    name="meaning/omission",
    severity=Severity.HINT,
    summary="A sentence or a clause seems to have no counterpart.",
    reason=(
        "Most drift is a sentence that was added or removed in one language only. It shows as words whose "
        "usual translations are absent, in a text that is too long for its counterpart."
    ),
    check=_check_omission,
    bilingual=True,
    invalid=(
        Example(_OMISSION_EXAMPLE, "升级前请先停止服务器。"),
        Example(_OMISSION_EXAMPLE, "升级前请先停止服务器。", ".po"),
    ),
    valid=(
        Example(
            _OMISSION_EXAMPLE,
            "升级前请先停止服务器，并把整个数据目录复制到另一块磁盘上，因为升级会重写其中的每个文件，大型站点需要数小时。",
        ),
    ),
)


def _check_mismatch(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, suspicion in suspicions(pair, context, "mismatch"):
        yield problem(
            link, suspicion, f"{quote(link.text('zh'), 30)} seems not to say {quote(link.text('en'))}"
        )


MISMATCH = Rule(
    name="meaning/mismatch",
    severity=Severity.HINT,
    summary="The two sides seem to say different things.",
    reason=(
        "A translation that was pasted into the wrong entry, or kept when its original was rewritten, shares "
        "few words with it. What counts as shared is learnt from the project, so a small one shows only "
        "plain cases."
    ),
    check=_check_mismatch,
    bilingual=True,
    invalid=(Example(_MISMATCH_EXAMPLE, "在 Linux、macOS 或 Windows 上用 Docker 构建 HTML 文档。", ".po"),),
    valid=(Example(_MISMATCH_EXAMPLE, "按两次复位键，然后等待指示灯变绿。", ".po"),),
)


def _check_negation(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, suspicion in suspicions(pair, context, "negation"):
        lacking = LANGUAGE_NAMES[other(suspicion.language)]
        yield problem(
            link, suspicion, f'the {lacking} seems to lack the "{suspicion.cue}" of {quoted(link, suspicion)}'
        )


NEGATION = Rule(
    name="meaning/negation",
    severity=Severity.HINT,
    summary="One side is negated and the other seems not to be.",
    reason=("One lost character turns an instruction into its opposite, and the sentence still reads well."),
    check=_check_negation,
    bilingual=True,
    invalid=(
        Example("Do not unplug the board during an update.", "更新期间请拔下开发板。"),
        Example("The cache can be shared.", "缓存不可以共享。", ".po"),
    ),
    valid=(
        Example("Do not unplug the board during an update.", "更新期间请勿拔下开发板。"),
        Example("Sharing the cache is unsafe.", "共享缓存并不安全。"),
        Example("It tells whether or not the cache is shared.", "它表示缓存是否共享。"),
        Example("Each board has a different address.", "每块开发板的地址不同。"),
    ),
)

RULES: tuple[Rule, ...] = (OMISSION, MISMATCH, NEGATION)
