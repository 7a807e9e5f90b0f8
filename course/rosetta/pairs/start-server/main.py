"""`start_server` has the accept loop inside it, and makes a task for each client."""

import asyncio


async def greet(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    writer.write(b"Hello, " + await reader.readline())
    await writer.drain()
    writer.close()
    await writer.wait_closed()


async def main() -> None:
    async with await asyncio.start_server(greet, "127.0.0.1", 0) as server:
        address = server.sockets[0].getsockname()
        for name in ["one", "two"]:
            reader, writer = await asyncio.open_connection(*address)
            writer.write(f"{name}\n".encode())
            print((await reader.read()).decode(), end="")
            writer.close()
            await writer.wait_closed()


asyncio.run(main())
