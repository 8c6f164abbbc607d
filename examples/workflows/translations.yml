# Copy to .github/workflows/, and put the owner and a commit of your copy of reviewer in place of OWNER and main.
name: Translations
on: pull_request
permissions:
  contents: read
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.head.sha }} # on the merge commit, annotations would get wrong lines
          fetch-depth: 0 # --since and history/outdated read the history
      - uses: OWNER/reviewer@main
        with:
          paths: docs
          since: origin/${{ github.base_ref }}
