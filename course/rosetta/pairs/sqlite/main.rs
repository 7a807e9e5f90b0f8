//! Each statement commits by itself unless you open a transaction. Like aiosqlite, tokio-rusqlite
//! keeps the connection on a thread; you send it closures, which must own what they use.

use tokio_rusqlite::Connection;

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> tokio_rusqlite::Result<()> {
    let db = Connection::open_in_memory().await?;
    let insert = db.call(|db| {
        db.execute("CREATE TABLE steps (number INTEGER, name TEXT)", ())?;
        db.execute("INSERT INTO steps VALUES (?, ?)", (4, "reader"))?;
        Ok(db.is_autocommit())
    });
    if insert.await? {
        println!("already committed");
    } else {
        println!("waiting for a commit");
    }

    let query = "SELECT name FROM steps WHERE number = ?";
    let select = db.call(|db| db.query_row(query, [4], |row| row.get::<_, String>(0)));
    println!("step 4 is the {}", select.await?);
    db.close().await
}
