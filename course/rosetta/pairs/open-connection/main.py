"""`write` only queues, and `drain` is the wait. The writer closes the whole connection."""

import asyncio
import socket


def shout(listener: socket.socket) -> None:
    peer, _ = listener.accept()
    with peer, peer.makefile("rb") as incoming:
        peer.sendall(incoming.read().upper())


async def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        peer = asyncio.create_task(asyncio.to_thread(shout, listener))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(b"one\ntwo\n")
        await writer.drain()
        writer.write_eof()
        async for line in reader:
            print(line.decode().removesuffix("\n"))
        writer.close()
        await writer.wait_closed()
        await peer


asyncio.run(main())
