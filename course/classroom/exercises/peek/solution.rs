impl Reader {
    /// What [`read`](Self::read) would return. The next read returns it again.
    pub async fn peek(&mut self, max: usize) -> io::Result<Bytes> {
        while max > 0 && !lock(&self.buffer).is_readable() {
            self.more_data().await?;
        }
        let buffer = lock(&self.buffer);
        let count = max.min(buffer.bytes.len());
        Ok(Bytes::copy_from_slice(&buffer.bytes[..count]))
    }
}
