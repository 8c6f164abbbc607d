"""Rules about what a translation says, where its names and numbers are all in place."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reviewer.model import Block, Link, Pair, Severity, Span, other
from reviewer.model.wording import LANGUAGE_WORDS, Text, say
from reviewer.rules.rule import Context, Example, Fact, Problem, Rule
from reviewer.text.script import quote

if TYPE_CHECKING:
    from reviewer.rules.meaning.clauses import Clause
    from reviewer.rules.meaning.detector import Detector, Fault, Suspicion

_TRUNCATION_SCORE = 6.0

_OMISSION_EXAMPLE = (
    "Stop the server before you upgrade. Copy the whole data folder to another disk first, because an "
    "upgrade rewrites every file in it and takes several hours on a large site."
)


_MISMATCH_EXAMPLE = "Press the reset button twice and wait until the light turns green."


def suspicions(pair: Pair, context: Context, *kinds: "Fault") -> list[tuple[Link, "Suspicion"]]:
    """Return the pair's suspicions of these kinds, each with its link."""
    from reviewer.rules.meaning.detector import Detector

    if not (detector := context.find(Detector)):
        return []
    return [
        (link, each) for link, each in context.memo(_all_suspicions, pair, detector) if each.kind in kinds
    ]


def _all_suspicions(pair: Pair, detector: "Detector") -> list[tuple[Link, "Suspicion"]]:
    from reviewer.rules.meaning.clauses import segments
    from reviewer.rules.meaning.detector import Suspicion
    from reviewer.rules.meaning.truncation import cut_off_side

    found = list(segments(pair))
    strongest = {each.segment: each for each in detector.suspicions([segment for _, segment in found])}
    for number, (link, segment) in enumerate(found):
        if language := cut_off_side(pair, link, segment, detector.norms.ratio):
            last, whole = getattr(segment, language)[-1], getattr(segment, other(language))[-1]
            score = max(_TRUNCATION_SCORE, strongest[number].score if number in strongest else 0)
            strongest[number] = Suspicion("truncation", score, number, language, [last], whole)
    return [(found[number][0], strongest[number]) for number in sorted(strongest)]


def quoted(link: Link, suspicion: "Suspicion") -> str:
    block, span = _locate(link.side(suspicion.language), suspicion.clauses)
    return quote(block.text[slice(*span)], 100 if suspicion.language == "en" else 50)


def problem(link: Link, suspicion: "Suspicion", message: Text) -> Problem:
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
    for link, suspicion in suspicions(pair, context, "truncation"):
        name = LANGUAGE_WORDS[suspicion.language]
        yield problem(
            link,
            suspicion,
            say("the {name} seems to be cut off after {link}", name=name, link=quoted(link, suspicion)),
        )
    for link, suspicion in suspicions(pair, context, "sentence", "clause"):
        if suspicion.language == "zh" and all(clause.words.isascii() for clause in suspicion.clauses):
            yield problem(
                link,
                suspicion,
                say("{link} seems to be left over in the Chinese", link=quoted(link, suspicion)),
            )
            continue
        yield problem(
            link,
            suspicion,
            say(
                "the {other} seems to lack {link}",
                other=LANGUAGE_WORDS[other(suspicion.language)],
                link=quoted(link, suspicion),
            ),
        )


OMISSION = Rule(
    name="meaning/omission",
    severity=Severity.HINT,
    summary="A sentence or a clause seems to have no counterpart.",
    reason=(
        "Most drift is a sentence that was added or removed in one language only. It shows as words whose "
        "usual translations are absent, in a text that is too long for its counterpart. A text that is "
        "too short and stops in the middle of a sentence is reported too."
    ),
    check=_check_omission,
    bilingual=True,
    invalid=(
        Example(_OMISSION_EXAMPLE, "升级前请先停止服务器。"),
        Example(_OMISSION_EXAMPLE, "升级前请先停止服务器。", ".po"),
        Example(
            "Unplug the board, and wait until all of its lights have gone out.", "拔下开发板，并等待所有指示"
        ),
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
            link,
            suspicion,
            say(
                "{text} seems not to say {other_text}",
                text=quote(link.text("zh"), 30),
                other_text=quote(link.text("en")),
            ),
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
        lacking = LANGUAGE_WORDS[other(suspicion.language)]
        yield problem(
            link,
            suspicion,
            say(
                'the {lacking} seems to lack the "{cue}" of {link}',
                lacking=lacking,
                cue=suspicion.cue,
                link=quoted(link, suspicion),
            ),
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


def _check_reversal(pair: Pair, context: Context) -> Iterator[Problem]:
    for link, suspicion in suspicions(pair, context, "reversal"):
        message = say(
            "the English says {text}, but the Chinese says {other_text}",
            text=quote(suspicion.opposite),
            other_text=quote(suspicion.cue),
        )
        found = problem(link, suspicion, message)
        if isinstance(found.at, Block) and found.span:
            word = suspicion.cue if found.language == "zh" else suspicion.opposite
            start = found.at.prose.find(word, *found.span)
            found = replace(found, span=Span(start, start + len(word)) if start >= 0 else found.span)
        yield found


REVERSAL = Rule(
    name="meaning/reversal",
    severity=Severity.HINT,
    summary="A word seems to be translated as its opposite.",
    reason=(
        "Less becomes greater, must becomes may, and decode becomes encode, often where a similar sentence "
        "was copied. Words are compared within clauses that translate each other. Opposites agree if just "
        "one of them is negated."
    ),
    check=_check_reversal,
    bilingual=True,
    invalid=(
        Example("The queue holds at most ten jobs.", "队列至少容纳十个任务。"),
        Example("Before you unplug the board, close the port.", "拔下开发板之后，关闭端口。", ".po"),
        Example("The cache is enabled by default.", "缓存默认禁用。", ".md"),
    ),
    valid=(
        Example("The queue holds at most ten jobs.", "队列中的任务不超过十个。"),
        Example("The cache is not enabled by default.", "缓存默认禁用。"),
        Example("Close the port before you unplug the board.", "关闭端口之后，再拔下开发板。"),
        Example("A name must not be empty.", "名称不可以为空。"),
    ),
)

RULES: tuple[Rule, ...] = (OMISSION, MISMATCH, NEGATION, REVERSAL)
