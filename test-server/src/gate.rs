//! A pause that ends when the test says so. A sleep only makes an order of events likely; a gate
//! makes it certain.

use std::sync::Arc;
use std::time::Duration;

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
}

impl Gate {
    pub(crate) fn new() -> Self {
        Self {
            tickets: Arc::new(Semaphore::new(0)),
            arrivals: watch::Sender::new(0),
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

    /// Opens the gate half a second after the server first reaches it.
    ///
    /// Spawned on a client's one-thread runtime, it gives that client its turn with everything sent
    /// before the pause, however busy the machine is.
    pub async fn open_later(self) {
        self.reached(1).await;
        // In pieces, so that one stall of the whole process cannot use up the client's turn.
        for _ in 0..5 {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        self.open();
    }

    /// Ends each pause once the client on `runtime` has had its turn with all that came before.
    ///
    /// It counts turns and not time, so a one-thread client sees the same pieces on any machine.
    pub fn keep_pace(&self, runtime: &Handle) {
        let gate = self.clone();
        runtime.spawn(async move {
            for pause in 1.. {
                gate.reached(pause).await;
                // Each yield lets the runtime look at its sockets and run its other tasks.
                for _ in 0..TURNS {
                    yield_now().await;
                }
                gate.let_one_through();
            }
        });
    }

    pub(crate) async fn pass(&self) {
        self.arrivals.send_modify(|n| *n += 1);
        if let Ok(ticket) = self.tickets.acquire().await {
            ticket.forget();
        }
    }
}
