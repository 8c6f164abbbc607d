"""review/remark: a stored remark, for as long as its text has not changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewer.model import Block, Edit, Link, Pair, Severity
from reviewer.model.remarks import Remark, StoredRemarks
from reviewer.model.wording import say, verbatim
from reviewer.rules.rule import Context, Example, Problem, Rule
from reviewer.text.script import unwrap

NAME = "review/remark"


class Located(NamedTuple):
    remark: Remark
    link: Link
    block: Block


def wording(link: Link) -> tuple[str, str]:
    """Return what identifies a link's texts, however they are wrapped."""
    return unwrap(link.text("en")), unwrap(link.text("zh"))


def locate(pair: Pair, remarks: Sequence[Remark]) -> Iterator[Located]:
    """Yield each remark whose texts are still in the pair, with its link and its block."""
    links: dict[tuple[str, str], list[Link]] = {}
    for link in pair.links if remarks else ():
        links.setdefault(wording(link), []).append(link)
    for remark in remarks:
        same = links.get((unwrap(remark.en), unwrap(remark.zh)), [])
        blocks = same[remark.repeat].side(remark.language) if 0 <= remark.repeat < len(same) else ()
        if 0 <= remark.block < len(blocks) and blocks[remark.block].text != (remark.suggestion or None):
            yield Located(remark, same[remark.repeat], blocks[remark.block])


def subject_of(remark: Remark) -> str:
    """Return the subject of a remark's finding, so that dismissing one remark hides no other."""
    return f"{remark.remark}\n{remark.suggestion}"


def _check(pair: Pair, context: Context) -> Iterator[Problem]:
    stored = context.find(StoredRemarks)
    for remark, link, block in locate(pair, stored.remarks if stored else ()):
        yield Problem(
            verbatim(unwrap(remark.remark)) if remark.remark.strip() else say("another wording is suggested"),
            link,
            block,
            edits=(Edit(0, len(block.text), remark.suggestion),) if remark.suggestion else (),
            subject=subject_of(remark),
            detail=say("suggested: {text}", text=unwrap(remark.suggestion)) if remark.suggestion else None,
        )


_STORED = (
    "reviewer-remarks.jsonl",
    '{"version": 1}\n'
    '{"path": "page_cn.rst", "language": "zh", "en": "Drain the node first.", "zh": "先排水节点。", '
    '"remark": "No water is meant.", "suggestion": "先腾空节点。"}\n',
)

RULE = Rule(
    NAME,
    Severity.WARNING,
    "A remark that a reviewer has stored about this text.",
    "A remark is written with `m` in `reviewer tui`, or comes from an answer to `reviewer todo --review`. "
    "It is reported until either side of its text changes, or it is dismissed. Its suggested wording is a "
    "fix that only a person accepts: `--unsafe-fixes` leaves it alone.",
    _check,
    invalid=(Example("Drain the node first.", "先排水节点。", files=(_STORED,)),),
    valid=(Example("Drain the node first.", "先腾空节点。", files=(_STORED,)),),
    manual_fixes=True,
)
