"""A page's messages, with Sphinx's gettext builder as the oracle. `.ci/run` installs it."""

import subprocess

import polib
import pytest

from reviewer.formats.sphinx import page_messages
from reviewer.model import Source

RST = """\
Watering *plants*
=================

Fill the can,
then wait::

   wait 5

soil : damp
   It needs no water.

:Season: late spring

.. note:: Roots
   rot in a pool.

.. admonition:: A tip

   Water at dawn.

.. versionadded:: 1.0
   The timer.

.. toctree::
   :caption: More

   Other care <other>

.. figure:: can.png
   :alt: A green can

   The can.

.. list-table:: Amounts

   * - Fern,
       small

       Keep it moist.
     - - one cup
       - two cups

+-------+-----------+
| Moss  | A spray   |
|       | each day  |
|       |           |
|       | No sun    |
+-------+-----------+

.. code-block:: sh
   :caption: A script

   water --all

| First line
| Second line

1. Lift the pot.

   Feel its weight.

.. |can| replace:: the watering can

.. glossary::

   Pot
   Planter
      What holds	the soil.

.. epigraph::

   Grow slowly.

   -- A gardener

.. image:: can.png
   :alt: A can that
      is full

.. rubric:: Last words

.. meta::
   :description: How to keep
      plants alive
   :keywords: water, soil

.. list-table::

   * - Type this::

          water --now

          water --later

+--------------------+--------------+
|.. code-block:: sh  | ``dry`` pots |
|                    |              |
|   drain --all      |              |
+--------------------+--------------+

Then call\\ ``rest()`` \\

-q  Stay quiet.
"""
MYST = """\
---
orphan: true
---
# Watering `plants`

Fill the can,\x20\x20
  then wait ![a clock](clock.png)

```{note} Roots
rot in a pool.
```

:::{admonition} A tip
:class: tip

Water at dawn.
:::

```{toctree}
:caption: More
Other care <other>
```

| Fern \\| moss | Water |
|---|---|
| small<br>pots | |

<p>Raw HTML is no message.</p>

> Less is
> more.

- Lift the pot.
  Feel it.[^a]

Stand the pot in a bowl.\\
Take it out after an hour.

```{toctree}
:caption: 'Pests'
```

```{option} --mist
Wets the leaves.
```

```{hlist}
* Ivy
```

```{deprecated} 2.0 Use the hose.
It reaches further.
```

Mulch
: A cover for the soil.

- [ ] Buy seeds.

:Light: Half shade

{.note}
Turn the pot.

```{csv-table} Doses
"a cup","each week"
```

```{glossary}
Loam
  A soil that
  keeps water.
```

```{code-block} sh
:caption: "The timer"
water
```

(label)=
% a comment

[^a]: With both hands.

```sh
water --all
```

```{eval-rst}
Some *rST* too.
```
"""


@pytest.mark.parametrize(("name", "text"), [("index.rst", RST), ("index.md", MYST)], ids=["rst", "myst"])
def test_the_messages_are_those_that_sphinx_extracts(folder, needs, name, text):
    syntax = ["colon_fence", "deflist", "tasklist", "fieldlist", "attrs_block"]
    settings = f'extensions = ["myst_parser"]\nmyst_enable_extensions = {syntax}\n'
    folder.write({name: text, "other.rst": "Other\n=====\n", "conf.py": settings})
    subprocess.run([needs("sphinx-build"), "-Q", "-b", "gettext", ".", "out"], check=True)
    found = page_messages(Source(name, text), "en")
    assert {block.text for block in found} == {entry.msgid for entry in polib.pofile("out/index.pot")}


@pytest.mark.parametrize(("name", "text"), [("index.rst", RST), ("index.md", MYST)], ids=["rst", "myst"])
def test_each_message_stands_on_the_line_of_its_first_word(name, text):
    source = Source(name, text)
    for block in page_messages(source, "en"):
        assert block.text.split()[0] in source.line_text(block.line), block.text
