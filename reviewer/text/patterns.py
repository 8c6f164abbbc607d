"""Regular expressions that are compiled at their first use."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # so this is not called again
        return value


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return what `re.compile` would, for a pattern with many words or with a range of Chinese characters.

    Such a one takes milliseconds to compile, and a check that the cache answers uses none of them.
    Call its methods: the functions of `re` do not take it.
    """
    return cast(re.Pattern[str], _Lazy(pattern, flags))
