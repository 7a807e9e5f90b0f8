"""Step 5 on asyncio: a writer joins the reader, and `open_connection` returns both.

Run it with `python3 twin.py URL`.
"""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import BinaryIO, cast
from urllib.parse import urlsplit

PAUSE_ABOVE = 128 * 1024
MAX_TO_END = 1024 * 1024 * 1024
MAX_LINE = 1024 * 1024
HIGH_WATERMARK = 64 * 1024


def request_head(
    method: str, host: str, port: int, path: str, body: bytes | None
) -> bytes:
    # A line break would let the caller's text add headers of its own.
    if not (re.fullmatch("[!-~]+", host) and re.fullmatch("/[!-~]*", path)):
        raise ValueError("host and path must be visible ASCII, and path start with /")
    host = f"[{host}]" if ":" in host else host
    host = host if port == 80 else f"{host}:{port}"
    head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\n"
    if body is not None:
        head += f"Content-Length: {len(body)}\r\n"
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

    async def read_line(self) -> bytes:
        searched = 0
        while (at := self.buffer.find(b"\n", searched, MAX_LINE)) < 0:
            searched = len(self.buffer)
            if searched > MAX_LINE:
                raise ValueError(f"read_line passed its limit of {MAX_LINE} bytes")
            if self.eof:
                return self.take(searched)
            await self.more_data()
        return self.take(at + 1)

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
        self.drained = asyncio.Event()
        self.drained.set()
        self.closed = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.reader.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self.reader.feed(data)

    def eof_received(self) -> bool:
        self.reader.feed_eof()
        # The peer is done talking but may still be listening.
        return True

    def pause_writing(self) -> None:
        self.drained.clear()

    def resume_writing(self) -> None:
        self.drained.set()

    def connection_lost(self, error: Exception | None) -> None:
        # A reset is not an EOF.
        if error:
            self.reader.feed_error(error)
        else:
            self.reader.feed_eof()
        self.drained.set()
        self.closed.set()


class Writer:
    def __init__(self, transport: asyncio.Transport, protocol: ClientProtocol) -> None:
        self.transport = transport
        self.protocol = protocol

    def write(self, data: bytes) -> None:
        self.transport.write(data)

    async def drain(self) -> None:
        """Waits if more than 64 KiB is queued. It does not mean that all is sent."""
        await self.protocol.drained.wait()
        if self.transport.is_closing():
            await self.protocol.closed.wait()
            raise self.protocol.reader.error or ConnectionAbortedError()

    def write_eof(self) -> None:
        self.transport.write_eof()

    async def close(self) -> None:
        """Sends what is queued, then EOF, and discards all up to the peer's EOF."""
        self.write_eof()
        # Closing with bytes unread would send a reset, and lose what is not delivered.
        while await self.protocol.reader.read(PAUSE_ABOVE):
            pass
        self.transport.close()
        await self.protocol.closed.wait()
        if self.protocol.reader.error:
            raise self.protocol.reader.error


async def open_connection(host: str, port: int) -> tuple[Reader, Writer]:
    transport, protocol = await asyncio.get_running_loop().create_connection(
        lambda: ClientProtocol(Reader()), host, port
    )
    return protocol.reader, Writer(transport, protocol)


class ClientSession:
    def __init__(self, host: str, port: int, connect_timeout: float = 30) -> None:
        self.host = host
        self.port = port
        self.connect_timeout = connect_timeout

    def get(self, path: str) -> AbstractAsyncContextManager[Reader]:
        """Use it in `async with`, which does what dropping the reader does in Rust."""
        return self.request("GET", path, None)

    def post(self, path: str, body: bytes) -> AbstractAsyncContextManager[Reader]:
        return self.request("POST", path, body)

    def put(self, path: str, body: bytes) -> AbstractAsyncContextManager[Reader]:
        return self.request("PUT", path, body)

    @asynccontextmanager
    async def request(
        self, method: str, path: str, body: bytes | None
    ) -> AsyncIterator[Reader]:
        head = request_head(method, self.host, self.port, path, body)
        async with asyncio.timeout(self.connect_timeout):
            reader, writer = await open_connection(self.host, self.port)
        writer.write(head)
        # A server may answer before it has the body, so send while the caller reads.
        sending = asyncio.create_task(send(writer, body)) if body else None
        try:
            yield reader
        finally:
            if sending:
                sending.cancel()
            writer.transport.abort()


async def send(writer: Writer, body: bytes) -> None:
    # If sending fails, the reader reports it.
    with suppress(OSError):
        # One `write` would copy the whole body into the queue.
        for start in range(0, len(body), HIGH_WATERMARK):
            writer.write(body[start : start + HIGH_WATERMARK])
            await writer.drain()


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
