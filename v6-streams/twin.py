"""Step 6 on asyncio: the same session on the library's own streams.

Run it with `python3 twin.py URL`.
"""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import BinaryIO
from urllib.parse import urlsplit

Reader = asyncio.StreamReader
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
            reader, writer = await asyncio.open_connection(self.host, self.port)
        writer.write(head)
        # A server may answer before it has the body, so send while the caller reads.
        sending = asyncio.create_task(send(writer, body)) if body else None
        try:
            yield reader
        finally:
            if sending:
                sending.cancel()
            writer.transport.abort()


async def send(writer: asyncio.StreamWriter, body: bytes) -> None:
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
