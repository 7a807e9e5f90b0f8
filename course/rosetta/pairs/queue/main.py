"""A `Queue` has no end. Consumers are sent a sentinel, or cancelled after `join`."""

import asyncio


async def produce(queue: asyncio.Queue[int | None]) -> None:
    for number in range(3):
        await queue.put(number)  # Waits while the queue is full.
    await queue.put(None)


async def main() -> None:
    queue: asyncio.Queue[int | None] = asyncio.Queue(maxsize=1)
    producer = asyncio.create_task(produce(queue))
    while (number := await queue.get()) is not None:
        print(f"got {number}")
    print("the producer is done")
    await producer

    await queue.put(3)
    print("nobody will read 3, and the put succeeded")


asyncio.run(main())
