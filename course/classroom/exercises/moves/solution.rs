use std::thread;

pub fn in_background(host: &str, fetch: fn(&str) -> String) -> thread::JoinHandle<String> {
    // The thread gets a copy of its own, which lives for as long as the thread does.
    let host = host.to_string();
    thread::spawn(move || fetch(&host))
}
