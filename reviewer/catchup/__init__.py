"""From findings to an updated translation: tasks go out in a work order, and answers come back."""
