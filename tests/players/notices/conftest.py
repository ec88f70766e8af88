"""A real SMTP server and a stand-in push service, both on loopback."""

import json
import os
from base64 import urlsafe_b64encode
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import http_ece
import pytest
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from players.notices import devices
from tests.processes.site import free_port


class Mailbox:
    """Keeps each message, or refuses its recipient with `refusal`."""

    def __init__(self):
        self.raw, self.refusal = [], None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.raw.append(envelope.content)
        return "250 OK"

    @property
    def messages(self):
        return [message_from_bytes(raw, policy=policy.default) for raw in self.raw]


@pytest.fixture
def mailbox(settings):
    box = Mailbox()
    server = Controller(box, "127.0.0.1", free_port(), server_hostname="test", ready_timeout=30)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    settings.EMAIL_USE_TLS = settings.EMAIL_USE_SSL = False
    yield box
    server.stop()


class PushService(ThreadingHTTPServer):
    """Answers with `status`, or never if that is None, and decrypts as a browser would."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _PushHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.status, self.closing = 201, Event()
        self.requests, self.messages = [], []
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)

    def subscription(self, name="phone"):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        p256dh, auth = (urlsafe_b64encode(key).decode().rstrip("=") for key in (point, self.secret))
        return {"endpoint": f"{self.origin}/{name}", "p256dh": p256dh, "auth": auth}

    def subscribe(self, player, name="phone"):
        devices.add_device(player, *self.subscription(name).values())


class _PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        service.requests.append(self.headers)
        if service.status is None:
            service.closing.wait(30)
            return
        if service.status == 201:
            text = http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret)
            service.messages.append(json.loads(text))
        self.send_response(service.status)
        self.send_header("Location", f"{service.origin}/elsewhere")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def push_service(monkeypatch):
    with PushService() as service:
        Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(devices, "_PUSH_SERVICES", [service.origin])
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield service
        service.closing.set()
        service.shutdown()
