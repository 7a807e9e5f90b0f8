"""A greenlet has a stack of its own, so any function can jump straight to another."""

from greenlet import greenlet


def ping() -> None:
    print("ping 1")
    second.switch()
    print("ping 2")
    second.switch()


def pong() -> None:
    print("pong 1")
    first.switch()
    print("pong 2")


first, second = greenlet(ping), greenlet(pong)
first.switch()
print("back in main")
