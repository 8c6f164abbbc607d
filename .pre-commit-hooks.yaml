# --no-pair: two unrelated pages in one commit must not be taken for a pair.
# files: a .json, .yml or script that is no string file is passed over in silence.
# require_serial: reviewer spreads the work itself, and two runs must not fix the same pair at once.
- id: reviewer
  name: reviewer
  description: Report drift between Chinese and English documentation.
  entry: reviewer check --no-pair
  language: python
  files: (?i)\.(rst|md|markdown|mdx|po|json|arb|ya?ml|properties|m?js|ts)$
  require_serial: true
- id: reviewer-glossary
  name: reviewer (glossary)
  description: Hold documentation to the project's glossary.
  entry: reviewer glossary check --no-pair
  language: python
  files: (?i)\.(rst|md|markdown|mdx|po|json|arb|ya?ml|properties|m?js|ts)$
  require_serial: true
