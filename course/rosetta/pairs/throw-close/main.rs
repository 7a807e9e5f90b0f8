//! Nothing can be thrown into paused Rust code. An error goes in by the front door, as an `Err`,
//! and `close` is `drop`: the `finally` block moves to `Drop`.

struct Adder {
    total: i32,
}

impl Adder {
    fn send(&mut self, input: Result<i32, &str>) {
        match input {
            Ok(number) => {
                self.total += number;
                println!("total {}", self.total);
            }
            Err(error) => println!("skipped: {error}"),
        }
    }
}

impl Drop for Adder {
    fn drop(&mut self) {
        println!("closed at {}", self.total);
    }
}

pub fn main() {
    let mut sums = Adder { total: 0 };
    sums.send(Ok(1));
    sums.send(Err("not a number"));
    sums.send(Ok(2));
    drop(sums);
    println!("done");
}
