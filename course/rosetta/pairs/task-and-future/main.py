"""An asyncio Future is a slot that someone else fills. It has no code of its own."""

import asyncio


async def work(name: str) -> int:
    print(f"the {name} runs")
    return 42


async def fill(slot: asyncio.Future[int]) -> None:
    slot.set_result(await work("task"))


async def main() -> None:
    coroutine = work("coroutine")
    slot: asyncio.Future[int] = asyncio.get_running_loop().create_future()
    task = asyncio.create_task(fill(slot))
    print("made a coroutine, a slot and a task")

    print(f"the slot holds {await slot}")
    await task
    print(f"the coroutine returned {await coroutine}")


asyncio.run(main())
