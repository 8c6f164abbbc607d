"""The comment on a pull request: page by page, what is wrong and what the change leaves to translate."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from reviewer.catchup.branch import Branch
from reviewer.catchup.effort import words_in
from reviewer.catchup.orders import place_of
from reviewer.catchup.tasks import Task
from reviewer.engine.run import Outcome
from reviewer.model import Finding, Unit
from reviewer.report.markdown import LENGTH_LIMIT, code, finding_item, linked, opening_lines
from reviewer.report.terminal import clip
from reviewer.report.wording import action_name
from reviewer.text.messages import language_name, tr, tr_count
from reviewer.text.script import unwrap

_MOST_TASKS = 15  # of one page
_MOST_PAGES = 50


def render_comment(outcome: Outcome, branch: Branch) -> str:
    lines = [*opening_lines(outcome), *_pages(branch)]
    owners = {path: unit for unit in branch.tasks for path in unit.paths}
    findings: dict[Unit | None, list[Finding]] = defaultdict(list)
    for finding in sorted(outcome.findings, key=lambda finding: finding.severity.rank):
        findings[owners.get(finding.path)].append(finding)
    # The pages with the worst findings come first, since the comment may be cut.
    units = dict.fromkeys([*findings, *(unit for unit, tasks in branch.tasks.items() if tasks)])
    length = sum(len(line) + 1 for line in lines)
    for part in (part for unit in units for part in _section(unit, findings[unit], branch)):
        if (length := length + len(part) + 1) > LENGTH_LIMIT:
            lines += [
                "",
                tr("There is more than fits in a comment: run `reviewer check` and `reviewer todo`."),
            ]
            break
        lines.append(part)
    return "\n".join(lines).rstrip("\n")


def _pages(branch: Branch) -> Iterator[str]:
    lone = {unit.paths[0]: unit for unit in branch.tasks if not (unit.en and unit.zh)}
    added = [
        linked(path, branch.address(path))
        + (
            tr(", with no {language} yet", language=language_name("zh" if lone[path].en else "en"))
            if path in lone
            else ""
        )
        for path in branch.added
    ]
    alone = [linked(path, branch.address(path)) for path in lone if path not in branch.added]
    lists = {
        tr("Pages added"): added,
        tr("Pages removed"): list(map(code, branch.removed)),
        tr("Pages with no counterpart"): alone,
    }
    for title, pages in lists.items():
        if pages:
            yield from (f"**{title}**", "", *(f"- {page}" for page in pages[:_MOST_PAGES]))
            yield from [_more(len(pages) - _MOST_PAGES), ""] if pages[_MOST_PAGES:] else [""]


def _section(unit: Unit | None, findings: Sequence[Finding], branch: Branch) -> Iterator[str]:
    names = [linked(path, branch.address(path)) for path in unit.paths] if unit else [tr("Elsewhere")]
    yield f"### {tr(' and ').join(names)}\n"
    for finding in findings:
        yield "\n".join(finding_item(finding, branch.address(finding.path, finding.line)))
    yield from [""] if findings else []
    for language, group in groupby(branch.tasks[unit] if unit else (), key=lambda task: task.language):
        tasks = list(group)
        yield (
            tr(
                "Left to do in {language} ({blocks}, {words}):",
                language=language_name(language),
                blocks=tr_count("{count} block", "{count} blocks", len(tasks)),
                words=tr_count("{count} word", "{count} words", words_in(tasks)),
            )
            + "\n"
        )
        yield from (_task_item(task, branch) for task in tasks[:_MOST_TASKS])
        yield _more(len(tasks) - _MOST_TASKS) + "\n" if tasks[_MOST_TASKS:] else ""


def _more(count: int) -> str:
    return "- " + tr("and {count} more", count=f"{count:,}")


def _task_item(task: Task, branch: Branch) -> str:
    path, line = place_of(task)
    text = str(task.change or task.text)
    place = linked(f"{path}:{line}", branch.address(path, line))
    return f"- {action_name(task.action)} {place}: {code(clip(unwrap(text), 160))}"
