//! The two ways to hear `tracing`: as the program's subscriber, or as a layer of its own one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

use super::here::poll_address;
use super::listen;
use super::state::with;

#[derive(Default)]
pub(crate) struct Alone {
    spans: AtomicU64,
    /// How many handles each span has beyond its first.
    clones: Mutex<BTreeMap<u64, usize>>,
}

impl Alone {
    fn clones(&self) -> MutexGuard<'_, BTreeMap<u64, usize>> {
        self.clones.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscriber for Alone {
    fn enabled(&self, metadata: &Metadata) -> bool {
        listen::is_wanted(metadata)
    }

    fn new_span(&self, span: &Attributes) -> Id {
        let id = self.spans.fetch_add(1, Relaxed) + 1;
        listen::new_span(id, span);
        Id::from_u64(id)
    }

    fn event(&self, event: &Event) {
        listen::event(event);
    }

    fn enter(&self, id: &Id) {
        let address = poll_address(512);
        with(|recorder, here| recorder.enter(here, id.into_u64(), address));
    }

    fn exit(&self, id: &Id) {
        with(|recorder, here| recorder.exit(here, id.into_u64()));
    }

    fn clone_span(&self, id: &Id) -> Id {
        *self.clones().entry(id.into_u64()).or_default() += 1;
        id.clone()
    }

    fn try_close(&self, id: Id) -> bool {
        let mut clones = self.clones();
        if let Some(count @ 1..) = clones.get_mut(&id.into_u64()) {
            *count -= 1;
            return false;
        }
        clones.remove(&id.into_u64());
        drop(clones);
        with(|recorder, here| recorder.close(here, id.into_u64()));
        true
    }

    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
}

#[cfg(feature = "watch")]
pub use layered::layer;

#[cfg(feature = "watch")]
mod layered {
    use tracing_subscriber::filter::filter_fn;
    use tracing_subscriber::layer::{Context, Layer};
    use tracing_subscriber::registry::LookupSpan;

    use super::*;
    use crate::recording::FILE_VARIABLE;

    /// The lens as a layer, for a program with a subscriber of its own. Outside `cargo lens` it
    /// hears nothing.
    ///
    /// Put filters on the other layers: one on the whole subscriber would hide tokio from the lens.
    pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>() -> impl Layer<S> {
        let is_on = std::env::var_os(FILE_VARIABLE).is_some();
        Layered.with_filter(filter_fn(move |it| is_on && listen::is_wanted(it)))
    }

    struct Layered;

    impl<S: Subscriber> Layer<S> for Layered {
        fn on_new_span(&self, span: &Attributes, id: &Id, _: Context<S>) {
            listen::new_span(id.into_u64(), span);
        }

        fn on_event(&self, event: &Event, _: Context<S>) {
            listen::event(event);
        }

        fn on_enter(&self, id: &Id, _: Context<S>) {
            // Any number of other layers lie between us and the poll.
            let address = poll_address(8192);
            with(|recorder, here| recorder.enter(here, id.into_u64(), address));
        }

        fn on_exit(&self, id: &Id, _: Context<S>) {
            with(|recorder, here| recorder.exit(here, id.into_u64()));
        }

        fn on_close(&self, id: Id, _: Context<S>) {
            with(|recorder, here| recorder.close(here, id.into_u64()));
        }
    }
}
