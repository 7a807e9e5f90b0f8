"""An aiohttp request gives up after five minutes, unless you set another limit."""

import asyncio
import sys

import aiohttp


async def main(url: str) -> None:
    async with aiohttp.ClientSession(url) as session:
        async with session.get("/") as response:
            print(f"{response.status} {await response.text()}")

        try:
            await session.get("/silent", timeout=aiohttp.ClientTimeout(total=0.1))
        except TimeoutError:
            print("the silent server timed out")


if len(sys.argv) != 2:
    sys.exit("Start `cargo run -p test-server`, then pass the URL that it prints.")
asyncio.run(main(sys.argv[1]))
