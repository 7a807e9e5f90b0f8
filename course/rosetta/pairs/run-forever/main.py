"""Anyone who holds the loop can `stop` it, and that ends `run_forever`.

`asyncio.run` is the short way to make a loop, run one coroutine and close the loop.
"""

import asyncio


async def answer() -> int:
    return 42


async def stopper() -> None:
    print("a task asks to stop")
    asyncio.get_running_loop().stop()


loop = asyncio.new_event_loop()
print(f"the first run returned {loop.run_until_complete(answer())}")

task = loop.create_task(stopper())
print("between runs, nothing moves")
loop.run_forever()
print("the second run has stopped")
loop.close()
