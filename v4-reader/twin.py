"""Step 4 on asyncio: the protocol feeds a reader, and the caller reads from it.

Run it with `python3 twin.py URL`.
"""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import BinaryIO, cast
from urllib.parse import urlsplit

PAUSE_ABOVE = 128 * 1024
MAX_TO_END = 1024 * 1024 * 1024


def request_head(method: str, host: str, port: int, path: str) -> bytes:
    # A line break would let the caller's text add headers of its own.
    if not (re.fullmatch("[!-~]+", host) and re.fullmatch("/[!-~]*", path)):
        raise ValueError("host and path must be visible ASCII, and path start with /")
    host = f"[{host}]" if ":" in host else host
    host = host if port == 80 else f"{host}:{port}"
    head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\n"
    return f"{head}Connection: close\r\n\r\n".encode()


class Reader:
    transport: asyncio.Transport

    def __init__(self) -> None:
        self.buffer = bytearray()
        self.eof = False
        self.error: Exception | None = None
        self.waiter = asyncio.Event()

    def feed(self, data: bytes) -> None:
        self.buffer += data
        if len(self.buffer) > PAUSE_ABOVE:
            self.transport.pause_reading()
        self.waiter.set()

    def feed_eof(self) -> None:
        self.eof = True
        self.waiter.set()

    def feed_error(self, error: Exception) -> None:
        self.error = error
        self.waiter.set()

    async def read(self, size: int) -> bytes:
        """Up to `size` bytes, as soon as there are any. Empty at EOF."""
        while size > 0 and not (self.buffer or self.eof):
            await self.more_data()
        return self.take(size)

    async def read_to_end(self) -> bytes:
        while len(self.buffer) <= MAX_TO_END:
            if self.eof:
                return self.take(MAX_TO_END)
            await self.more_data()
        raise ValueError(f"read_to_end passed its limit of {MAX_TO_END} bytes")

    def take(self, size: int) -> bytes:
        # Slicing a view copies once. Slicing the bytearray would copy twice.
        taken = bytes(memoryview(self.buffer)[:size])
        del self.buffer[:size]
        return taken

    async def more_data(self) -> None:
        # A read meets the error only when it would have to wait.
        if self.error:
            raise self.error
        self.transport.resume_reading()
        self.waiter.clear()
        await self.waiter.wait()


class ClientProtocol(asyncio.Protocol):
    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.reader.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self.reader.feed(data)

    def eof_received(self) -> None:
        self.reader.feed_eof()

    def connection_lost(self, error: Exception | None) -> None:
        # A reset is not an EOF, and neither is an abort.
        if not self.reader.eof:
            self.reader.feed_error(error or ConnectionAbortedError())


class ClientSession:
    def __init__(self, host: str, port: int, connect_timeout: float = 30) -> None:
        self.host = host
        self.port = port
        self.connect_timeout = connect_timeout

    @asynccontextmanager
    async def get(self, path: str) -> AsyncIterator[Reader]:
        """Use it in `async with`, which does what dropping the reader does in Rust."""
        head = request_head("GET", self.host, self.port, path)
        protocol = ClientProtocol(Reader())
        async with asyncio.timeout(self.connect_timeout):
            transport, _ = await asyncio.get_running_loop().create_connection(
                lambda: protocol, self.host, self.port
            )
        try:
            transport.write(head)
            yield protocol.reader
        finally:
            transport.abort()


async def fetch(host: str, port: int, path: str, out: BinaryIO) -> None:
    async with ClientSession(host, port).get(path) as reader:
        while chunk := await reader.read(256 * 1024):
            out.write(chunk)
            out.flush()


def main() -> None:
    try:
        url = urlsplit(sys.argv[1] if len(sys.argv) == 2 else "")
        if url.scheme != "http" or not url.hostname:
            sys.exit("usage: twin.py http://HOST[:PORT][/PATH]")
        path = (url.path or "/") + (f"?{url.query}" if url.query else "")
        asyncio.run(fetch(url.hostname, url.port or 80, path, sys.stdout.buffer))
    except (OSError, ValueError) as error:
        sys.exit(f"twin.py: {str(error) or 'timed out'}")


if __name__ == "__main__":
    main()
