"""Tells the glossary rules whether the project has chosen its packs."""

from contextlib import ExitStack

from glossary.cues import read_cues
from reviewer.engine.families import Prepared
from reviewer.engine.plan import Plan
from reviewer.rules.glossary.avoid import UnchosenPacks


def prepare(plan: Plan, _: ExitStack) -> Prepared:
    return Prepared(UnchosenPacks(read_cues()) if plan.workspace.settings.packs is None else None, key="")
