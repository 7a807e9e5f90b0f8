"""`async with` holds a place for exactly as long as the block lasts."""

import asyncio

running = 0


async def job(places: asyncio.Semaphore) -> int:
    global running
    async with places:
        running += 1
        seen = running
        await asyncio.sleep(0)
        running -= 1
        return seen


async def main() -> None:
    places = asyncio.Semaphore(2)
    seen = await asyncio.gather(*(job(places) for _ in range(5)))
    print(f"at most {max(seen)} at once")


asyncio.run(main())
