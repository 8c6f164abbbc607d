"""The `reviewer` command. Each subcommand is a thin shell, and imports what it needs only when it runs."""

import gc
import io
import sys
from collections.abc import Sequence


def main() -> None:
    gc.set_threshold(500_000)  # blocks form no cycles, so frequent collections find nothing
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console need not be UTF-8
    try:
        run()
    finally:
        gc.freeze()  # or Python would walk every object once more as it exits


def run(arguments: Sequence[str] | None = None) -> None:
    """Run a command, by default the one on the command line. It may end with `SystemExit`."""
    import click

    from reviewer.cli.app import app
    from reviewer.cli.output import complain
    from reviewer.model import Failure, InputError

    try:
        app(arguments, prog_name="reviewer", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:  # click's own status for Ctrl-C is 1, which here means findings
        sys.exit(130)
    except InputError as error:
        complain([error.failure])
        sys.exit(2)
    except OSError as error:  # even asking whether a file exists can fail, as for a name that is too long
        path = error.filename if isinstance(error.filename, str) else None
        complain([Failure(path, None, error.strerror or str(error))])
        sys.exit(2)
