"""`yield` in an `async def` makes a generator that can await, and `async for` pulls from it."""

import asyncio
from collections.abc import AsyncIterator


async def pages(last: int) -> AsyncIterator[str]:
    for number in range(1, last + 1):
        print(f"fetching {number}")
        await asyncio.sleep(0)
        yield f"page {number}"


async def main() -> None:
    book = pages(2)
    print("nothing is fetched yet")
    async for page in book:
        print(f"got {page}")


asyncio.run(main())
