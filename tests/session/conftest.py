from contextlib import ExitStack

import pytest

from reviewer.engine.plan import Options, make_plan
from reviewer.session.session import Session


@pytest.fixture
def start(folder):
    """Opens a session on the folder, checked to the end."""
    with ExitStack() as stack:

        def open_session(**options):
            options = {"hints": True, **options}
            session = stack.enter_context(Session(make_plan([], Options(**options))))
            session.live.finish()
            return session

        yield open_session
