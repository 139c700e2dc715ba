"""A kiln-server on loopback in a scratch folder, and the ways to talk to it."""

import http.client
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any

from fastcgi import PATIENCE_SECONDS, Client, Response, request

ROOT = Path(__file__).resolve().parents[2]
SERVER = Path(os.environ.get("KILN_SERVER", ROOT / "build" / "kiln-server")).absolute()


def program(name: str) -> Path:
    """Another program of the server's build, or its wrapper if the server has one."""
    return SERVER.with_name(SERVER.name.replace("kiln-server", name))


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.01)


def free_ports(count: int) -> list[int]:
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [int(probe.getsockname()[1]) for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def is_listening(address: int | Path) -> bool:
    try:
        with Client(address):
            return True
    except OSError:
        return False


@dataclass
class Page:
    status: int
    headers: Message
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    def json(self) -> Any:
        return json.loads(self.body)


def connect_http(port: int) -> http.client.HTTPConnection:
    return http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)


def ask(connection: http.client.HTTPConnection, path: str, body: bytes | None = None, method: str = "",
        **headers: str) -> Page:
    """An underscore in a header's name stands for a hyphen."""
    connection.request(method or ("GET" if body is None else "POST"), path, body,
                       {name.replace("_", "-"): value for name, value in headers.items()})
    response = connection.getresponse()
    return Page(response.status, response.headers, response.read())


def get(port: int, path: str, body: bytes | None = None, method: str = "", **headers: str) -> Page:
    with closing(connect_http(port)) as connection:
        return ask(connection, path, body, method, **headers)


class Daemon:
    """A process group of our own, which listens somewhere."""

    def __init__(self, command: list[str], address: int | Path, folder: Path, log: Path) -> None:
        self.log = log
        with log.open("ab") as stream:
            self.process = subprocess.Popen(command, cwd=folder, stderr=stream, start_new_session=True)
        wait_until(lambda: self.process.poll() is not None or is_listening(address), command[0])
        if self.process.poll() is not None:
            raise RuntimeError(f"{command[0]} did not start: {log.read_text()}")

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)

    def close(self) -> None:
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Server(Daemon):
    """It speaks FastCGI at `address`, serves its folder's `public` at `http_port`, and has a status port."""

    def __init__(self, *options: str, on_path: bool = False, files: dict[str, str] | None = None) -> None:
        self.scratch = tempfile.TemporaryDirectory(prefix="kiln-server-")
        self.folder = Path(self.scratch.name).resolve()
        self.public = self.folder / "public"
        self.public.mkdir()
        for name, text in (files or {}).items():
            self.write(name, text)
        port, self.http_port, self.status_port = free_ports(3)
        self.address: int | Path = self.folder / "socket" if on_path else port
        command = [str(SERVER), "--fastcgi", str(self.address), "--listen", str(self.http_port), "public",
                   "--status", str(self.status_port), "-d", f"sys_temp_dir={self.folder}", *options]
        super().__init__(command, self.status_port, self.folder, self.folder / "server.log")

    def connect(self) -> Client:
        return Client(self.address)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_text(text)
        return path

    def script(self, code: str, name: str | None = None) -> Path:
        return self.write(name or f"script{len(list(self.folder.glob('*.php')))}.php", f"<?php {code}")

    def fetch(self, script: Path, body: bytes = b"", **parameters: str) -> Response:
        with self.connect() as client:
            return client.send(request(script, body, False, **parameters)).response()

    def run(self, code: str, body: bytes = b"", **parameters: str) -> Response:
        return self.fetch(self.script(code), body, **parameters)

    def get(self, path: str, body: bytes | None = None, method: str = "", **headers: str) -> Page:
        return get(self.http_port, path, body, method, **headers)

    def status(self) -> Any:
        return get(self.status_port, "/status").json()

    def await_file(self, name: str) -> None:
        wait_until((self.folder / name).exists, name)

    def close(self) -> None:
        super().close()
        self.scratch.cleanup()


class ServerTest(unittest.TestCase):
    """Each test has a server of its own, which must exit cleanly afterwards, and not have died meanwhile."""

    options = ["--workers", "1"]
    expects_deaths = False

    def start(self, *options: str, on_path: bool = False, files: dict[str, str] | None = None) -> Server:
        server = Server(*options, on_path=on_path, files=files)
        self.addCleanup(server.close)
        self.addCleanup(self.check_end, server)
        return server

    def check_end(self, server: Server) -> None:
        status = server.stop()
        log = server.log.read_text(errors="replace")
        self.assertEqual(status, 0, log)
        if not self.expects_deaths:
            self.assertNotIn("kiln-server: process", log)

    def setUp(self) -> None:
        self.server = self.start(*self.options)
