//! A pause that ends when the test says so. A sleep only makes an order of events likely; a gate
//! makes it certain.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{Semaphore, watch};
use tokio::task::yield_now;

/// Far more turns than a client needs to pass bytes from its socket to its main task.
const TURNS: usize = 100;

/// Holds a gated server at each of its pauses.
#[derive(Clone, Debug)]
pub struct Gate {
    tickets: Arc<Semaphore>,
    arrivals: watch::Sender<usize>,
    answered: watch::Sender<bool>,
}

impl Gate {
    pub(crate) fn new() -> Self {
        Self {
            tickets: Arc::new(Semaphore::new(0)),
            arrivals: watch::Sender::new(0),
            answered: watch::Sender::new(false),
        }
    }

    /// Ends one pause: the oldest one, or else the next to begin.
    pub fn let_one_through(&self) {
        self.tickets.add_permits(1);
    }

    /// Ends every pause, now and from now on.
    pub fn open(&self) {
        self.tickets.close();
    }

    /// Waits until the server has begun `pauses` pauses in all.
    pub async fn reached(&self, pauses: usize) {
        // This cannot fail: `self` keeps the sender alive.
        let _ = self.arrivals.subscribe().wait_for(|&n| n >= pauses).await;
    }

    /// Opens the gate once the client on `runtime` has had its turn with all that came before the
    /// first pause. It counts turns and not time, so it does the same on a busy machine, provided
    /// that the runtime has one thread.
    pub fn open_later(&self, runtime: &Handle) {
        let gate = self.clone();
        runtime.spawn(async move {
            gate.reached(1).await;
            give_turns().await;
            gate.open();
        });
    }

    /// The same, but the client's turn begins when the server has answered some other request.
    pub fn open_after_an_answer(&self, runtime: &Handle) {
        let gate = self.clone();
        runtime.spawn(async move {
            let _ = gate.answered.subscribe().wait_for(|&it| it).await;
            give_turns().await;
            gate.open();
        });
    }

    /// Like [`open_later`](Self::open_later), but the client gets its turn at every pause.
    pub fn keep_pace(&self, runtime: &Handle) {
        let gate = self.clone();
        runtime.spawn(async move {
            for pause in 1.. {
                gate.reached(pause).await;
                give_turns().await;
                gate.let_one_through();
            }
        });
    }

    pub(crate) fn note_answer(&self) {
        self.answered.send_replace(true);
    }

    pub(crate) async fn pass(&self) {
        self.arrivals.send_modify(|n| *n += 1);
        if let Ok(ticket) = self.tickets.acquire().await {
            ticket.forget();
        }
    }
}

/// Each yield lets the runtime look at its sockets and run its other tasks.
async fn give_turns() {
    for _ in 0..TURNS {
        yield_now().await;
    }
}
