import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.responses import Response

from ttt_gen.serve.server import always_answering


async def gives_up(scope, receive, send):
    """As a file's response does when its tab has closed."""


@pytest.mark.parametrize(("app", "status"), [(gives_up, 204), (Response(status_code=404), 404)])
def test_every_request_gets_exactly_one_answer(app, status):
    sent = []

    async def send(message):
        sent.append(message)

    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        thread.submit(asyncio.run, always_answering(app)({"type": "http"}, None, send)).result()
    assert [message["status"] for message in sent if "status" in message] == [status]
