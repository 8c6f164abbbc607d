"""Has a language model answer the tasks of `todo`. What it says is only ever one block's new text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from reviewer.catchup.apply import apply_answers
from reviewer.catchup.orders import Answer, answer_to
from reviewer.catchup.reviews import store_remarks
from reviewer.catchup.slots import Translation
from reviewer.catchup.tasks import Task
from reviewer.catchup.translating import PROMPT, Brief, briefs_for
from reviewer.engine.plan import Plan
from reviewer.fixes import edited_text
from reviewer.llm.asking import Asker
from reviewer.llm.protocol import Question
from reviewer.llm.reading import Passage, read
from reviewer.model import LANGUAGES, Failure, Link, Pair, other
from reviewer.rules.objections import locate

_REMOVAL = "only a person removes text"
_UNCHANGED = "the model would change nothing, and only a person approves a text"
_DIVIDED = "the languages divide this text differently, and not every part has a new wording"


@dataclass
class Drafted:
    """`answers` have passed the rules, and are not written yet. `left` are for a person, with the reason."""

    answers: list[Answer] = field(default_factory=list)
    refused: list[tuple[Answer, str]] = field(default_factory=list)
    left: list[tuple[Task, str]] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


def draft(plan: Plan, tasks: Sequence[Task], asker: Asker, force: bool = False) -> Drafted:
    """Return the model's answers. `plan` is one for `apply`. Even `force` lets no chatter pass."""
    return _Drafter(plan, _briefs(plan, tasks), asker, force).run()


def _briefs(plan: Plan, tasks: Sequence[Task]) -> list[Brief]:
    by_path: dict[str, list[Task]] = defaultdict(list)
    for task in tasks:
        for path in {task.path, task.source.path if task.source else task.path}:
            by_path[path].append(task)
    in_this_process = replace(plan, options=replace(plan.options, jobs=1))  # briefs hold whole pages
    pages = in_this_process.map_pairs(lambda pair: list(_briefs_of(pair, by_path)))[0]
    found = {brief.task.id: brief for page in pages for brief in page}
    return [found[task.id] for task in tasks if task.id in found]


def _briefs_of(pair: Pair, by_path: dict[str, list[Task]]) -> Iterator[Brief]:
    for language in LANGUAGES:
        # One original may have two translations, so it finds the tasks only of a page that is not there yet.
        page = pair.side(language) or pair.side(other(language))
        tasks = (
            [task for task in by_path.get(page.source.path, ()) if task.language == language] if page else []
        )
        if tasks:
            yield from briefs_for(Translation(pair, language, tasks[0].path), tasks)


class _Drafter:
    def __init__(self, plan: Plan, briefs: list[Brief], asker: Asker, force: bool) -> None:
        self._plan, self._asker, self._force = plan, asker, force
        self._briefs = {brief.task.id: brief for brief in briefs}
        self._texts = {
            brief.task.id: brief.task.translation for brief in briefs if brief.task.action == "copy"
        }
        self._refused: dict[str, str] = {}
        self._by_link: dict[Link, list[Brief]] = defaultdict(list)
        for brief in briefs:
            self._by_link[brief.slot.link].append(brief)

    def run(self) -> Drafted:
        asked = [brief for brief in self._briefs.values() if brief.task.action in ("translate", "update")]
        declined = self._ask({brief.task.id: brief.question for brief in asked})
        untried = {brief.task.id: brief for brief in asked if brief.task.id not in declined}
        while True:
            if again := [untried.pop(name) for name in self._refused if name in untried]:
                self._ask({brief.task.id: self._with_reason(brief) for brief in again}, again=True)
            drafted = self._drafted()
            refused = apply_answers(self._plan, drafted.answers, self._force, write=False).refused
            if not refused:
                break
            self._refused |= {answer.id: reason for answer, reason in refused}
        if drafted.failures and all(answer.action == "copy" for answer in drafted.answers):
            drafted.answers.clear()  # a run in which the model could do nothing changes nothing
        return drafted

    def _with_reason(self, brief: Brief) -> Question:
        return brief.question.again(self._refused[brief.task.id], self._texts.get(brief.task.id))

    def _ask(self, questions: dict[str, Question], again: bool = False) -> set[str]:
        """Note the answers, and return the ids of the tasks that the server declined."""
        replies = dict(zip(questions, self._asker.ask(PROMPT, list(questions.values()), again), strict=True))
        for name, said in replies.items():
            if said:
                self._texts[name] = said.answer
                self._refused.pop(name, None)
                if reason := self._briefs[name].judge(said, self._force):
                    self._refused[name] = reason
        return {name for name, said in replies.items() if said and said.declined}

    def _drafted(self) -> Drafted:
        drafted = Drafted(failures=self._asker.failures)
        for name, brief in self._briefs.items():
            if name in self._refused:
                drafted.refused.append((answer_to(brief.task, self._texts.get(name)), self._refused[name]))
        for briefs in self._by_link.values():
            for brief, reason in self._verdicts(briefs):
                if reason:
                    drafted.left.append((brief.task, reason))
                else:
                    drafted.answers.append(answer_to(brief.task, self._texts.get(brief.task.id, "")))
        return drafted

    def _verdicts(self, briefs: list[Brief]) -> Iterator[tuple[Brief, str | None]]:
        """Yield one link's briefs that have an answer, each with the reason not to write it, or None.

        Words move between the blocks of a link, so all of them are written or none: or some would be lost.
        """
        worded = [brief for brief in briefs if brief.task.source]
        removals = [brief for brief in briefs if not brief.task.source and brief.task.id not in self._refused]
        texts = {
            brief.task.id: self._texts.get(brief.task.id)
            for brief in worded
            if brief.task.id not in self._refused
        }
        answered = [(brief, text) for brief in worded if (text := texts.get(brief.task.id)) is not None]
        is_whole = len(answered) + len(removals) == len(briefs)
        unchanged = {
            brief.task.id
            for brief, text in answered
            if brief.task.action != "copy" and brief.is_unchanged(text)
        }
        for brief, _ in answered:
            yield brief, _UNCHANGED if brief.task.id in unchanged else None if is_whole else _DIVIDED
        # The rest of a divided text may go once the model has written that text anew as a whole.
        is_rewritten = is_whole and not unchanged and any(brief.task.action != "copy" for brief in worded)
        yield from ((brief, None if is_rewritten else _REMOVAL) for brief in removals)


def draft_reviews(plan: Plan, tasks: Sequence[Task], asker: Asker, force: bool = False) -> Drafted:
    """Return the model's remarks on review tasks. One whose suggestion the rules refuse comes without it."""
    briefs = _briefs(plan, tasks)
    objections, failures = read(asker, [_passage(brief) for brief in briefs])
    answers = []
    for brief in briefs:
        task, (_, link, source, current) = brief.task, brief.slot
        blocks = link.zh + link.en if task.language == "zh" else link.en + link.zh
        found = [
            each
            for each in locate(objections.get(_passage(brief), ()), blocks)
            if each.block in (source, current)
        ]
        edits = [each.edit for each in found if each.edit and each.block is current]
        text = edited_text(current, edits) if current and edits else None
        if found:
            answers.append(answer_to(task, text, "\n".join(str(each.message) for each in found)))
    refused = {answer.id for answer, _ in store_remarks(plan, answers, force, write=False).refused}
    answers = [structs.replace(each, translation=None) if each.id in refused else each for each in answers]
    return Drafted(answers, failures=failures)


def _passage(brief: Brief) -> Passage:
    link, task = brief.slot.link, brief.task
    return Passage(link.text("en"), link.text("zh"), task.path, task.line, task.language == "en")
