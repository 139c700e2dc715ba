"""A small FastCGI client."""

import json
import socket
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 60
BEGIN, ABORT, END, PARAMS, STDIN, STDOUT, STDERR, _, GET_VALUES, GET_VALUES_RESULT, UNKNOWN = range(1, 12)
HEADER = struct.Struct(">BBHHBx")


def record(kind: int, content: bytes = b"", request_id: int = 1) -> bytes:
    padding = -len(content) % 8
    return HEADER.pack(1, kind, request_id, len(content), padding) + content + bytes(padding)


def begin(keep: bool = False, role: int = 1, request_id: int = 1) -> bytes:
    return record(BEGIN, struct.pack(">HB5x", role, keep), request_id)


def stream(kind: int, data: bytes) -> bytes:
    return b"".join(record(kind, data[i:i + 50000]) for i in range(0, len(data), 50000)) + record(kind)


def pairs(values: dict[str, str]) -> bytes:
    def length(text: bytes) -> bytes:
        return bytes([len(text)]) if len(text) < 128 else struct.pack(">I", len(text) | 1 << 31)

    encoded = [(name.encode(), value.encode()) for name, value in values.items()]
    return b"".join(length(name) + length(value) + name + value for name, value in encoded)


def request(script: Path, body: bytes = b"", keep: bool = False, **parameters: str) -> bytes:
    usual = {"SCRIPT_FILENAME": str(script), "SCRIPT_NAME": f"/{script.name}",
             "REQUEST_METHOD": "POST" if body else "GET", "CONTENT_LENGTH": str(len(body))}
    return begin(keep) + stream(PARAMS, pairs(usual | parameters)) + stream(STDIN, body)


@dataclass
class Response:
    headers: list[str]
    body: str
    log: str

    @property
    def status(self) -> int:
        return next((int(line.split()[1]) for line in self.headers if line.startswith("Status:")), 200)

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    def __init__(self, address: int | Path) -> None:
        self.socket = socket.socket(socket.AF_INET if isinstance(address, int) else socket.AF_UNIX)
        self.socket.settimeout(PATIENCE_SECONDS)
        try:
            self.socket.connect(("127.0.0.1", address) if isinstance(address, int) else str(address))
        except OSError:
            self.socket.close()
            raise
        self.reader = self.socket.makefile("rb")

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.reader.close()
        self.socket.close()

    def send(self, data: bytes) -> "Client":
        self.socket.sendall(data)
        return self

    def read_record(self) -> tuple[int, bytes]:
        header = self.reader.read(HEADER.size)
        if len(header) < HEADER.size:
            raise EOFError("the server closed the connection")
        _, kind, _, length, padding = HEADER.unpack(header)
        return kind, self.reader.read(length + padding)[:length]

    def response(self) -> Response:
        streams = {STDOUT: bytearray(), STDERR: bytearray()}
        while (received := self.read_record())[0] != END:
            streams[received[0]] += received[1]
        head, _, body = streams[STDOUT].decode(errors="replace").partition("\r\n\r\n")
        return Response(head.split("\r\n"), body, streams[STDERR].decode())

    def is_closed(self) -> bool:
        return self.reader.read(1) == b""
