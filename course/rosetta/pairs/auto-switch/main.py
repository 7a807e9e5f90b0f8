"""gevent patches the standard library, so a call that looks blocking switches instead.

Nothing in `ask` or `answer` shows where the other one gets to run.
"""

import socket

import gevent
from gevent import monkey

monkey.patch_all()  # Do this early: a name already copied out of a module stays as is.


def ask(peer: socket.socket) -> None:
    for number in [1, 2, 3]:
        peer.sendall(bytes([number]))
        print(f"ask: got {peer.recv(1)[0]}")


def answer(peer: socket.socket) -> None:
    for _ in range(3):
        number = peer.recv(1)[0]
        print(f"answer: doubling {number}")
        peer.sendall(bytes([number * 2]))


left, right = socket.socketpair()
with left, right:
    greenlets = [gevent.spawn(ask, left), gevent.spawn(answer, right)]
    gevent.joinall(greenlets, raise_error=True)
