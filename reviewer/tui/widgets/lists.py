"""Widgets that draw only their visible lines: a list of any length, and a sheet of longer entries."""

from collections.abc import Callable, Hashable, Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.events import Click, MouseScrollDown, MouseScrollUp
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from reviewer.tui.lines import wrap
from reviewer.tui.theme import styled_console

Draw = Callable[[int, int, int], list[Text]]
"""The lines of an entry, given its index and the width and height of the sheet."""

_Line = tuple[int | None, Text]
_WHEEL_LINES = 3


class LineWidget(Widget):
    _base, _width, _dark = Style(), 0, True

    def line_at(self, y: int, width: int) -> Text:
        """Return the text of a line. Its style is the background of the whole line."""
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works each of these out anew when asked, which for every line is most of a key's time.
        self._base, self._width = self.rich_style, self.scrollable_content_region.width
        self._dark = self.app.current_theme.dark
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line, console = self.line_at(y, self._width), styled_console(self._dark)
        base = self._base + console.get_style(line.style) if line.style else self._base
        return Strip(Segment.apply_style(line.render(console), base)).adjust_cell_length(self._width, base)


class Listing(LineWidget, ScrollView, can_focus=False):
    """A list with one line an entry, which `draw` returns for an index and a width."""

    class Picked(Message):
        def __init__(self, listing: "Listing", index: int) -> None:
            super().__init__()
            self.listing, self.index = listing, index

        @property
        def control(self) -> "Listing":
            return self.listing

    def __init__(self, draw: Callable[[int, int], Text], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._cursor: int | None = None
        self._version: object = None

    def show(self, count: int, cursor: int | None, version: object) -> None:
        """Draw the list: all of it only for a new `version`. It scrolls only if the cursor has moved."""
        previous, self._cursor = self._cursor, cursor
        if count != self.virtual_size.height:
            self.virtual_size = Size(0, count)
        if version != self._version:
            self._version = version
            self.refresh()
        if cursor != previous:
            self._reveal(2)
            for index in {previous or 0, cursor or 0}:
                self.refresh_line(index)

    def on_resize(self) -> None:
        self._reveal(self.size.height)

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (index := offset.y + self.scroll_offset.y) < self.virtual_size.height:
            self.post_message(self.Picked(self, index))

    def line_at(self, y: int, width: int) -> Text:
        index, line = y + self.scroll_offset.y, Text()
        if index < self.virtual_size.height:
            line = self._draw(index, width)
            line.style = "chosen" if index == self._cursor else ""
        return line

    def _reveal(self, margin: int) -> None:
        if self._cursor is not None:
            margin = min(margin, max(self.size.height - 2, 0) // 2)
            around = Region(0, self._cursor - margin, 1, 2 * margin + 1)
            self.scroll_to_region(around, animate=False, immediate=True, force=True, x_axis=False)


class Sheet(LineWidget):
    """A list of entries with several lines each. Only those around the cursor are laid out."""

    class Picked(Message):
        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw: Draw = lambda *_: []
        self._count = self._cursor = self._scrolled = 0
        self._subject: Hashable = None
        self._lines: list[_Line] | None = None

    def show(self, draw: Draw, count: int, cursor: int, subject: Hashable = None) -> None:
        """Draw the lines, and forget the scrolling if the cursor or the `subject` has changed."""
        if (cursor, subject) != (self._cursor, self._subject):
            self._scrolled = 0
        self._draw, self._count, self._cursor, self._subject = draw, count, cursor, subject
        self.slide(0)

    def slide(self, lines: int) -> None:
        self._scrolled += lines
        self._lines = None
        self.refresh()

    def on_resize(self) -> None:
        self.slide(0)

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        event.stop()
        self.slide(_WHEEL_LINES)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        event.stop()
        self.slide(-_WHEEL_LINES)

    def on_click(self, event: Click) -> None:
        if (offset := event.get_content_offset(self)) and (index := self._line(offset.y)[0]) is not None:
            self.post_message(self.Picked(index))

    def line_at(self, y: int, width: int) -> Text:
        return self._line(y)[1]

    def _line(self, y: int) -> _Line:
        if self._lines is None:
            self._lines = self._lay_out() if self._count else []
        return self._lines[y] if y < len(self._lines) else (None, Text())

    def _lay_out(self) -> list[_Line]:
        width, height = self.size

        def entry(index: int) -> list[_Line]:
            return [(index, line) for line in self._draw(index, width, height)]

        lines, first, last = entry(self._cursor), self._cursor, self._cursor
        # The entry starts on the same line each time if it can, so that the eye need not look for it.
        resting = -max(min(height // 5, height - len(lines)), 0)
        top = resting + self._scrolled
        while top < 0 and first > 0:
            above = entry(first := first - 1)
            lines, top, resting = above + lines, top + len(above), resting + len(above)
        while len(lines) < max(top, 0) + height and last < self._count - 1:
            lines += entry(last := last + 1)
        top = max(min(top, max(len(lines) - height, resting)), 0)
        if self._scrolled:
            self._scrolled = top - max(resting, 0) if top else min(-resting, 0)
        return lines[top : top + height]


class Paragraphs(Sheet):
    """Wrapped text. With `height: auto` it is as high as that."""

    _paragraphs: Sequence[Text] = ()

    def show_paragraphs(self, paragraphs: Sequence[Text]) -> None:
        self._paragraphs = paragraphs
        self.show(lambda _index, width, _height: self._wrapped(width), 1, 0, id(paragraphs))
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.height_at(width)

    def height_at(self, width: int) -> int:
        return len(self._wrapped(width))

    def _wrapped(self, width: int) -> list[Text]:
        return [line for paragraph in self._paragraphs for line in wrap(paragraph, width)]
