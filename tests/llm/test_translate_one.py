"""One block's translation, as the terminal UI asks for it."""

import pytest

from reviewer.catchup.slots import Translation
from reviewer.catchup.tasks import task_for
from reviewer.catchup.translating import translate_one
from reviewer.engine.load import load_pair
from reviewer.engine.plan import Options, make_plan
from reviewer.llm.server import Server
from reviewer.model import InputError

SOURCE = "Failed requests are never kept."


@pytest.fixture
def translate(folder, model):
    folder.catalogue(("The cache keeps each page.", "缓存会保留每个页面。"), (SOURCE, ""))
    plan = make_plan([], Options())
    translation = Translation.of(load_pair(plan.units[0], plan.workspace), "zh", plan.workspace)
    task = task_for(translation, translation.slots[1], plan.workspace.load_glossary(()))
    return lambda: translate_one(Server("scripted", model.url, 10_000, 1, 30), translation, task)


def test_it_gives_the_second_answer_if_the_first_is_refused_and_prints_nothing(translate, model, capsys):
    model.translations[SOURCE] = [SOURCE, "失败的请求从不保留。"]
    assert translate() == translate() == "失败的请求从不保留。"
    first, second = model.items
    assert first["before_translated"] == "缓存会保留每个页面。"
    assert second["refused"] == "the answer is not translated into Chinese"
    assert capsys.readouterr() == ("", "")


def test_two_refused_answers_are_an_error(translate, model):
    model.translations[SOURCE] = "好的，失败的请求从不保留。"
    with pytest.raises(InputError, match="refused: the answer has chatter"):
        translate()


def test_a_failure_of_the_server_is_an_error(translate, model):
    model.on_request = lambda request: request.fail(404, "no such model")
    with pytest.raises(InputError, match='HTTP 404 "no such model"'):
        translate()
