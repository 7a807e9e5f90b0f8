"""`as_completed` makes tasks, so the rest keep working while you handle one result."""

import asyncio


async def job(name: str, gate: asyncio.Event | None) -> str:
    if gate:
        await gate.wait()
    print(f"{name} works")
    return name


async def main() -> None:
    gate = asyncio.Event()
    # The loop yields new awaitables, not the jobs: each gives the next result to come.
    for result in asyncio.as_completed([job("slow", gate), job("quick", None)]):
        name = await result
        gate.set()
        await asyncio.sleep(0.01)
        print(f"handled {name}")


asyncio.run(main())
