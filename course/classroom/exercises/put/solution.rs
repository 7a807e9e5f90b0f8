impl ClientSession {
    /// Like [`get`](Self::get), but a PUT of `body`.
    pub async fn put<W>(&self, path: &str, body: &[u8], out: W, stop: Stop) -> io::Result<()>
    where
        W: Write + Send + 'static,
    {
        let mut head = request_head("PUT", &self.host, self.port, path)?;
        // Headers go before the empty line that ends the head.
        let length = format!("Content-Length: {}\r\n", body.len());
        head.insert_str(head.len() - 2, &length);
        let protocol = ClientProtocol::new(out, stop);
        let transport = create_connection(&self.host, self.port, protocol).await?;
        transport.write(head.as_bytes());
        transport.write(body);
        Ok(())
    }
}
