"""Asks the user's language model. Nothing here runs without `--model`."""
