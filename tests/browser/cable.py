"""A connection to a loopback port that a test can cut."""

import socket
from contextlib import suppress
from threading import Thread


class Cable:
    """Relays to `port`. Unlike a browser's offline mode, cutting it also ends open streams."""

    def __init__(self, port):
        self._port, self._ends, self._whole = port, [], True
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._whole = False
        while self._ends:
            _hang_up(self._ends.pop())

    def mend(self):
        self._whole = True

    def close(self):
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _address = self._listener.accept()
                if not self._whole:
                    _hang_up(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._ends += [near, far]
                for ends in ((near, far), (far, near)):
                    Thread(target=_relay, args=ends, daemon=True).start()


def _relay(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


def _hang_up(end):
    with end, suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
