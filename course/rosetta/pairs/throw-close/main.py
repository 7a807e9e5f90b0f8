"""`throw` and `close` raise an exception inside the generator, where it is paused."""

from collections.abc import Generator


def adder() -> Generator[None, int, None]:
    total = 0
    try:
        while True:
            try:
                total += yield
                print(f"total {total}")
            except ValueError as error:
                print(f"skipped: {error}")
    finally:
        print(f"closed at {total}")


sums = adder()
next(sums)
sums.send(1)
sums.throw(ValueError("not a number"))
sums.send(2)
sums.close()
print("done")
