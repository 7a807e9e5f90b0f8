//! A demo of v3's waiter at work.

use std::io;

use crate::ClientSession;

pub fn demo() {
    probe::with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        for path in ["/", "/reset"] {
            let result = session.get(path, io::stdout()).await;
            println!("\n`get({path:?})` returned {result:?}\n");
        }
        Ok(())
    });
}
