"""Chinese API pages, and the Python source that they describe."""
