"""One stay on one server, from starting or dialling it until leaving."""

import secrets
import threading

from torchfall.client.client import Client
from torchfall.client.hosting import HostedServer
from torchfall.client.prediction import compile_kernel
from torchfall.folders import cache_folder
from torchfall.render.scene import Scene
from torchfall_launcher.hud.news import News


class Visit:
    def __init__(
        self, *, mode: str | None = None, hero: str | None = None, seed: int | None = None
    ) -> None:
        self._token = secrets.token_hex(16)
        self.server = HostedServer(token=self._token, mode=mode, hero=hero, seed=seed)
        self.client: Client | None = None
        self.scene: Scene | None = None
        self.news = News()
        self._compiling = threading.Thread(target=compile_kernel, daemon=True)
        self._compiling.start()

    @property
    def ended(self) -> str | None:
        """Why the visit is over, if it is."""
        return self.server.error or (self.client.ended if self.client else None)

    def poll(self) -> None:
        if self.client:
            self.client.poll()
        elif self.server.port and not self._compiling.is_alive():
            address = "127.0.0.1", self.server.port
            self.client = Client(address, "Player", cache_folder() / "assets", self._token)

    def close_scene(self) -> None:
        if self.scene:
            self.scene.close()
        self.scene = None

    def close(self) -> None:
        self.close_scene()
        if self.client:
            self.client.close()
        self.server.stop()
