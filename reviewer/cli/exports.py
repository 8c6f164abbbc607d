"""`--output` for work orders and exports, which may stand among the documents and look like one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from reviewer.cli.output import written_to
from reviewer.engine.plan import Plan
from reviewer.formats.po.catalogue import WORK_ORDER_FIELD

_MARKS = (f'\n"{WORK_ORDER_FIELD}: ', '\n"Project-Id-Version: aligned documents\\n"')
_HEADER_BYTES = 2000


@contextmanager
def exporting(plan: Plan, file: Path | None) -> Iterator[Plan]:
    """Yield the plan without an earlier export in `file`, and put what the block prints there."""
    start = plan.workspace.files.read(str(file), _HEADER_BYTES) if file and file.is_file() else b""
    is_export = start.startswith(b"## Translation tasks\n") or any(mark.encode() in start for mark in _MARKS)
    if file and is_export:
        units = [unit for unit in plan.units if Path(unit.paths[0]).resolve() != file.resolve()]
        plan = replace(plan, units=units)
    with written_to(file, plan, is_export):
        yield plan
