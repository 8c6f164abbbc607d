"""Edits a real file through the same steps as a fix does."""

import pytest

from reviewer.engine.load import load_pair
from reviewer.fixes import place_fix, place_text
from reviewer.model import Edit, Unit
from reviewer.project.workspace import Workspace
from reviewer.project.writing import Writer


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.workspace = Workspace(folder.root)

    def block(self, name, content, holding):
        """Writes the file, and gives its last block that holds some words."""
        self.folder.write({name: content})
        unit = Unit("catalogue", name, name) if name.endswith(".po") else Unit("pages", name, None)
        links = load_pair(unit, self.workspace).links
        return [block for link in links for block in link.en + link.zh if holding in block.text][-1]

    def fix(self, name, content, old, new):
        block = self.block(name, content, old)
        start = block.text.index(old)
        return place_fix(block.source, block, [Edit(start, start + len(old), new)], safe=True)

    def replace(self, name, content, old, new):
        """The file as a rule's edit leaves it, or None if the fix is withheld."""
        fix = self.fix(name, content, old, new)
        return fix and self._written(name, fix)

    def retype(self, name, content, holding, text):
        return self._written(name, place_text(self.block(name, content, holding), text))

    def _written(self, name, fix):
        Writer(self.workspace).apply(name, [fix])
        return self.folder.read(name)


@pytest.fixture
def editor(folder):
    return Editor(folder)
