"""Checking one pair takes less time than importing these libraries."""

import re

import pytest


@pytest.mark.parametrize("suffix", [".rst", ".md"])
def test_a_plain_check_imports_no_heavy_library(folder, suffix):
    folder.commit({f"a_en{suffix}": "It takes 16 bytes.\n", f"a_cn{suffix}": "它占 16 个字节。\n"})
    folder.commit({f"a_en{suffix}": "It takes 32 bytes. Each of them is set to zero at the start.\n"})
    done = folder.spawn("check", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"(?m)^import time:.*\| +(\w+)$", done.stderr))
    assert "drift/number" in done.stdout
    assert "msgspec" in imported
    assert imported.isdisjoint({"numpy", "griffe", "textual", "openpyxl", "yaml"})
