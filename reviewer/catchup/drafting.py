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
from reviewer.catchup.translating import PROMPT, Job, jobs_for
from reviewer.engine.plan import Plan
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
    return _Drafter(plan, _jobs(plan, tasks), asker, force).run()


def _jobs(plan: Plan, tasks: Sequence[Task]) -> list[Job]:
    by_path: dict[str, list[Task]] = defaultdict(list)
    for task in tasks:
        for path in {task.path, task.source.path if task.source else task.path}:
            by_path[path].append(task)
    in_this_process = replace(plan, options=replace(plan.options, jobs=1))  # jobs hold whole pages
    pages = in_this_process.map_pairs(lambda pair: list(_jobs_of(pair, by_path)))[0]
    found = {job.task.id: job for page in pages for job in page}
    return [found[task.id] for task in tasks if task.id in found]


def _jobs_of(pair: Pair, by_path: dict[str, list[Task]]) -> Iterator[Job]:
    for language in LANGUAGES:
        # One original may have two translations, so it finds the tasks only of a page that is not there yet.
        page = pair.side(language) or pair.side(other(language))
        tasks = (
            [task for task in by_path.get(page.source.path, ()) if task.language == language] if page else []
        )
        if tasks:
            yield from jobs_for(Translation(pair, language, tasks[0].path), tasks)


class _Drafter:
    def __init__(self, plan: Plan, jobs: list[Job], asker: Asker, force: bool) -> None:
        self._plan, self._asker, self._force = plan, asker, force
        self._jobs = {job.task.id: job for job in jobs}
        self._texts = {job.task.id: job.task.translation for job in jobs if job.task.action == "copy"}
        self._refused: dict[str, str] = {}
        self._by_link: dict[Link, list[Job]] = defaultdict(list)
        for job in jobs:
            self._by_link[job.slot.link].append(job)

    def run(self) -> Drafted:
        asked = [job for job in self._jobs.values() if job.task.action in ("translate", "update")]
        self._ask({job.task.id: job.question for job in asked})
        untried = {job.task.id: job for job in asked}
        while True:
            if again := [untried.pop(name) for name in self._refused if name in untried]:
                self._ask({job.task.id: self._with_reason(job) for job in again}, again=True)
            drafted = self._drafted()
            refused = apply_answers(self._plan, drafted.answers, self._force, write=False).refused
            if not refused:
                break
            self._refused |= {answer.id: reason for answer, reason in refused}
        if drafted.failures and all(answer.action == "copy" for answer in drafted.answers):
            drafted.answers.clear()  # a run in which the model could do nothing changes nothing
        return drafted

    def _with_reason(self, job: Job) -> Question:
        return job.question.again(self._refused[job.task.id], self._texts.get(job.task.id))

    def _ask(self, questions: dict[str, Question], again: bool = False) -> None:
        replies = self._asker.ask(PROMPT, list(questions.values()), again)
        for name, said in zip(questions, replies, strict=True):
            if said:
                self._texts[name] = said.answer
                self._refused.pop(name, None)
                if reason := self._jobs[name].judge(said, self._force):
                    self._refused[name] = reason

    def _drafted(self) -> Drafted:
        drafted = Drafted(failures=self._asker.failures)
        for name, job in self._jobs.items():
            if name in self._refused:
                drafted.refused.append((answer_to(job.task, self._texts.get(name)), self._refused[name]))
        for jobs in self._by_link.values():
            for job, reason in self._verdicts(jobs):
                if reason:
                    drafted.left.append((job.task, reason))
                else:
                    drafted.answers.append(answer_to(job.task, self._texts.get(job.task.id, "")))
        return drafted

    def _verdicts(self, jobs: list[Job]) -> Iterator[tuple[Job, str | None]]:
        """Yield one link's jobs that have an answer, each with the reason not to write it, or None.

        Words move between the blocks of a link, so all of them are written or none: or some would be lost.
        """
        worded = [job for job in jobs if job.task.source]
        removals = [job for job in jobs if not job.task.source and job.task.id not in self._refused]
        texts = {
            job.task.id: self._texts.get(job.task.id) for job in worded if job.task.id not in self._refused
        }
        answered = [(job, text) for job in worded if (text := texts.get(job.task.id)) is not None]
        is_whole = len(answered) + len(removals) == len(jobs)
        unchanged = {
            job.task.id for job, text in answered if job.task.action != "copy" and job.is_unchanged(text)
        }
        for job, _ in answered:
            yield job, _UNCHANGED if job.task.id in unchanged else None if is_whole else _DIVIDED
        # The rest of a divided text may go once the model has written that text anew as a whole.
        is_rewritten = is_whole and not unchanged and any(job.task.action != "copy" for job in worded)
        yield from ((job, None if is_rewritten else _REMOVAL) for job in removals)


def draft_reviews(plan: Plan, tasks: Sequence[Task], asker: Asker, force: bool = False) -> Drafted:
    """Return the model's remarks on review tasks. One whose suggestion the rules refuse comes without it."""
    jobs = _jobs(plan, tasks)
    objections, failures = read(asker, [_passage(job) for job in jobs])
    answers = []
    for job in jobs:
        task, (_, link, source, current) = job.task, job.slot
        blocks = link.zh + link.en if task.language == "zh" else link.en + link.zh
        found = [
            each
            for each in locate(objections.get(_passage(job), ()), blocks)
            if each.block in (source, current)
        ]
        text = task.current or ""
        edits = [each.edit for each in found if each.edit and each.block is current]
        for edit in sorted(edits, key=lambda edit: -edit.start):
            text = text[: edit.start] + edit.text + text[edit.end :]
        if found:
            answers.append(
                answer_to(task, text if edits else None, "\n".join(each.message for each in found))
            )
    refused = {answer.id for answer, _ in store_remarks(plan, answers, force, write=False).refused}
    answers = [structs.replace(each, translation=None) if each.id in refused else each for each in answers]
    return Drafted(answers, failures=failures)


def _passage(job: Job) -> Passage:
    link, task = job.slot.link, job.task
    return Passage(link.text("en"), link.text("zh"), task.path, task.line, task.language == "en")
