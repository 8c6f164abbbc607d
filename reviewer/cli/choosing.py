"""`reviewer glossary suggest --choose`: asks which variant wins, and then offers the fixes."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence

from glossary import Term
from reviewer.cli.output import complain, print_patch, show
from reviewer.engine.plan import Plan
from reviewer.engine.run import open_check
from reviewer.engine.suggest import evidence
from reviewer.model import InputError, Notices
from reviewer.model.findings import Conflict
from reviewer.report.terminal import counted, printable
from reviewer.rules.glossary.winner import winning_term

_ADVICE = "Type the number to keep, and any others to allow too. Enter skips, and q stops."


def choose_winners(conflicts: Sequence[Conflict], write: Callable[[Term], None]) -> list[Term]:
    """Return the terms that were chosen. Each is written at once, so stopping loses none."""
    chosen = []
    show([_ADVICE])
    for number, conflict in enumerate(conflicts, 1):
        show(map(printable, _question(conflict, f"{number}/{len(conflicts)}")))
        if (kept := _ask_for_variants(conflict)) is None:
            break
        if kept:
            try:
                write(term := winning_term(conflict, *kept))
                chosen.append(term)
            except InputError as error:  # it contradicts an entry, which the next may not
                complain([error.failure])
    return chosen


def _question(conflict: Conflict, progress: str) -> Iterator[str]:
    yield from ("", f"[{progress}] {conflict.term or 'A name'}")
    for number, variant in enumerate(conflict.variants, 1):
        first, *example = evidence(variant)
        yield from (f"  {number}  {first}", *(f"     {line}" for line in example))


def _ask_for_variants(conflict: Conflict) -> list[str] | None:
    """Return the variants to keep, the winner first, or None to stop."""
    variants = {str(number): variant.text for number, variant in enumerate(conflict.variants, 1)}
    while (answer := _ask("Keep which?")) not in (None, "q"):
        numbers = dict.fromkeys(re.findall(r"[^\s,，]+", answer or ""))
        if numbers.keys() <= variants.keys():
            return [variants[number] for number in numbers]
        show([_ADVICE])
    return None


def _ask(question: str) -> str | None:
    """Return the answer in small letters, or None at the end of the input."""
    print(question, end=" ", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not (line and sys.stdin.isatty()):
        show([""])
    return line.strip().lower() if line else None


def offer_fixes(plan: Plan, terms: Sequence[Term]) -> Notices:
    """Show the fixes for these terms as a patch, and make them if the user agrees."""
    subjects = {term.label for term in terms}
    with open_check(plan, fixing=True) as run:
        changes = run.fix(unsafe=True, write=False, subjects=subjects)
        if changes:
            print_patch(changes, plan.workspace.root)
            if _ask(f"Fix {counted(run.outcome().summary['fixed'], 'place')}? [y/N]") in ("y", "yes"):
                run.fix(unsafe=True, subjects=subjects)
                show([f"Fixed {counted(run.outcome().summary['fixed'], 'place')}."])
        outcome = run.outcome()
    if left := sum(finding.subject in subjects for finding in outcome.findings):
        show([f"`reviewer glossary check` lists the {counted(left, 'place')} left."])
    return Notices(tuple(outcome.failures))
