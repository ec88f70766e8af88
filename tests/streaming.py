"""The site's ASGI application on a thread of the test process, with its event stream."""

import socket
from contextlib import contextmanager
from threading import Thread

import uvicorn

from tests.processes.site import wait_for
from wordsite.live.server import Server


@contextmanager
def streaming_server(port=0):
    """The URL of a server on the tests' database. Leaving the block cuts every connection."""
    config = uvicorn.Config("wordsite.asgi:application", lifespan="off", ws="none", log_config=None)
    server = Server(config)
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        wait_for(lambda: server.started, "uvicorn")
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(30)
            assert not thread.is_alive(), "An open stream kept the server from stopping"
