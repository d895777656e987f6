"""The command line. It imports a heavy library only when a command needs it."""

import errno
import os
import sys
from typing import Annotated

import typer

from ttt_gen.cli import building, calibrating, publishing, reprinting, settings, tracing
from ttt_gen.system import about, interrupts
from ttt_models.errors import PartError, UserError, shown

app = typer.Typer(
    help="Measured 3D-print files for board games. Start with: ttt-models build",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in (
    building.build,
    building.serve,
    tracing.trace,
    reprinting.reprint,
    building.coupon,
    building.snap_test,
    calibrating.calibrate,
    building.check,
    settings.config,
    settings.init,
    settings.printers,
    publishing.release,
    publishing.site,
):
    app.command()(command)


def _version(asked: bool) -> None:
    if asked:
        print(f"ttt-models {about.version()}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def run(arguments: list[str] | None = None) -> int:
    """Run one command, and give its exit status. No error becomes a traceback."""
    try:
        app(arguments, prog_name="ttt-models", windows_expand_args=False)  # or $$ and %OS% would not stay text
    except SystemExit as done:
        return int(done.code or 0)
    except KeyboardInterrupt:
        return interrupts.STATUS
    except PartError as error:
        print(str(error.__cause__ or "").strip('\n"'), file=sys.stderr)  # the traceback from CadQuery's process
        message = f"{error}\nIf you have not changed that code, please report this, with your config."
    except UserError as error:
        message = str(error)
    except OSError as error:
        name = error.filename or "A file, or the output,"
        full = error.errno in (errno.ENOSPC, errno.EFBIG)
        fix = "Free some space, in the temporary folder too" if full else "Check the path and permissions"
        message = f"{name} cannot be used: {error.strerror or error}. {fix}."
    except Exception as error:
        if os.environ.get("TTT_MODELS_DEBUG"):
            raise
        message = (
            f"{type(error).__name__}: {shown(error, 300)}. That is a bug in ttt-models. "
            "Please report it, with what the same command prints when TTT_MODELS_DEBUG=1 is set."
        )
    else:
        return 0
    interrupts.check()  # a library may have turned an interrupt into this error
    print(f"error: {message}", file=sys.stderr)
    return 2
