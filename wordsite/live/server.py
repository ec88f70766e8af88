import socket

import uvicorn


class Server(uvicorn.Server):
    """Ends the event streams when it stops. They would never finish by themselves."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Not at the top: a server is made before the application sets Django up.
        from wordsite.live.stream import end_streams

        end_streams()
        await super().shutdown(sockets)
