"""The local web server. No request names a path of the user's: models are served from memory."""

import os
import socket

from nicegui import app, ui
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ttt_gen.cad.modeller import Modeller
from ttt_gen.serve.page import QUERY, Page
from ttt_gen.serve.stand_ins import GALLERY
from ttt_gen.serve.viewer import models
from ttt_gen.system import memory
from ttt_models.errors import UserError
from ttt_models.reading.resolve import Resolved

HOST = "127.0.0.1"


def _free(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as probe:
            return probe.getsockname()[1]
    except OSError as error:
        raise UserError(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Choose another with --port."
        ) from error


def always_answering(app: ASGIApp) -> ASGIApp:
    """A tab that closes in mid-request gets no answer, and NiceGUI would print a traceback for that."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        answered = False

        async def watched(message: Message) -> None:
            nonlocal answered
            await send(message)
            answered = True

        await app(scope, receive, watched)
        if scope["type"] == "http" and not answered:
            await Response(status_code=204)(scope, receive, send)

    return answer


def run(start: Resolved, port: int, *, browser: bool) -> None:
    port = _free(port)
    memory.share_one_pool()
    os.environ.pop("PYTEST_CURRENT_TEST", None)  # inherited from a test runner, it makes NiceGUI ignore the port
    with Modeller(resident=True) as modeller:
        modeller.model(start.design())

        @ui.page("/", title="ttt-models", response_timeout=60)
        async def index(request: Request) -> None:
            Page(start, request.query_params.get(QUERY, ""), modeller)

        @app.get("/model/{token}.glb")
        def model(token: str) -> Response:
            found = models.get(token)
            return Response(found, 200 if found else 404, media_type="model/gltf-binary")

        app.add_static_files("/gallery", GALLERY)
        # So that another site cannot reach the page by pointing a name of its own at this machine.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
        app.add_middleware(always_answering)
        app.on_startup(memory.keep_what_is_loaded)
        app.on_startup(lambda: print(f"The customiser is at http://{HOST}:{port}/ (Ctrl-C stops it)", flush=True))
        ui.run(
            host=HOST,
            port=port,
            show=browser,
            reload=False,
            show_welcome_message=False,
            reconnect_timeout=30,
            gzip_middleware_factory=None,  # useless on one machine, and it drops the answer to a closed tab
        )
