use futures::future::join_all;
use probe::Mistake::{CancelUnsafe, SequentialAwait};
use probe::{Gate, Jobs, Task, any, expect_eq, expect_same, note, simulate};
use tokio::time::{Duration, Instant, sleep, timeout};

use crate::answer::{Account, transfer};

probe::exercise! {
    checks: [
        money_moves_once_it_is_approved,
        transfers_in_a_circle_all_end,
        what_cannot_be_done_is_refused,
        other_accounts_do_not_wait,
        a_cancelled_transfer_loses_nothing,
    ],
    demo: demo,
}

struct Bank([Account; 4]);

impl Bank {
    fn new() -> Self {
        Self([0, 1, 2, 3].map(|id| Account {
            id,
            balance: tokio::sync::Mutex::new(100),
        }))
    }

    /// Each is approved after 100 ms.
    async fn run(&self, transfers: &[(usize, usize, u64)]) -> Vec<bool> {
        let start = |&(from, to, amount): &(usize, usize, u64)| {
            let approval = Jobs::default().timed(&format!("the approval of {from} to {to}"), 100);
            transfer(&self.0[from], &self.0[to], amount, approval)
        };
        join_all(transfers.iter().map(start)).await
    }

    async fn audit(&self, account: Option<usize>) {
        if let Some(account) = account {
            let _guard = self.0[account].balance.lock().await;
            note(&format!("an audit holds account {account} for a second"));
            sleep(Duration::from_secs(1)).await;
        }
    }

    fn balances(self) -> [u64; 4] {
        self.0.map(|account| account.balance.into_inner())
    }
}

fn money_moves_once_it_is_approved() {
    let (bank, gate) = (Bank::new(), Gate::shut());
    let audit = any("an audit holding account", [None, Some(0), Some(1)])
        .map(|account| bank.0[account].balance.try_lock());
    let approval = Jobs::default().gated("the approval", &gate);
    let mut task = Task::new("transfer", transfer(&bank.0[0], &bank.0[1], 100, approval));
    task.expect_pending("it has not been approved");
    gate.open();
    if audit.is_some() {
        task.expect_pending("an audit holds one of the accounts");
    }
    drop(audit);
    expect_eq(
        "the result",
        task.expect_woken("it is approved, and the accounts are free"),
        true,
    );
    expect_eq("the balances", bank.balances(), [0, 200, 100, 100]);
}

fn transfers_in_a_circle_all_end() {
    simulate(async {
        let (two, three) = (
            [(0, 1, 10), (1, 0, 30)],
            [(2, 0, 10), (1, 2, 30), (0, 1, 10)],
        );
        let (transfers, balances) = any(
            "these transfers (from, to, amount), and their outcome",
            [
                (&two[..], [120, 80, 100, 100]),
                (&three, [100, 80, 120, 100]),
            ],
        );
        let (bank, audited) = (
            Bank::new(),
            any("an audit holding account", [None, Some(0), Some(1)]),
        );
        let ((), results) = tokio::join!(biased; bank.audit(audited), bank.run(transfers));
        expect_eq("the results", results, vec![true; transfers.len()]);
        expect_eq("the balances", bank.balances(), balances);
    });
}

fn what_cannot_be_done_is_refused() {
    simulate(async {
        let bank = Bank::new();
        expect_eq(
            "101 out of 100",
            bank.run(&[(0, 1, 101)]).await,
            vec![false],
        );
        expect_eq(
            "to the same account",
            bank.run(&[(1, 1, 10)]).await,
            vec![false],
        );
        let mut results = bank.run(&[(3, 0, 70), (3, 2, 70)]).await;
        results.sort();
        expect_eq("70 out of 100, twice at once", results, vec![false, true]);
        let balances = bank.balances();
        expect_eq(
            "what that account has left, and the sum of all",
            (balances[3], balances.iter().sum()),
            (30, 400),
        );
    });
}

fn other_accounts_do_not_wait() {
    simulate(async {
        let (bank, start) = (Bank::new(), Instant::now());
        let held_up = async { tokio::join!(biased; bank.audit(Some(1)), bank.run(&[(0, 1, 10)])) };
        let free = async {
            sleep(Duration::from_millis(any(
                "the second starting after this many ms",
                [0, 200],
            )))
            .await;
            let before = start.elapsed();
            bank.run(&[(2, 3, 10)]).await;
            start.elapsed() - before
        };
        let (_, time) = tokio::join!(biased; held_up, free);
        expect_same(
            SequentialAwait,
            "the time from 2 to 3, while 0 to 1 is held up",
            time,
            Duration::from_millis(100),
        );
    });
}

fn a_cancelled_transfer_loses_nothing() {
    simulate(async {
        let (bank, (from, to)) = (Bank::new(), any("from and to", [(0, 1), (1, 0)]));
        let audited = any("an audit holding account", [None, Some(0), Some(1)]);
        let patience = Duration::from_millis(any("cancelled after this many ms", [50, 150]));
        let transfers = [(from, to, 10)];
        let _ = tokio::join!(biased; bank.audit(audited), timeout(patience, bank.run(&transfers)));
        expect_same(
            CancelUnsafe,
            "the sum of the balances",
            bank.balances().iter().sum(),
            400,
        );
    });
}

fn demo() {
    simulate(async {
        let bank = Bank::new();
        println!("10 from account 0 to 1, and 30 from 1 to 0");
        let results = bank.run(&[(0, 1, 10), (1, 0, 30)]).await;
        println!("{results:?}, which leaves {:?}", bank.balances());
    });
}
