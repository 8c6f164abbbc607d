"""`check --stdin-filename`."""

import pytest

PAIR = {"en/a.md": "It takes 16 bytes.\n", "zh/a.md": "它占 16 个字节。\n"}


def check(folder, name, text, *arguments):
    return folder.run("check", "--format", "concise", "--stdin-filename", name, *arguments, input=text)


def test_the_input_is_compared_with_the_counterpart_on_disk_and_leaves_no_trace(folder):
    folder.commit(PAIR)
    assert folder.found() == []
    done = check(folder, "zh/a.md", "\ufeff它占 4 个字节。\r\n", "-")
    assert (done.returncode, done.stdout.split(" ")[0]) == (1, "zh/a.md:1:4:")
    assert (folder.found(), folder.git("status", "--porcelain")) == ([], "")


def test_neither_the_file_nor_its_folder_need_exist(folder):
    folder.write({"en/a.md": PAIR["en/a.md"]})
    assert "[drift/number]" in check(folder, "zh/a.md", "它占 4 个字节。\n").stdout


@pytest.mark.parametrize("arguments", [["--fix"], ["--diff"], ["--since", "HEAD"], ["en/a.md"]])
def test_what_needs_the_file_on_disk_is_refused(folder, arguments):
    done = check(folder.commit(PAIR), "zh/a.md", "在 github 上。\n", *arguments)
    assert (done.returncode, "--stdin-filename" in done.stderr) == (2, True)
    assert folder.read("zh/a.md") == PAIR["zh/a.md"]
