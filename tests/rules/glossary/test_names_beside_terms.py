"""A name that holds a term's letters is no translation of the term."""


def test_a_name_on_both_sides_does_not_stand_for_the_term(folder):
    folder.write({"glossary.toml": '[[term]]\nen = "model"\nzh = "模型"\n'})
    folder.write({"en/a.md": "List all models on ModelScope.\n", "zh/a.md": "列出ModelScope上的所有模式。\n"})
    assert folder.found(select=["glossary"]) == ["glossary/pair zh/a.md:1:1"]
    assert folder.write({"zh/a.md": "列出ModelScope上的所有模型。\n"}).found(select=["glossary"]) == []


def test_a_name_that_only_the_translation_has_does_not_stand_for_the_term(folder):
    folder.write({"glossary.toml": '[[term]]\nen = "model"\nzh = "模型"\n'})
    folder.write({"en/a.md": "List all models on the hub.\n", "zh/a.md": "列出ModelScope上的所有模式。\n"})
    assert folder.found(select=["glossary"]) == ["glossary/pair zh/a.md:1:1"]
