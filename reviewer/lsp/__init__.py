"""`reviewer lsp`: a language server. It is a thin client of `session.project.Project`."""
