//! The kernel knows sockets, and the executor knows wakers. The reactor is the table between them:
//! when the kernel names a socket, it wakes whoever is waiting for that one.

use std::cell::{Cell, RefCell};
use std::{collections::HashMap, io, task::Waker, time::Duration};

use mio::{Events, Interest, Token, net::TcpStream};

#[derive(Debug)]
pub struct Reactor {
    kernel: RefCell<(mio::Poll, Events)>,
    last_token: Cell<usize>,
    /// For each socket: how many events it has had, and who waits for the next.
    pub sockets: RefCell<HashMap<Token, (u64, Vec<Waker>)>>,
}

impl Reactor {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            kernel: RefCell::new((mio::Poll::new()?, Events::with_capacity(1024))),
            last_token: Cell::new(0),
            sockets: RefCell::default(),
        })
    }

    /// What another thread uses to end a `wait`. Its token is no socket's, so it wakes no task.
    pub fn alarm(&self) -> io::Result<mio::Waker> {
        mio::Waker::new(self.kernel.borrow().0.registry(), Token(0))
    }

    /// Asks the kernel to watch `socket` until it is closed. Its events will carry the token.
    pub fn register(&self, socket: &mut TcpStream) -> io::Result<Token> {
        self.last_token.update(|last| last + 1);
        let (token, (poll, _)) = (Token(self.last_token.get()), &*self.kernel.borrow());
        let both = Interest::READABLE | Interest::WRITABLE;
        poll.registry().register(socket, token, both)?;
        Ok(token)
    }

    /// Sleeps until something happens or `limit` is up, and wakes the tasks that it concerns.
    pub fn wait(&self, limit: Option<Duration>) -> io::Result<()> {
        let (poll, events) = &mut *self.kernel.borrow_mut();
        // This is epoll or kqueue, and the only place where the thread sleeps.
        match poll.poll(events, limit) {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        // Bytes, room, EOF or an error: whatever the news is, the task finds out by trying again.
        for event in events.iter() {
            if let Some((count, wakers)) = self.sockets.borrow_mut().get_mut(&event.token()) {
                *count += 1;
                wakers.drain(..).for_each(Waker::wake);
            }
        }
        Ok(())
    }
}
