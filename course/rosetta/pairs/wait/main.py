"""`wait` takes tasks, and never cancels one: those it calls pending keep running."""

import asyncio


async def quick() -> str:
    return "quick"


async def slow(gate: asyncio.Event) -> str:
    await gate.wait()
    print("slow ran on")
    return "slow"


async def main() -> None:
    gate = asyncio.Event()
    tasks = [asyncio.create_task(slow(gate)), asyncio.create_task(quick())]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    print(f"first: {done.pop().result()}, pending: {len(pending)}")

    gate.set()
    await asyncio.wait(pending)


asyncio.run(main())
