"""A generator can take a value only at a `yield`, so it must be primed to reach one.

Only sending something other than None needs that: a `for` loop primes nothing.
"""

from collections.abc import Generator


def averager() -> Generator[float, float, None]:
    total, count, average = 0.0, 0, 0.0
    while True:
        total += yield average
        count += 1
        average = total / count


running = averager()
try:
    running.send(10)
except TypeError:
    print("TypeError: not primed")
next(running)
for value in [10, 20, 60]:
    print(f"sent {value}, average {running.send(value):.1f}")
