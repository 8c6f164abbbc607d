"""How much work tasks are, in words."""

from reviewer.catchup.tasks import Task
from reviewer.text.words import HAN_PER_WORD, length_in_han


def words_in(task: Task) -> int:
    """Return the words that a translator must read, with Chinese counted as the English that it makes."""
    if not task.source or task.action == "copy" or task.source.kind == "code":
        return 0
    return round(length_in_han(task.source.text) / HAN_PER_WORD)
