"""Step 3 on asyncio: `get` awaits a waiter, so the loop runs only once.

Run it with `python3 twin.py URL`.
"""

import asyncio
import re
import sys
from typing import BinaryIO
from urllib.parse import urlsplit

# asyncio's future is a slot for a result: the waiter and its signal in one.
Waiter = asyncio.Future[None]


def request_head(method: str, host: str, port: int, path: str) -> bytes:
    # A line break would let the caller's text add headers of its own.
    if not (re.fullmatch("[!-~]+", host) and re.fullmatch("/[!-~]*", path)):
        raise ValueError("host and path must be visible ASCII, and path start with /")
    host = f"[{host}]" if ":" in host else host
    host = host if port == 80 else f"{host}:{port}"
    head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\n"
    return f"{head}Connection: close\r\n\r\n".encode()


class ClientProtocol(asyncio.Protocol):
    def __init__(self, out: BinaryIO, done: Waiter) -> None:
        self.out = out
        self.done = done

    def data_received(self, data: bytes) -> None:
        # Bytes, not text: decoding would break a character that straddles two chunks.
        self.out.write(data)
        self.out.flush()

    def connection_lost(self, error: Exception | None) -> None:
        # Wake here, not in `eof_received`: a reset brings no EOF.
        if self.done.cancelled():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)


class ClientSession:
    def __init__(self, host: str, port: int, connect_timeout: float = 30) -> None:
        self.host = host
        self.port = port
        self.connect_timeout = connect_timeout

    async def get(self, path: str, out: BinaryIO) -> None:
        """Returns once the whole response has gone to `out`."""
        head = request_head("GET", self.host, self.port, path)
        waiter: Waiter = asyncio.get_running_loop().create_future()
        protocol = ClientProtocol(out, waiter)
        # This is `wait_for`, written as a block.
        async with asyncio.timeout(self.connect_timeout):
            transport, _ = await asyncio.get_running_loop().create_connection(
                lambda: protocol, self.host, self.port
            )
        try:
            transport.write(head)
            await waiter
        finally:
            # If the caller cancels us, the connection must not live on.
            transport.close()


async def fetch(host: str, port: int, path: str, out: BinaryIO) -> None:
    await ClientSession(host, port).get(path, out)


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
