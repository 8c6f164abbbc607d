"""docutils as the judge of how a page is really rendered."""

from typing import ClassVar

import pytest
from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import directives, roles

from reviewer.formats.rst.blocks import read_rst
from reviewer.model import Source


class Only(rst.Directive):
    """Stands in for Sphinx's directives that take an argument and a body."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar = {"noindex": directives.flag}

    def run(self):
        node = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, node)
        return [node]


def sphinx_role(name, raw, text, *_):
    return [nodes.inline(raw, utils.unescape(text), role=name)], []


for name in ("only", "py:function"):
    directives.register_directive(name, Only)
for name in ("func", "py:func", "class", "mod", "ref", "term", "kbd", "guilabel"):
    roles.register_local_role(name, sphinx_role)

SETTINGS = frontend.get_default_settings(rst.Parser)
SETTINGS.report_level = SETTINGS.halt_level = 5
SETTINGS.file_insertion_enabled = False
SETTINGS.syntax_highlight = "none"


class Rendering:
    def __init__(self, text):
        self.complaints = []
        self.tree = utils.new_document("page.rst", SETTINGS)
        self.tree.reporter.attach_observer(self._note)
        rst.Parser().parse(text, self.tree)
        for message in list(self.tree.findall(nodes.system_message)):
            message.parent.remove(message)

    def _note(self, message):
        if message["level"] >= utils.Reporter.WARNING_LEVEL:
            self.complaints.append(message[0].astext())

    def find(self, *kinds):
        return list(self.tree.findall(lambda node: isinstance(node, kinds)))


@pytest.fixture(scope="session")
def render():
    return Rendering


@pytest.fixture(scope="session")
def read():
    return lambda text: read_rst(Source("page.rst", text), "zh")


@pytest.fixture(scope="session")
def apply():
    def apply_edits(text, edits):
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    return apply_edits
