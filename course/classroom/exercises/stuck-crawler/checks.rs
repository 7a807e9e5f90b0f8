use probe::Mistake::{IdlePlace, OverLimit};
use probe::{Jobs, any, expect, expect_eq, simulate};
use tokio::time::Instant;

use crate::answer::{Site, crawl};

probe::exercise! { checks: [a_deep_site_is_crawled, every_place_is_used], demo: demo }

/// Each page has its links, and takes 100 ms.
struct Map(&'static [&'static [u32]], Jobs);

impl Site for Map {
    async fn links(&self, page: u32) -> Vec<u32> {
        self.1
            .timed(&format!("the request for page {page}"), 100)
            .await;
        self.0[page as usize].to_vec()
    }
}

const TREE: &[&[u32]] = &[&[1, 2], &[3, 4, 0], &[4, 5], &[6], &[], &[2], &[]];
const CHAIN: &[&[u32]] = &[&[1], &[2], &[3], &[4], &[5], &[6], &[7], &[8], &[0]];
const FAN: &[&[u32]] = &[&[1, 2, 3, 4, 5, 6], &[], &[], &[], &[], &[], &[]];

/// Gives the milliseconds that it took.
async fn expect_crawled(pages: &'static [&'static [u32]], limit: usize) -> u128 {
    let (jobs, start) = (Jobs::default(), Instant::now());
    let count = crawl(Map(pages, jobs.clone()), limit).await;
    let most = jobs.most_at_once();
    expect(
        OverLimit,
        most <= limit,
        &format!("{most} requests ran at once, with a limit of {limit}."),
    );
    jobs.expect_finished();
    expect_eq(
        "the count, and the number of requests",
        (count, jobs.started()),
        (pages.len(), pages.len()),
    );
    start.elapsed().as_millis()
}

fn a_deep_site_is_crawled() {
    simulate(async {
        let limit = any("the limit", [2, 1, 3]);
        expect_crawled(any("each page's links", [TREE, CHAIN, &[&[]]]), limit).await;
    });
}

fn every_place_is_used() {
    simulate(async {
        let (limit, due) = any(
            "the limit, and the ms that are needed",
            [(3, 300), (2, 400), (6, 200)],
        );
        let time = expect_crawled(FAN, limit).await;
        let detail =
            format!("One page and the six that it links to took {time} ms, at 100 ms each.");
        expect(
            if time > due + 99 {
                IdlePlace
            } else {
                probe::Mistake::WrongResult
            },
            time == due,
            &detail,
        );
    });
}

fn demo() {
    simulate(async {
        println!("crawling seven pages, two at a time");
        println!("{} pages", crawl(Map(TREE, Jobs::default()), 2).await);
    });
}
