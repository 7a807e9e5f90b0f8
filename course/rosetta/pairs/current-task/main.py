"""Main is a task like any other, and `all_tasks` hands you each unfinished one."""

import asyncio


async def introduce(name: str) -> None:
    print(f"{name} is {'a task' if asyncio.current_task() else 'not a task'}")


async def main() -> None:
    await introduce("main")
    await asyncio.create_task(introduce("the child"))

    sleepers = [asyncio.create_task(asyncio.sleep(3600)) for _ in range(2)]
    print(f"{len(sleepers)} sleepers, {len(asyncio.all_tasks())} tasks alive")


asyncio.run(main())
