"""The open findings and tasks by rule and by group, as the folded report has them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reviewer.engine.grouping import Group, GroupKey, group_findings
from reviewer.model import Finding
from reviewer.report.wording import group_title
from reviewer.session.cursor import Cursor
from reviewer.session.pages import Item
from reviewer.text.messages import tr

_GROUPS_OF_A_RULE = 4  # more would push the other rules off the screen


class Entry(NamedTuple):
    """A line of the overview. `test` tells its items, also among those that come later."""

    title: str
    items: list[Item]
    test: Callable[[Item], bool]
    group: Group | None = None  # for a line under a rule


def overview(cursor: Cursor) -> list[Entry]:
    """Return all findings, each rule with its largest groups, and the pages that nobody edits."""
    items, key = {id(item.finding): item for item in cursor.queue.everything()}, cursor.group_key
    by_rule: dict[str, list[Group]] = defaultdict(list)
    for group in group_findings((item.finding for item in items.values()), key):
        by_rule[group.key.rule].append(group)

    def entry(title: str, groups: list[Group], holds: Callable[[GroupKey, Finding], bool]) -> Entry:
        own = [items[id(finding)] for group in groups for finding in group.findings]
        return Entry(title, own, lambda item: holds(key(item.finding), item.finding))

    def of_rule(rule: str, groups: list[Group]) -> Iterator[Entry]:
        yield entry(rule, groups, lambda other, _: other.rule == rule)
        largest = sorted(groups, key=lambda group: (group.key.kind == "same", -len(group.findings)))
        for rank, group in enumerate(largest):
            if len(group.findings) > 1 and (rank < _GROUPS_OF_A_RULE or group.is_habit):
                yield entry(group_title(group), [group], group.holds)._replace(group=group)

    set_aside = by_rule.pop("", [])
    current = [group for groups in by_rule.values() for group in groups]
    title = tr("Everything in current pages") if set_aside else tr("Everything")
    return [
        entry(title, current, lambda other, _: bool(other.rule)),
        *(line for rule, groups in by_rule.items() for line in of_rule(rule, groups)),
        *(entry(group_title(group), [group], group.holds) for group in set_aside),
    ]
