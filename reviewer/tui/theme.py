"""The two themes. Drawn text names its styles, and the theme in use gives them their colours."""

from functools import cache

from rich.console import Console
from rich.theme import Theme as Styles
from textual.theme import Theme

DARK = Theme(
    "reviewer-dark",
    primary="#7aa2f7",
    accent="#7aa2f7",
    error="#ff7b86",
    warning="#e5b567",
    success="#8fd18a",
    foreground="#d8dce6",
    background="#181a20",
    surface="#23262f",
    panel="#2e3340",
    variables={
        "muted": "#8a91a3",
        "task": "#c7a2f2",
        "rule": "#434959",
        "chosen": "#2f3f66",
        "gone": "#5c2730",
        "new": "#1f4a2c",
    },
)
LIGHT = Theme(
    "reviewer-light",
    primary="#1f5fbf",
    accent="#1f5fbf",
    error="#b81d2c",
    warning="#8a5a00",
    success="#1a7332",
    foreground="#1f232b",
    background="#ffffff",
    surface="#f0f2f6",
    panel="#dfe3eb",
    dark=False,
    variables={
        "muted": "#636b7a",
        "task": "#7a3fb8",
        "rule": "#b9c0cc",
        "chosen": "#cfe0ff",
        "gone": "#ffd2d2",
        "new": "#c5efcd",
    },
)


@cache
def styled_console(dark: bool) -> Console:
    theme = DARK if dark else LIGHT
    extra = theme.variables
    styles = {
        "error": f"{theme.error}",
        "warning": f"{theme.warning}",
        "hint": theme.primary,
        "task": extra["task"],
        "accent": theme.primary,
        "key": f"bold {theme.primary}",
        "good": f"{theme.success}",
        "muted": extra["muted"],
        "rule": extra["rule"],
        "chosen": f"on {extra['chosen']}",
        "focus": f"on {theme.surface}",
        "card": f"on {theme.panel}",
        # Underlined and struck as well, for terminals without colour.
        "mark": f"bold underline {'#ffe9a8 on #6b5213' if dark else '#1f232b on #ffe58a'}",
        "gone": f"{theme.foreground} on {extra['gone']}",
        "struck": f"strike {theme.foreground} on {extra['gone']}",
        "new": f"bold {theme.foreground} on {extra['new']}",
    }
    return Console(theme=Styles(styles))
