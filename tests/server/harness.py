import unittest

from fastcgi import Server


class ServerTest(unittest.TestCase):
    """Each test has a server of its own, which must exit cleanly afterwards."""

    options = ["--workers", "1"]

    def start(self, *options: str, on_path: bool = False) -> Server:
        server = Server(*options, on_path=on_path)
        self.addCleanup(server.close)
        self.addCleanup(lambda: self.assertEqual(server.stop(), 0))
        return server

    def setUp(self) -> None:
        self.server = self.start(*self.options)
