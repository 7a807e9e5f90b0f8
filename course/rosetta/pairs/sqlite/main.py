"""An INSERT opens a transaction behind your back: without `commit`, the row is lost."""

import asyncio

import aiosqlite


async def main() -> None:
    async with aiosqlite.connect(":memory:") as db:
        await db.execute("CREATE TABLE steps (number INTEGER, name TEXT)")
        await db.execute("INSERT INTO steps VALUES (?, ?)", (4, "reader"))
        print("waiting for a commit" if db.in_transaction else "already committed")
        await db.commit()

        query = "SELECT name FROM steps WHERE number = ?"
        for (name,) in await db.execute_fetchall(query, (4,)):
            print(f"step 4 is the {name}")


asyncio.run(main())
