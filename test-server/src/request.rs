//! The head of a request: parsing it, and what the server needs to know from it.

/// The longest head that the server reads.
const MAX_HEAD: usize = 64 * 1024;
const MAX_HEADERS: usize = 1024;

const BAD_REQUEST: &str = "400 Bad Request";
const TOO_LARGE: &str = "431 Request Header Fields Too Large";

/// The head of a request that the server got.
#[derive(Clone, Debug)]
pub struct Request {
    /// Such as `GET`.
    pub method: String,
    /// The path and query, exactly as sent.
    pub path: String,
    /// Names and values, in the order sent.
    pub headers: Vec<(String, String)>,
}

impl Request {
    /// The value of the first header with this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|h| h.0.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The request that starts `bytes` and the length of its head, or `None` if there is more to
    /// come. The error is the status to refuse it with.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Option<(Self, usize)>, &'static str> {
        let mut headers = [const { std::mem::MaybeUninit::uninit() }; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut []);
        let within_limit = &bytes[..bytes.len().min(MAX_HEAD)];
        let length = match parsed.parse_with_uninit_headers(within_limit, &mut headers) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD => return Ok(None),
            Ok(_) | Err(httparse::Error::TooManyHeaders) => return Err(TOO_LARGE),
            Err(_) => return Err(BAD_REQUEST),
        };
        let text = |h: &httparse::Header| (h.name.into(), String::from_utf8_lossy(h.value).into());
        let request = Self {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.unwrap_or_default().into(),
            headers: parsed.headers.iter().map(text).collect(),
        };
        Ok(Some((request, length)))
    }

    /// The size of the body, or the status to refuse the request with.
    pub(crate) fn body_length(&self) -> Result<u64, &'static str> {
        if self.header("Transfer-Encoding").is_some() {
            return Err("411 Length Required");
        }
        let length = self.header("Content-Length").unwrap_or("0");
        length.parse().map_err(|_| BAD_REQUEST)
    }

    pub(crate) fn asks_to_close(&self) -> bool {
        let mut options = self.header("Connection").unwrap_or_default().split(',');
        options.any(|option| option.trim().eq_ignore_ascii_case("close"))
    }
}
