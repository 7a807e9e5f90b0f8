"""When a child fails, a nursery cancels the rest, and waits for them, by itself.

anyio's task groups and `asyncio.TaskGroup` follow the same rule.
"""

import trio


async def fail() -> None:
    raise ValueError("no luck")


async def sibling() -> None:
    try:
        await trio.sleep_forever()
    finally:
        print("the sibling cleaned up")


async def main() -> None:
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(sibling)
            nursery.start_soon(fail)
    except* ValueError as group:
        print(f"failed: {group.exceptions[0]}")


trio.run(main)
