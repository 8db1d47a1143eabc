"""Listens, serves until told to stop, and stops cleanly."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing

import uvicorn

from thetagraph.errors import UsageError
from thetagraph.service.app import create_app
from thetagraph.service.guard import is_loopback
from thetagraph.service.reading import Service
from thetagraph.service.settings import Settings

_GRACE_SECONDS = 5  # for work under way; Docker waits ten before it kills


def serve(settings: Settings, announce: Callable[[str], None]) -> None:
    """Returns after SIGINT or SIGTERM. `announce` gets the URL once connections are accepted."""
    config = uvicorn.Config(
        app="",
        # httptools drops the body of a request that offers HTTP/2, as Java's client always does.
        http="h11",
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,  # URLs hold queries and the recommender's key
        proxy_headers=False,
        server_header=False,
        headers=[("X-Content-Type-Options", "nosniff")],
        timeout_graceful_shutdown=_GRACE_SECONDS + 2,
    )
    os.environ["PYTHONSAFEPATH"] = "1"  # workers must not import from the current folder
    sys.setswitchinterval(0.001)  # a thread that builds a long page keeps the loop waiting less
    with (
        _listen(settings) as listener,
        asyncio.Runner(loop_factory=config.get_loop_factory()) as run,
    ):
        run.run(_serve(settings, config, listener, announce))


async def _serve(
    settings: Settings,
    config: uvicorn.Config,
    listener: socket.socket,
    announce: Callable[[str], None],
) -> None:
    with closing(Service(settings)) as service:
        config.app = create_app(service)
        server = _Server(config, service)
        # Uvicorn raises the signal again when it has stopped; then it must not end the process.
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, server.handle_exit)
        host, port = listener.getsockname()[:2]
        announce(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        await server.serve([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, service: Service) -> None:
        super().__init__(config)
        self._service = service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._service.stop_workers)
        await super().shutdown(sockets)


def _listen(settings: Settings) -> socket.socket:
    if not (is_loopback(settings.host) or settings.token or settings.public):
        raise UsageError(
            f"on {settings.host or 'every address'}, others could read your corpora: set "
            "THETAGRAPH_TOKEN, or pass --public to let anyone in"
        )
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise UsageError(
            f"cannot listen on {settings.host} port {settings.port}: {cause}"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
