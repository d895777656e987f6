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


def test_an_answer_that_was_begun_is_ended():
    sent = []

    async def stops_after_its_headers(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})

    async def send(message):
        sent.append(message["type"])

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, always_answering(stops_after_its_headers)({"type": "http"}, None, send)).result()
    assert sent == ["http.response.start", "http.response.body"]
