import importlib
import pkgutil
import re

import reviewer
from reviewer.text.patterns import lazy_pattern


def test_a_lazy_pattern_finds_what_a_compiled_one_does():
    assert lazy_pattern("t(e)a", re.IGNORECASE).findall("Tea, tEa") == ["e", "E"]


def test_every_lazy_pattern_compiles():
    packages = ("reviewer.rules", "reviewer.formats", "reviewer.text", "reviewer.project.pairing")
    names = (each.name for each in pkgutil.walk_packages(reviewer.__path__, "reviewer."))
    modules = (importlib.import_module(name) for name in names if name.startswith(packages))
    lazy = [
        each for module in modules for each in vars(module).values() if type(each) is type(lazy_pattern(""))
    ]
    assert len([each.groups for each in lazy]) > 20
