"""A task runs whether or not it is awaited, but the loop holds it only weakly.

Keep a reference, or the garbage collector may take a task that is waiting.
"""

import asyncio


async def cook(dish: str, hatch: asyncio.Queue[str]) -> None:
    print(f"cooking {dish}, though nobody awaits the cook")
    await hatch.put(dish)


async def serve(hatch: asyncio.Queue[str]) -> None:
    print(f"serving {await hatch.get()}")


async def main() -> None:
    hatch: asyncio.Queue[str] = asyncio.Queue(1)
    _cook = asyncio.create_task(cook("soup", hatch))
    server = asyncio.create_task(serve(hatch))
    print("awaiting only the server")
    await server


asyncio.run(main())
