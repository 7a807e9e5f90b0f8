"""`yield` suspends the function, and Python keeps its locals and its place for you."""

from collections.abc import Iterator


def countdown(n: int) -> Iterator[int]:
    while n > 0:
        print(f"computing {n}")
        yield n
        n -= 1


numbers = countdown(3)
print("nothing has run yet")
for number in numbers:
    print(f"got {number}")
