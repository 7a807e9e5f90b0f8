"""Step 2 on asyncio: a session sends the request, so the protocol knows no HTTP.

Run it with `python3 twin.py URL`.
"""

import asyncio
import re
import sys
from contextlib import closing
from typing import BinaryIO
from urllib.parse import urlsplit


def request_head(method: str, host: str, port: int, path: str) -> bytes:
    # A line break would let the caller's text add headers of its own.
    if not (re.fullmatch("[!-~]+", host) and re.fullmatch("/[!-~]*", path)):
        raise ValueError("host and path must be visible ASCII, and path start with /")
    host = f"[{host}]" if ":" in host else host
    host = host if port == 80 else f"{host}:{port}"
    head = f"{method} {path} HTTP/1.1\r\nHost: {host}\r\n"
    return f"{head}Connection: close\r\n\r\n".encode()


class ClientProtocol(asyncio.Protocol):
    def __init__(self, out: BinaryIO, stop: asyncio.Future[None]) -> None:
        self.out = out
        self.stop = stop

    def data_received(self, data: bytes) -> None:
        # Bytes, not text: decoding would break a character that straddles two chunks.
        self.out.write(data)
        self.out.flush()

    def connection_lost(self, error: Exception | None) -> None:
        # A future remembers. A `loop.stop()` during the first run would be forgotten.
        if error:
            self.stop.set_exception(error)
        else:
            self.stop.set_result(None)


class ClientSession:
    def __init__(self, host: str, port: int) -> None:
        self.host = host
        self.port = port

    async def get(self, path: str, out: BinaryIO, stop: asyncio.Future[None]) -> None:
        """Returns once the request is queued."""
        head = request_head("GET", self.host, self.port, path)
        protocol = ClientProtocol(out, stop)
        transport, _ = await asyncio.get_running_loop().create_connection(
            lambda: protocol, self.host, self.port
        )
        transport.write(head)


def fetch(host: str, port: int, path: str, out: BinaryIO) -> None:
    with closing(asyncio.new_event_loop()) as loop:
        stop = loop.create_future()
        session = ClientSession(host, port)
        # The first run ends as soon as we are connected.
        loop.run_until_complete(session.get(path, out, stop))
        # Callbacks need a running loop. The second run lasts until `connection_lost`.
        loop.run_until_complete(stop)


def main() -> None:
    try:
        url = urlsplit(sys.argv[1] if len(sys.argv) == 2 else "")
        if url.scheme != "http" or not url.hostname:
            sys.exit("usage: twin.py http://HOST[:PORT][/PATH]")
        path = (url.path or "/") + (f"?{url.query}" if url.query else "")
        fetch(url.hostname, url.port or 80, path, sys.stdout.buffer)
    except (OSError, ValueError) as error:
        sys.exit(f"twin.py: {str(error) or 'timed out'}")


if __name__ == "__main__":
    main()
