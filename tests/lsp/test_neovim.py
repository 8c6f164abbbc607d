"""Neovim, set up with the lines of the manual."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "editors.md"
SESSION = """
local function shown(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "no diagnostics")
  local first = vim.diagnostic.get(0)[1]
  return first and { first.code, vim.fn.getline(first.lnum + 1):sub(first.col + 1, first.end_col) }
end
vim.cmd("edit zh/a.md")
local seen = { shown(1) }
vim.api.nvim_win_set_cursor(0, { 3, 0 })
vim.lsp.buf.code_action({ apply = true, context = { only = { "source.fixAll" }, diagnostics = {} } })
shown(0)
vim.cmd("write | %s/16/18/")
table.insert(seen, shown(1))
vim.lsp.buf.definition()
vim.wait(60000, function() return vim.fn.expand("%:.") == "en/a.md" end)
table.insert(seen, { vim.fn.expand("%:."), vim.api.nvim_get_current_line() })
io.stdout:write(vim.json.encode(seen))
vim.cmd("qall!")
"""


def test_a_term_is_fixed_a_wrong_number_appears_and_the_english_is_one_jump_away(folder, needs, tmp_path):
    english = "😀 Kubernetes holds 16 jobs."
    chinese = "# 队列\r\n\r\n😀 kubernetes 容纳 16 个作业。\r\n"
    folder.commit({"en/a.md": f"# Queues\n\n{english}\n", "zh/a.md": chinese})
    setup = re.search("```lua\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    script = tmp_path / "session.lua"
    script.write_text(f'vim.cmd("filetype on")\n{setup}{SESSION}', "utf-8")
    variables = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = [needs("nvim"), "--clean", "-n", "-l", script]
    done = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8", timeout=200)
    assert done.returncode == 0, done.stderr
    seen = [["glossary/case", "kubernetes"], ["drift/number", "18"], ["en/a.md", english]]
    assert json.loads(done.stdout) == seen
    assert folder.read("zh/a.md") == chinese.replace("kub", "Kub")
