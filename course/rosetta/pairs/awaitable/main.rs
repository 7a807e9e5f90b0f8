//! `.await` consumes what it awaits, so a second await does not compile. `IntoFuture` is
//! `__await__`: it makes a type of your own awaitable.

use std::pin::Pin;

async fn brew(drink: &str) -> String {
    format!("a cup of {drink}")
}

struct Order(&'static str);

impl IntoFuture for Order {
    type Output = String;
    // The future of an `async fn` has no name to write here, hence the box.
    type IntoFuture = Pin<Box<dyn Future<Output = String> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(brew(self.0))
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    println!("{}", Order("coffee").await);
    let tea = brew("tea");
    println!("{}", tea.await);
    // tea.await; // error[E0382]: use of moved value: `tea`
}
