"""An `Event` stays set, so a waiter that comes late does not wait at all."""

import asyncio


async def wait(name: str, event: asyncio.Event) -> None:
    await event.wait()
    print(f"the {name} waiter goes on")


async def main() -> None:
    event = asyncio.Event()
    early = asyncio.create_task(wait("early", event))
    await asyncio.sleep(0)
    event.set()
    await early
    await wait("late", event)


asyncio.run(main())
