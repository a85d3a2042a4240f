"""The workbench, `ecgc serve`: the static pages' HTML, for a grammar that is being edited."""

from collections.abc import Sequence
from logging import getLogger

from waitress.server import TcpWSGIServer

from ecgc.analysis import Limits
from ecgc.render.html.templates import Setting
from ecgc.server.app import create_app
from ecgc.server.project import LiveProject

__all__ = ["Server"]

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 1 << 20


class Server:
    """Listens on this machine's loopback address from the moment that it is made."""

    def __init__(
        self, grammar: str, suites: Sequence[str], port: int, editor: str, limits: Limits
    ) -> None:
        """Raises `InputError` if there is no such grammar. One with errors is served."""
        project = LiveProject(grammar, suites, Setting(linked=True, editor=editor), limits)
        getLogger("waitress.queue").disabled = True  # requests are meant to wait for their turn
        # One thread, since a grammar is for one thread at a time.
        self._server = TcpWSGIServer(
            create_app(project),
            host=LOOPBACK,
            port=port,
            threads=1,
            max_request_body_size=LARGEST_REQUEST,
        )
        self.address = f"http://{LOOPBACK}:{self._server.getsockname()[1]}/"

    def run(self) -> None:
        """Answer requests until the process is interrupted."""
        self._server.run()
