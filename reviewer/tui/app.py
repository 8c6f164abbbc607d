"""The application: one review screen in one of two themes."""

from textual.app import App

from reviewer.session.session import Session
from reviewer.tui.screen import ReviewScreen
from reviewer.tui.theme import DARK, LIGHT


class ReviewApp(App[None]):
    TITLE = "reviewer"
    CSS_PATH = "review.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (150, "-wide")]  # noqa: RUF012

    def __init__(self, session: Session, light: bool = False) -> None:
        super().__init__()
        self._session = session
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = LIGHT.name if light else DARK.name

    def get_default_screen(self) -> ReviewScreen:
        return ReviewScreen(self._session)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DARK.variables
