"""The card under the current row: its finding, its remarks, what the branch changed, and its terms."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from glossary import Term
from reviewer.catchup.tasks import Task
from reviewer.model import LANGUAGES, Choice, other
from reviewer.model.links import LIKELY
from reviewer.report.wording import detail_of, message_of
from reviewer.rules.review.remark import NAME as REMARK
from reviewer.rules.review.remark import subject_of
from reviewer.session.changes import RowChange, is_short
from reviewer.session.pages import TASK, Item, Row, RowRemark
from reviewer.session.remarks import row_remarks
from reviewer.session.session import Session
from reviewer.session.winners import MOST_VARIANTS
from reviewer.text.diff import word_diff
from reviewer.text.messages import language_name, severity_name, tr, tr_count, translated
from reviewer.text.script import quote, unwrap
from reviewer.tui.lines import change_lines, diff_lines, fit, plain, wrap
from reviewer.tui.widgets.bars import SIGNS

_MOST_DIFF_LINES = 6
_MOST_REMOVED = 4
_SMALL_SCREEN = 20  # lines


def card_lines(session: Session, width: int, height: int) -> list[Text]:
    item, row, spot, page = session.item, session.row, session.spot, session.page
    terms = session.row_terms()[: 2 if height < _SMALL_SCREEN else 5] if row else []
    width -= 2
    if item and item.task:
        described = [task_summary(item.task, bool(row and row.fuzzy)), *task_change(item.task)]
        lines = [line for text in described for line in wrap(text, width)]
    else:
        lines = _finding(item, [term.note for term in terms], width) if item else []
    if row and spot and page:
        shown = item.finding.subject if item and item.finding.rule == REMARK else None
        for remark in row_remarks(session):
            lines += _remark(remark, width) if subject_of(remark.remark) != shown else []
        if spot.row in page.changes:
            lines += _branch_change(row, page.changes[spot.row], width)
        if spot.row in session.store.approved_rows(spot.unit):
            lines.append(plain(f"✓ {tr('approved')}", "good"))
        if row.en and row.zh and row.confidence < LIKELY:
            lines.append(plain(tr("These two may not belong together; l corrects the link."), "muted"))
    lines += [line for term in terms for line in wrap(term_line(term), width)[:2]]
    return [Text.assemble(" ", line) for line in lines]


def task_summary(task: Task, fuzzy: bool) -> Text:
    language = language_name(task.language)
    if fuzzy:
        words = tr("check the fuzzy translation; saving takes the flag off")
    elif task.action == "copy":
        words = tr("copy this into the {language}", language=language)
    elif task.action == "remove":
        words = tr("remove this: its original is gone")
    elif task.action == "update":
        words = tr("bring the {language} up to date", language=language)
    else:
        words = tr("translate this into {language}", language=language)
    return Text.assemble((f"{SIGNS[TASK]} {tr('task')} ", TASK), plain(words, "bold"))


def task_change(task: Task) -> list[Text]:
    """Return how the original has changed or, if that is not known, why there is work to do."""
    if not task.change:
        return [plain(translated(reason), "muted") for reason in task.reasons]
    return change_lines(task.change, tr("changed:"))


def _finding(item: Item, notes: Sequence[str], width: int) -> list[Text]:
    finding = item.finding
    level = f"{SIGNS[finding.severity]} {severity_name(finding.severity)} "
    headline = Text.assemble((level, finding.severity), plain(message_of(finding), "bold"), " ")
    lines = wrap(headline.append_text(plain(finding.rule, "muted")), width)
    is_repeated = finding.detail in notes or (finding.rule == REMARK and finding.fix) or finding.conflict
    texts = [plain(line) for line in ([] if is_repeated else detail_of(finding))]
    if finding.change:
        texts[-1:] = change_lines(finding.change)
    lines += [part for text in texts for part in wrap(text, width)]
    if item.row is None and finding.excerpt:
        lines.append(fit(plain(f"{finding.path}:{finding.line}: {finding.excerpt.strip()}"), width))
    if finding.fix:
        lines += (
            []
            if item.is_safe
            else wrap(plain(tr("unsafe fix: read it before you accept it"), "warning"), width)
        )
        diff = diff_lines(item.lines, item.fixed_lines(), width)
        lines += diff[:_MOST_DIFF_LINES]
        if hidden := len(diff[_MOST_DIFF_LINES:]):
            more = tr_count("… {count} more line of the diff", "… {count} more lines of the diff", hidden)
            lines.append(plain(more, "muted"))
    for choice in sorted(finding.choices, key=lambda choice: choice.language == "en"):
        lines += wrap(_offered_choice(choice), width)
    for at, variant in enumerate(finding.conflict.variants[:MOST_VARIANTS] if finding.conflict else ()):
        words = plain(tr("use {wording} everywhere", wording=quote(variant.text)))
        places = ", ".join(f"{path}:{line}" for path, line in variant.places[:3])
        uses = plain(f"  ×{variant.count:,}  {places}", "muted")
        lines.append(fit(Text.assemble((f"{at + 1} ", "key"), words, uses), width))
    return lines


def _offered_choice(choice: Choice) -> Text:
    right = other(choice.language)
    key = (f"{LANGUAGES.index(right) + 1} ", "key")
    words = tr("the {language} is right:", language=language_name(right))
    return Text.assemble(key, words, " ", choice_line(choice))


def choice_line(choice: Choice) -> Text:
    return Text.assemble(plain(unwrap(choice.old), "struck"), " → ", plain(unwrap(choice.new), "new"))


def _remark(found: RowRemark, width: int) -> list[Text]:
    remark = found.remark
    lines = wrap(Text.assemble(("✎ ", "warning"), plain(unwrap(remark.remark))), width)
    if remark.suggestion:
        change = change_lines(word_diff(found.block.text, remark.suggestion))
        lines += [part for line in change for part in wrap(line, width)]
    return lines


def _branch_change(row: Row, change: RowChange, width: int) -> Iterator[Text]:
    if change.en or change.zh:
        lines = list(_differences(row, change))
        if not (lines or change.removed):
            lines = [plain(tr("the branch changed only spacing or layout"), "accent")]
        yield from (part for line in lines for part in wrap(line, width))
    for text in change.removed[:_MOST_REMOVED]:
        line = Text.assemble((f"{tr('removed here:')} ", "accent"), plain(unwrap(text), "struck"))
        yield from wrap(line, width) if is_short(change.removed) else [fit(line, width)]
    if more := len(change.removed[_MOST_REMOVED:]):
        yield plain(tr_count("… {count} more removed text", "… {count} more removed texts", more), "muted")
    if not is_short(change.removed):
        yield plain(tr("R opens all the removed text; until then this row is unread."), "muted")


def _differences(row: Row, change: RowChange) -> Iterator[Text]:
    for side in LANGUAGES:
        old, new, language = change.text(side), row.text(side), language_name(side)
        if new and not old:
            yield plain(tr("the branch added the {language}", language=language), "accent")
        elif old != new and (diff := word_diff(old, new)).changed:
            yield from change_lines(diff, tr("{language} changed:", language=language))
    if change.was_fuzzy != row.fuzzy:
        yield plain(tr("the branch made it fuzzy") if row.fuzzy else tr("it was fuzzy before"), "accent")


def term_line(term: Term) -> Text:
    spellings = " = ".join(filter(None, [term.name, ", ".join(term.en), "、".join(term.zh)]))
    line = Text.assemble((f"{tr('glossary')} ", "accent"), plain(spellings))
    if avoided := term.avoid_en + term.avoid_zh:
        line.append(f"  {tr('not')} ", "muted").append_text(plain(", ".join(avoided)))
    return line.append_text(plain(f"  {term.note}", "muted"))
