use std::io;

pub async fn total_size<F>(paths: &[&str], get: impl Fn(&str) -> F) -> io::Result<usize>
where
    F: Future<Output = io::Result<String>>,
{
    let mut total = 0;
    for path in paths {
        total += size_of(get(path)).await?;
    }
    Ok(total)
}

async fn size_of(page: impl Future<Output = io::Result<String>>) -> io::Result<usize> {
    Ok(page.await?.len())
}
