"""The loop runs `call_soon` callbacks first in, first out, and timers by deadline."""

import asyncio


async def main() -> None:
    loop = asyncio.get_running_loop()
    loop.call_soon(print, "soon")
    later = loop.call_later(0.01, print, "later")
    loop.call_at(later.when() + 0.01, print, "at the deadline")
    print("all three are scheduled")

    await asyncio.sleep(0.03)


asyncio.run(main())
