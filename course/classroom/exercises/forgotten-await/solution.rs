use std::io;

pub async fn visit<F>(pages: &[&str], get: impl Fn(&str) -> F) -> io::Result<()>
where
    F: Future<Output = io::Result<()>>,
{
    get("/login").await?;
    for page in pages {
        get(page).await?;
    }
    get("/logout").await
}
