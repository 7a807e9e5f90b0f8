//! The executor owns the tasks, and polls those that have been woken. A task is a boxed future with
//! a number, and to wake it is to put that number in a queue.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, mpsc};
use std::task::{Context, Wake, Waker};
use std::thread::{self, ThreadId};
use std::{io, pin::Pin, rc::Rc, time::Duration};

use crate::{reactor::Reactor, timer::Timers};

type Task<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

/// How a task reaches its runtime. tokio keeps the like in a thread-local, so you never see it.
#[derive(Clone, Debug)]
pub struct Runtime {
    spawned: mpsc::Sender<Task<'static>>,
    pub(crate) reactor: Rc<Reactor>,
    pub(crate) timers: Rc<Timers>,
}

impl Runtime {
    /// Runs `task` beside the others, until it ends or `block_on` does. A panic in it ends both.
    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        // If `block_on` has returned, the task is dropped here.
        let _ = self.spawned.send(Box::pin(task));
    }
}

/// Runs `main`, and the tasks that it spawns, until `main` is done.
pub fn block_on<T>(main: impl AsyncFnOnce(Runtime) -> T) -> io::Result<T> {
    let (reactor, timers) = (Rc::new(Reactor::new()?), Rc::<Timers>::default());
    let ((spawned, new_tasks), (queue, woken)) = (mpsc::channel(), mpsc::channel());
    let runtime = Runtime {
        spawned,
        reactor: reactor.clone(),
        timers: timers.clone(),
    };
    let home = Arc::new((thread::current().id(), queue, reactor.alarm()?));
    let output = Cell::new(None);
    let mut main: Option<Task> = Some(Box::pin(async { output.set(Some(main(runtime).await)) }));
    let (mut tasks, mut id) = (HashMap::new(), 0);
    loop {
        let mut ready = BTreeSet::from_iter(woken.try_iter());
        while let Some(task) = main.take().or_else(|| new_tasks.try_recv().ok()) {
            id += 1;
            let waker = Waker::from(Arc::new(TaskWaker(id, home.clone())));
            tasks.insert(id, (task, waker));
            ready.insert(id);
        }
        // Even with work to do, look at the sockets. Or one busy task would starve them all.
        let at_once = ready.first().map(|_| Duration::ZERO);
        reactor.wait(at_once.or_else(|| timers.until_next()))?;
        timers.wake_those_due();
        ready.extend(woken.try_iter());

        for id in ready {
            // A wake may come for a task that has ended.
            if let Some((task, waker)) = tasks.get_mut(&id)
                && (task.as_mut().poll(&mut Context::from_waker(waker))).is_ready()
            {
                tasks.remove(&id);
            }
        }
        if let Some(output) = output.take() {
            return Ok(output);
        }
    }
}

/// The runtime's thread, its queue of woken tasks, and the alarm that ends its sleep.
type Home = (ThreadId, mpsc::Sender<u64>, mio::Waker);

struct TaskWaker(u64, Arc<Home>);

impl Wake for TaskWaker {
    fn wake(self: Arc<Self>) {
        let Self(id, home) = &*self;
        let (thread, queue, alarm) = &**home;
        // If we are on the runtime's own thread, it is not asleep.
        if queue.send(*id).is_ok() && thread::current().id() != *thread {
            // A wake has no way to report an error, and to go on without the alarm would be a hang.
            alarm.wake().expect("the alarm rings");
        }
    }
}
