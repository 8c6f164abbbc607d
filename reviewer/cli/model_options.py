"""The options that name a language model. No settings file can give them."""

from functools import wraps
from typing import Any, cast

import click

from reviewer.cli.options import Command

_OPTIONS = (
    click.option("--model", metavar="NAME", help="Send the text to this language model."),
    click.option(
        "--model-url",
        metavar="URL",
        help="Its server; by default $OPENAI_BASE_URL. The key is taken from $OPENAI_API_KEY.",
    ),
    click.option(
        "--model-limit",
        type=click.IntRange(min=0),
        default=200_000,
        metavar="N",
        help="Send at most this many characters; 200000 by default. With 0, only say how much there is.",
    ),
    click.option(
        "--model-jobs",
        type=click.IntRange(1, 64),
        default=4,
        metavar="N",
        help="How many requests at once; 4 by default.",
    ),
    click.option(
        "--model-timeout",
        type=click.IntRange(1, 86_400),
        default=120,
        metavar="SECONDS",
        help="How long to wait for one reply; 120 by default.",
    ),
    click.option(
        "--model-field",
        "model_fields",
        multiple=True,
        metavar="NAME=VALUE",
        help="Add this field to each request, such as enable_thinking=false.",
    ),
    click.option("--model-refresh", is_flag=True, help="Ask again, even where an answer is in the cache."),
)


def model_options(command: Command) -> Command:
    """Add the options, and give the command all of them as `model`: a `Server`, or None."""

    @wraps(command)
    def with_server(model: str | None, model_url: str | None, **options: Any) -> Any:
        given = {
            name: options.pop(f"model_{name}") for name in ("limit", "jobs", "timeout", "refresh", "fields")
        }
        if model is None:
            if model_url:
                raise click.BadParameter("it needs --model NAME", param_hint="--model-url")
            return command(model=None, **options)
        from reviewer.llm.server import named_server

        return command(model=named_server(model, model_url, **given), **options)

    for option in reversed(_OPTIONS):
        option(with_server)
    return cast(Command, with_server)
