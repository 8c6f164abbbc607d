"""A paragraph with thousands of faults is fixed whole, and its markup is still respected."""

import pytest

from reviewer.engine.plan import Options, make_plan
from reviewer.engine.run import open_check


@pytest.mark.parametrize("between", ["\n", " "])
def test_every_fault_of_a_long_paragraph_is_fixed(folder, between):
    def paragraph(sentence):
        return between.join(sentence.format(number) for number in range(700)) + "\n"

    folder.write({"a_en.md": paragraph("Save `f，{}` on Github，then stop（at once）now.")})
    with open_check(make_plan([], Options(jobs=1))) as run:
        run.fix(unsafe=False)
        assert (run.outcome().failures, run.outcome().findings) == ([], [])
    assert folder.read("a_en.md") == paragraph("Save `f，{}` on GitHub, then stop (at once) now.")


def test_a_fix_that_would_make_markup_is_withheld_in_a_long_paragraph(folder):
    filler = "Save `the file` and **then** stop.\n" * 100
    folder.write({"a_en.md": f"{filler}1）Open it.\n{filler}Next，close it.\n{filler}"})
    assert [bool(finding.fix) for finding in folder.check().findings] == [False, True]
