"""examples/embed.c, which links libkiln."""

import subprocess
import unittest

from fastcgi import PATIENCE_SECONDS
from harness import program


class Example(unittest.TestCase):
    def test_each_thread_gets_its_response(self) -> None:
        output = subprocess.check_output([program("embed")], text=True, timeout=PATIENCE_SECONDS)
        response = "200\nX-Name: {}\nContent-type: text/html; charset=UTF-8\nHello, {}\n"
        self.assertEqual(output, response.format("ada", "Ada") + response.format("grace", "Grace"))
