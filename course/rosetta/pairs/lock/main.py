"""A `Lock` stands beside the data. Nothing stops code that forgets to take it."""

import asyncio

balance = 100
lock = asyncio.Lock()


async def withdraw(name: str, amount: int) -> None:
    global balance
    async with lock:
        if balance < amount:
            print(f"{name} is refused")
            return
        await asyncio.sleep(0)  # Without the lock, both would get past the check.
        balance -= amount
        print(f"{name} takes {amount}")


async def main() -> None:
    await asyncio.gather(withdraw("first", 70), withdraw("second", 70))
    print(f"{balance} is left")


asyncio.run(main())
