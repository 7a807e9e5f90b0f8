impl Reader {
    /// Exactly `count` bytes.
    pub async fn read_exact(&mut self, count: usize) -> io::Result<Bytes> {
        consume_budget().await;
        loop {
            // The bytes stay in the buffer until all are there, so a cancelled call loses none.
            {
                let mut buffer = lock(&self.buffer);
                if buffer.bytes.len() >= count {
                    return Ok(buffer.take(count));
                }
                if buffer.eof {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
            }
            self.more_data().await?;
        }
    }
}
