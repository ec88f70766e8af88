import httpx
import pytest
from django.urls import reverse

from tests.streaming import streaming_server
from tests.wordsite.test_topics import given

pytestmark = pytest.mark.urls("tests.wordsite.following")


def test_signing_out_ends_a_stream_that_carries_drawings(transactional_db, client_for, alice):
    browser = client_for(alice)
    query = given(browser.get("/hall/?drawn"), "url").partition("?")[2]
    with (
        streaming_server() as url,
        httpx.stream("GET", f"{url}/live/stream?{query}", trust_env=False, timeout=30) as reply,
    ):
        lines = filter(None, reply.iter_lines())
        assert next(lines) == "data: 0 0"
        browser.post(reverse("account_logout"))
        assert next(lines) == "event: lapsed"
