"""Uses a running site over HTTP, as a browser would."""

from ssl import SSLContext

import httpx


class Visitor(httpx.Client):
    def __init__(self, url: str, verify: SSLContext | bool = False) -> None:
        super().__init__(
            base_url=url, verify=verify, trust_env=False, timeout=60, headers={"Origin": url}
        )

    def submit(self, path: str, **fields: str | int) -> httpx.Response:
        if "csrftoken" not in self.cookies:
            self.get("/accounts/login/")
        return self.post(path, data=fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]})

    def sign_in(self, name: str, password: str) -> None:
        reply = self.submit("/accounts/login/", login=name, password=password)
        assert reply.headers.get("Location") == "/", reply.text
