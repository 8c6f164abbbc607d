"""Makes findings of a pair's problems: gives them their lines, columns, fixes and fingerprints."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

from msgspec.structs import replace

from reviewer.engine.fingerprint import Fingerprints, digest, letters_and_digits, link_fingerprint
from reviewer.fixes import place_fix
from reviewer.model import Block, Choice, Finding, Highlight, Link, Pair, Place, Source, Span
from reviewer.model.wording import Text
from reviewer.project.records import former_paths
from reviewer.project.workspace import Workspace
from reviewer.rules.drift.habits import lead_in
from reviewer.rules.merge import Graded, one_per_defect, with_changes
from reviewer.rules.rule import Copy, Problem, Reported, Rule

_TEXT_LIMIT = 2000
_MESSAGE_LIMIT = 1000
_MOST_HIGHLIGHTS = 20
_NO_LINK = Link((), ())


def _place(blocks: Sequence[Block]) -> Place | None:
    if not blocks:
        return None
    text = "\n".join(block.text for block in blocks[:20])[:_TEXT_LIMIT]
    own = [block for block in blocks if block.source is blocks[0].source]
    return Place(own[0].source.path, min(b.line for b in own), max(b.end_line for b in own), text)


def _content_digest(*sides: Sequence[Block]) -> str:
    return digest(*(letters_and_digits("".join(block.text for block in side)) for side in sides))


def _offset_in(blocks: Sequence[Block], block: Block) -> int:
    """Return where a block starts in the joined text of one side of a link."""
    return sum(len(earlier.text) + 1 for earlier in blocks[: blocks.index(block)])


def _claim(problem: Problem) -> str:
    """Return a digest of what a problem asserts. With no words to point at, that is its extent."""
    link = problem.link or _NO_LINK
    stated = [*(fact.key for fact in problem.facts), problem.words]
    return digest(*stated) if any(stated) else digest(str(len(link.en)), str(len(link.zh)))


def _habit(rule: Rule, problem: Problem) -> str:
    """Return what a problem shares with the same difference on other pages. Dismissals are stored under it.

    Unless its rule says, that is its side and the words that it quotes.
    """
    if problem.habit or rule.gathering:
        return problem.habit or problem.subject
    quoted = list(_quoted(problem.message)) if rule.family == "drift" and not problem.change else []
    if len(quoted) == 2 and letters_and_digits(quoted[0]) == letters_and_digits(quoted[1]):
        # It is a style, as in `(x) => x` and `x => x`, whatever the words are.
        first, second = map(Counter, quoted)
        quoted = ["".join(sorted(marks)) for marks in (first - second, second - first)]
    return digest(problem.language, *quoted) if any(quoted) else ""


def _quoted(text: Text) -> Iterator[str]:
    for _, value in text.values:
        yield from _quoted(value) if isinstance(value, Text) else [value]


def _choice(copy: Copy) -> Choice | None:
    block = copy.wrong.block
    fix = place_fix(block.source, block, [copy.edit], safe=False)
    return Choice(block.language, block.source.path, copy.wrong.text, copy.edit.text, fix) if fix else None


class Placer:
    def __init__(self, pair: Pair, relative: Callable[[str], str]) -> None:
        """`relative` gives the name that a file has in fingerprints."""
        self._pair = pair
        self._fingerprints = Fingerprints()
        # A block may hold thousands of findings; what they share is worked out once.
        self._relative = lru_cache(relative)
        self._link_fingerprint = lru_cache(link_fingerprint)
        self._content_digest = lru_cache(_content_digest)
        self._place = lru_cache(_place)
        self._line_text = lru_cache(Source.line_text)

    def named(self, reported: list[Reported]) -> list[Graded]:
        """Return the problems with their fingerprints, which must not depend on what the user hides.

        Repeats are numbered in order: first those that default settings would report, then the others.
        """
        reported = with_changes(reported)
        found = [
            Graded(rule, p, p.severity or rule.severity, str(at)) for at, (rule, p) in enumerate(reported)
        ]
        order = dict.fromkeys(int(each.fingerprint) for each in (*one_per_defect(found), *found))
        names = {at: self._fingerprint(*reported[at]) for at in order}
        return [each._replace(fingerprint=names[at]) for at, each in enumerate(found)]

    def _fingerprint(self, rule: Rule, problem: Problem) -> str:
        source, link = self.source_of(problem), problem.link or _NO_LINK
        if rule.bilingual and problem.link:
            content = self._content_digest(link.en, link.zh)
        elif isinstance(problem.at, Block):
            content = self._content_digest((problem.at,))
        elif blocks := link.side(problem.at):
            content = self._content_digest(blocks)
        else:
            content = digest(letters_and_digits(source.line_text(source.line_at(self._span(problem).start))))
        path = self._relative(source.path)
        return self._fingerprints.next(problem.name or rule.name, path, problem.subject, content)

    def source_of(self, problem: Problem) -> Source:
        holder = problem.at if isinstance(problem.at, Block) else self._pair.side(problem.at)
        assert holder, "a rule pointed at a side that has no file"
        return holder.source

    def lines(self, rule: Rule, problem: Problem) -> list[tuple[str, int]]:
        """Return the paths and lines at which an ignore comment quiets a problem."""
        source, link = self.source_of(problem), problem.link or _NO_LINK
        sides = filter(None, (self._place(link.en), self._place(link.zh)))
        starts = [(side.path, side.line) for side in sides if rule.bilingual or side.path == source.path]
        return [(source.path, source.line_at(self._span(problem).start)), *starts]

    def finding(self, graded: Graded) -> Finding:
        rule, problem = graded.rule, graded.problem
        source, span, link = self.source_of(problem), self._span(problem), problem.link or _NO_LINK
        block = problem.at if isinstance(problem.at, Block) else None
        line, column = source.position(span.start)
        end_line, last_column = source.position(max(span.start, span.end - 1))
        index, message = self._link_index(problem, span), str(problem.message)
        return Finding(
            rule=problem.name or rule.name,
            severity=graded.severity,
            message=message[:_MESSAGE_LIMIT],
            path=source.path,
            line=line,
            column=column,
            end_line=end_line,
            end_column=last_column + (span.end > span.start),
            en=self._side(link.en, problem),
            zh=self._side(link.zh, problem),
            fix=place_fix(source, block, problem.edits, problem.safe),
            fingerprint=graded.fingerprint,
            link_fingerprint=self._link_fingerprint(link) if rule.bilingual and problem.link else "",
            excerpt=self._line_text(source, line),
            subject=problem.subject or self._lead_in(rule, link, index),
            detail="\n".join(str(part) for part in (problem.detail, problem.change) if part),
            confidence=problem.confidence,
            change=problem.change,
            claim=_claim(problem),
            link_index=index,
            highlights=() if index is None else self._highlights(problem, self._pair.links[index]),
            choices=tuple(filter(None, map(_choice, problem.copies))),
            aliases=graded.aliases,
            wording=problem.message if len(message) <= _MESSAGE_LIMIT else None,
            detail_wording=problem.detail,
            habit=_habit(rule, problem),
        )

    def _lead_in(self, rule: Rule, link: Link, index: int | None) -> str:
        return lead_in(self._pair, link, index) if rule.name == "drift/missing" and index else ""

    def _side(self, blocks: tuple[Block, ...], problem: Problem) -> Place | None:
        place = self._place(blocks)
        if not (place and problem.span and isinstance(problem.at, Block) and problem.at in blocks):
            return place
        before = _offset_in(blocks, problem.at)
        return replace(place, marked=(before + problem.span.start, before + problem.span.end))

    def _span(self, problem: Problem) -> Span:
        """Return where a problem stands in its file."""
        if not isinstance(block := problem.at, Block):
            return problem.span or Span(0, 0)
        if problem.span:
            return block.locate(*problem.span)
        return block.locate(0, len(block.text)) if block.text else block.span

    @cached_property
    def _indexes(self) -> dict[Block, int]:
        return {block: at for at, link in enumerate(self._pair.links) for block in link.en + link.zh}

    def _link_index(self, problem: Problem, span: Span) -> int | None:
        """Return the index of the link that holds a problem, or else of the last one before it."""
        if isinstance(problem.at, Block):
            return self._indexes.get(problem.at)
        if problem.link in self._pair.positions:
            return self._pair.positions[problem.link]
        page = self._pair.side(problem.at)
        blocks = page.blocks if page else ()
        before = bisect_right(blocks, span.start, key=lambda block: block.span.start)
        return self._indexes.get(blocks[before - 1]) if before else None

    def _highlights(self, problem: Problem, link: Link) -> tuple[Highlight, ...]:
        highlights = []
        for block, span, *_ in problem.facts[:_MOST_HIGHLIGHTS]:
            if block in (side := link.side(block.language)):
                before = _offset_in(side, block)
                highlights.append(Highlight(block.language, before + span.start, before + span.end))
        return tuple(highlights)


def with_former_names(
    shown: list[Graded], named: list[Graded], pair: Pair, workspace: Workspace
) -> list[Graded]:
    """Return `shown` with the fingerprints that they had before a file was renamed among their aliases.

    A fingerprint holds its file's path, so older decisions know another one. `named` are all the problems.
    """

    def renamed(today: str, earlier: str, path: str) -> str:
        return earlier if path == today else workspace.relative(path)

    former: dict[str, list[str]] = defaultdict(list)
    for today in pair.unit.paths if shown else ():
        for earlier in former_paths(workspace, today):
            placer = Placer(pair, partial(renamed, today, earlier))
            for now, was in zip(named, placer.named([each[:2] for each in named]), strict=True):
                if was.fingerprint != now.fingerprint:
                    former[now.fingerprint].append(was.fingerprint)

    def aliases(each: Graded) -> tuple[str, ...]:
        return (*each.aliases, *(old for name in (each.fingerprint, *each.aliases) for old in former[name]))

    return [each._replace(aliases=aliases(each)) for each in shown] if former else shown
