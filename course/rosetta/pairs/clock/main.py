"""`asyncio.sleep` starts counting when it is awaited. The loop's clock is a float."""

import asyncio

NAP = 0.1


async def main() -> None:
    loop = asyncio.get_running_loop()
    nap = asyncio.sleep(NAP)
    await asyncio.sleep(NAP)

    awaited_at = loop.time()
    await nap
    # Half, because a timer may fire one tick of a coarse clock early.
    if loop.time() - awaited_at > NAP / 2:
        print("the nap began when it was awaited")
    else:
        print("the nap was over before it was awaited")


asyncio.run(main())
