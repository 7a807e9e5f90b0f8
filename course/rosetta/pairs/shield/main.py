"""Cancellation travels down into an awaited task, unless `shield` stands between."""

import asyncio


async def save(gate: asyncio.Event) -> None:
    await gate.wait()
    print("saved all the same")


async def handler(saving: asyncio.Task[None]) -> None:
    await asyncio.shield(saving)
    print("the handler replies")


async def main() -> None:
    gate = asyncio.Event()
    saving = asyncio.create_task(save(gate))
    try:
        await asyncio.wait_for(handler(saving), timeout=0.01)
    except TimeoutError:
        print("the handler was cancelled")

    gate.set()
    await saving  # A shield is no defence against main returning.


asyncio.run(main())
