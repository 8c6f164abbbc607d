"""What a rule is, what it is given and what it gives back."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from msgspec import Struct

from reviewer.model import Block, Edit, Finding, Language, Link, Pair, Severity, Span, WordDiff
from reviewer.model.wording import COMMA, Text, joined, say
from reviewer.text.script import unwrap

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_PLACES_SHOWN = 5


class Fact(NamedTuple):
    """A name, a number or a target in a block. Two facts agree if their keys are equal.

    One may be written in the place of another only if their roles are equal too. So the role is whatever
    makes them interchangeable: a markup role, a kind of run, or the language of a number in words.
    """

    block: Block
    span: Span
    key: str
    role: str = ""

    @property
    def text(self) -> str:
        return self.block.text[self.span.start : self.span.end]


class Copy(NamedTuple):
    """One side's value, written in the place of the other side's."""

    wrong: Fact
    right: Fact

    @property
    def edit(self) -> Edit:
        return Edit(*self.wrong.span, unwrap(self.right.text))


class Problem(Struct, frozen=True, gc=False):
    """A finding before it has a line, a column and a fingerprint.

    Where `at` is a block, `span` and `edits` count in its text, and no span means all of it. Where it is a
    language, they count in that side's file. `message` and `detail` are only ever printed: what later steps
    need to know is in `facts` and `change`.
    """

    message: Text
    link: Link | None
    at: Block | Language
    span: Span | None = None
    edits: tuple[Edit, ...] = ()
    safe: bool = False
    severity: Severity | None = None  # where this case deserves another than the rule's
    subject: str = ""  # part of the fingerprint, so a term or a value and never the message's wording
    detail: Text | None = None
    confidence: float = 1.0
    name: str = ""  # for a rule that reports under several names
    facts: tuple[Fact, ...] = ()  # what the message names, on either side
    change: WordDiff | None = None  # the edit that the other side has not followed
    # Neither language is right by default, so these are for a person to choose from, unless history decides.
    copies: tuple[Copy, ...] = ()
    habit: str = ""  # what it shares with the same difference elsewhere; no part of the fingerprint

    @property
    def own_copy(self) -> Copy | None:
        """The copy that changes the words that it points at."""
        return next((copy for copy in self.copies if copy.wrong.block is self.at), None)

    @property
    def language(self) -> Language:
        return self.at.language if isinstance(self.at, Block) else self.at

    @property
    def words(self) -> str:
        """The words that it points at, or nothing where that is a whole block or a place in the file."""
        return self.at.text[slice(*self.span)] if isinstance(self.at, Block) and self.span else ""


class Context:
    """What the rules of one pair share. `resources` come from outside it: the glossary, history, a server."""

    def __init__(self, resources: Iterable[object] = ()) -> None:
        self._resources = tuple(resources)
        self._results: dict[tuple[object, ...], Any] = {}

    def find(self, kind: type[T]) -> T | None:
        """Return the resource of this type, if its family was prepared."""
        return next((item for item in self._resources if isinstance(item, kind)), None)

    def memo(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Return `function(*arguments)`, which is worked out once for the pair."""
        key = (function, *arguments)
        if key not in self._results:
            self._results[key] = function(*arguments)
        result: T = self._results[key]
        return result


class Gathering(NamedTuple):
    """How a rule's findings about one subject become a single one, where they are the project's habit."""

    tally: Callable[[Pair, Context], Counter[str]]  # for each subject, the places where it could be reported
    describe: Callable[[Sequence[Finding], int], tuple[Text, Text] | None]  # a message and a detail


def also_at(findings: Sequence[Finding]) -> Text:
    """Return the sentence that names the first places of the findings that were gathered into one."""
    places = joined(COMMA, (f"{finding.path}:{finding.line}" for finding in findings[:_PLACES_SHOWN]))
    if (more := len(findings) - _PLACES_SHOWN) > 0:
        return say("Also at {places} and {count} more.", places=places, count=f"{more:,}")
    return say("Also at {places}.", places=places)


@dataclass(frozen=True)
class Example:
    """Two small pages, or the msgid and msgstr of an entry. Examples are a rule's tests and its docs."""

    en: str | None = None
    zh: str | None = None
    suffix: str = ".rst"
    files: tuple[tuple[str, str], ...] = ()  # more that it needs, such as a glossary: name and content
    flags: str = ""  # of a catalogue's entry


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    summary: str
    reason: str
    check: Callable[[Pair, Context], Iterable[Problem]]
    invalid: tuple[Example, ...] = ()
    valid: tuple[Example, ...] = ()
    default: bool = True  # false for a rule that runs only when it is asked for
    bilingual: bool = False  # it compares the two sides, so a change to either gives a new finding
    fixes_alike: bool = False  # a reviewer may accept all its safe fixes together, whatever their subjects
    gathering: Gathering | None = None
    manual_fixes: bool = False  # only a person accepts its fixes, so `--unsafe-fixes` leaves them alone
    own_family: bool = False  # it is prepared apart from the rules whose name starts as its own does

    @property
    def family(self) -> str:
        return self.name if self.own_family else self.name.partition("/")[0]


Reported = tuple[Rule, Problem]
