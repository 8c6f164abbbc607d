"""The review screen's keys: what they run, how the help explains them, and when the key bar shows them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from textual.binding import Binding

from reviewer.engine.grouping import FOLD_ABOVE
from reviewer.session.batches import Batch, choices, copies, dismissals, safe_fixes
from reviewer.session.pages import Item
from reviewer.session.session import Session
from reviewer.session.translating import needs_translating
from reviewer.session.winners import MOST_VARIANTS
from reviewer.text.messages import tr, tr_later


def _key(key: str, action: str, help: str = "", shown_as: str | None = None) -> Binding:
    """Return a priority binding. It ends before the next key is read, so typing ahead reaches a dialog."""
    return Binding(key, action, key_display=shown_as, priority=True, tooltip=help)


BATCHES: dict[str, Callable[[Iterable[Item]], Batch]] = {
    "safe": safe_fixes,
    "dismiss": dismissals,
    "en": partial(choices, "en"),
    "zh": partial(choices, "zh"),
    "copy": copies,
}

KEYS = [
    _key("j,down", "move(1)", tr_later("next or previous finding or row (also arrows, PgUp, PgDn)"), "j k"),
    _key("k,up", "move(-1)"),
    _key("pagedown", "move(10)"),
    _key("pageup", "move(-10)"),
    _key("end", "move(1000000000)"),
    _key("home", "move(-1000000000)"),
    _key("J", "skip(1)", tr_later("next or previous page; while reading, row with a finding"), "J K"),
    _key("K", "skip(-1)"),
    _key("ctrl+d", "slide(1)", tr_later("scroll the text"), "^d ^u"),
    _key("ctrl+u", "slide(-1)"),
    _key("a", "accept", tr_later("accept the fix")),
    _key("A", "accept_all", tr_later("accept it everywhere, after a preview")),
    _key("o", "overview", tr_later("overview by rule and group")),
    _key("S", "batch('safe')", tr_later("accept all safe fixes that the filter shows, after a preview")),
    _key("1", "choose(0)", tr_later("where two values differ: the English is right, or the Chinese"), "1 2"),
    _key("2", "choose(1)", tr_later("where a term has several wordings: use this one everywhere"), "1-9"),
    *(_key(str(number + 1), f"choose({number})") for number in range(2, MOST_VARIANTS)),
    _key(
        "exclamation_mark", "batch('en')", tr_later("like 1 and 2, for the filter or the same problem"), "! @"
    ),
    _key("at", "batch('zh')"),
    _key("C", "batch('copy')", tr_later("copy all text that needs no translator, after a preview")),
    _key("e", "edit", tr_later("edit or translate the text, and check it again")),
    _key("E", "editor(False)", tr_later("open $EDITOR at the line; O opens the other language")),
    _key("O", "editor(True)"),
    _key("d", "dismiss_finding", tr_later("dismiss the finding until its text changes; D asks why"), "d D"),
    _key("D", "dismiss_with_reason"),
    _key(
        "X", "batch('dismiss')", tr_later("dismiss all that the filter shows, or the same problem everywhere")
    ),
    _key("v", "approve", tr_later("approve the pair as in step; V goes on to the next unread row"), "v V"),
    _key("V", "approve_and_go_on"),
    _key("m", "remark", tr_later("write a remark, with a suggested wording if you like")),
    _key("u", "undo", tr_later("undo, to any depth")),
    _key("r,enter", "read", tr_later("read the whole page, or go back to the queue"), "r"),
    _key(
        "right_square_bracket", "change(1)", tr_later("next or previous row that the branch changed"), "] ["
    ),
    _key("left_square_bracket", "change(-1)"),
    _key("R", "removed", tr_later("open the text that the branch removed here")),
    _key("space", "unread", tr_later("next row that has no approval and no remark")),
    _key("slash", "filter", tr_later("filter the queue, or search the page being read; Esc ends it"), "/"),
    _key("f", "find(1)", tr_later("next or previous match of the search"), "f F"),
    _key("F", "find(-1)"),
    _key("escape", "back"),
    _key("g", "glossary", tr_later("add a term or an allowed phrase to the glossary")),
    _key("G", "suggestions", tr_later("suggest terms that the project translates in several ways")),
    _key("c", "concordance", tr_later("count and show how a phrase is translated elsewhere")),
    _key("l", "link", tr_later("correct a wrong link")),
    _key("p", "pages", tr_later("go to a page")),
    _key("x", "export", tr_later("export the review as Markdown")),
    _key("n", "notes", tr_later("show notes, and what could not be checked")),
    _key("t", "theme", tr_later("switch between the dark and the light theme")),
    _key("question_mark,f1", "help", shown_as="?"),
    _key("q,ctrl+c", "app.quit", tr_later("quit; everything is saved already"), "q"),
]


def keys_that_apply(session: Session) -> list[Binding]:
    """Return the key bar's entries for the current row, the most useful first."""
    offered = [Binding(key, "", label, show=False) for key, label in _offered(session)]
    return [*offered, Binding("?", "", tr("help")), Binding("q", "", tr("quit"))]


def _offered(session: Session) -> Iterator[tuple[str, str]]:
    item, row, spot = session.item, session.row, session.spot
    finding, reading, since = (
        item.finding if item and not item.task else None,
        session.reading,
        session.plan.since,
    )
    unapproved = spot and spot.row not in session.store.approved_rows(spot.unit)
    entries = (
        ("j", tr("next"), session.saved and session.queue),
        ("f", tr("next match"), reading and session.search),
        ("a", tr("accept") if item and item.is_safe else tr("accept unsafe"), finding and finding.fix),
        ("R", tr("removed text"), session.removed_at(spot)),
        ("V", tr("approve, next"), reading and unapproved),
        ("m", tr("remark"), reading),
        ("e", tr("translate") if needs_translating(session) else tr("edit"), row),
        ("d", tr("dismiss"), finding),
        ("v", tr("approve"), not reading and finding and finding.link_fingerprint),
        ("]", tr("next change"), since),
        ("space", tr("unread"), reading or since),
        ("u", tr("undo"), session.undo_log.actions),
        ("o", tr("overview"), not reading and (session.queue.part or session.queue.total > FOLD_ABOVE)),
        ("r", tr("queue") if reading else tr("read"), row),
        ("m", tr("remark"), row and not reading),
        ("/", tr("search") if reading else tr("filter"), reading or session.queue.total),
        ("A", tr("accept all"), finding and finding.fix),
        ("S", tr("safe fixes"), item and item.is_safe),
        ("C", tr("copy all"), item and item.task and item.task.action == "copy"),
        ("g", tr("glossary"), session.current_term()),
        ("c", tr("elsewhere"), row),
        ("p", tr("pages"), len(session.plan.units) > 1 or not row),
        ("x", tr("export"), True),
    )
    return ((key, label) for key, label, applies in entries if applies)
