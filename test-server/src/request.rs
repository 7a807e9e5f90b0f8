//! The head of a request: parsing it, and looking things up in it.

/// The longest head that the server reads.
const MAX_HEAD: usize = 64 * 1024;
const MAX_HEADERS: usize = 1024;

pub(crate) const BAD_REQUEST: &str = "400 Bad Request";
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
    pub(crate) is_http_1_0: bool,
}

impl Request {
    /// The value of the first header with this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// The values of all the headers with this name.
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self
            .headers
            .iter()
            .filter(move |h| h.0.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }

    /// The comma-separated items of all the headers with this name.
    pub(crate) fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        let items = self.values(name).flat_map(|value| value.split(','));
        items.map(str::trim_ascii)
    }

    /// The path, also of a request that names a whole URL, as one to a proxy does.
    pub(crate) fn local_path(&self) -> &str {
        match self.path.split_once("://") {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") => {
                let path = rest.trim_start_matches(|c| c != '/' && c != '?');
                if path.starts_with('/') { path } else { "/" }
            }
            _ => &self.path,
        }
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
            Ok(_) if parsed.method.is_some() && parsed.path.is_none() => {
                return Err("414 URI Too Long");
            }
            Ok(_) | Err(httparse::Error::TooManyHeaders) => return Err(TOO_LARGE),
            Err(_) => return Err(BAD_REQUEST),
        };
        let text = |h: &httparse::Header| (h.name.into(), String::from_utf8_lossy(h.value).into());
        let request = Self {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.unwrap_or_default().into(),
            headers: parsed.headers.iter().map(text).collect(),
            is_http_1_0: parsed.version == Some(0),
        };
        Ok(Some((request, length)))
    }
}
