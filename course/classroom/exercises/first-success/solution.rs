use std::io::{self, ErrorKind};

pub async fn first_success<T, F>(attempts: Vec<F>) -> io::Result<T>
where
    T: Send + 'static,
    F: Future<Output = io::Result<T>> + Send + 'static,
{
    let mut tasks = tokio::task::JoinSet::from_iter(attempts);
    let mut last_error = ErrorKind::NotFound.into();
    while let Some(ended) = tasks.join_next().await {
        match ended? {
            // This drops the set, and with it the attempts that are left.
            Ok(value) => return Ok(value),
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}
