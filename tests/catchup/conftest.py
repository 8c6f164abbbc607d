import json

import msgspec
import pytest

from reviewer.catchup.apply import apply_answers, plan_for
from reviewer.catchup.orders import read_order, write_json
from reviewer.catchup.tasks import Wanted
from reviewer.catchup.todo import todo
from reviewer.engine.plan import Options, make_plan


class Translator:
    """Runs `todo` and `apply` in this process, with a JSON work order between them."""

    def tasks(self, *paths, to=None, new_pages=False, **options):
        tasks, notices = todo(make_plan(paths, Options(jobs=1, **options)), Wanted(to), new_pages)
        assert notices.failures == ()
        return json.loads(write_json(tasks))["tasks"]

    def apply(self, tasks, force=False):
        answers = read_order("order.json", msgspec.json.encode({"version": 1, "tasks": tasks}))
        return apply_answers(plan_for(answers, [], Options(jobs=1)), answers, force)

    def answered(self, answers, **options):
        """The tasks, each answered by the entry of `answers` for its source text or, to remove, its own."""
        tasks = self.tasks(**options)
        for task in tasks:
            text = task["source"]["text"] if task["source"] else task["current"]
            task["translation"] = answers.get(text, task["translation"])
        return tasks

    def translate(self, answers, force=False, **options):
        """The reasons for which answers were refused."""
        applied = self.apply(self.answered(answers, **options), force)
        assert applied.failures == []
        return [reason for _, reason in applied.refused]


@pytest.fixture
def translator(folder):
    return Translator()
