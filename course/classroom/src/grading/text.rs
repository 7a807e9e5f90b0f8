//! Text from other people's programs, and names as people spell them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use crate::files;

/// Spreadsheets and zip programs write in the encoding of their machine, and do not say which.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding: &Encoding = detector.guess(None, Utf8Detection::Allow);
    encoding.decode(bytes).0.into_owned()
}

/// One line, in one Unicode spelling, that cannot steer a terminal.
pub fn line(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace());
    files::printable(&words.join(" ")).nfc().collect()
}

/// The letters and digits, in lower case.
pub fn key(text: &str) -> String {
    let letters = text.nfkc().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// The same without accents.
pub fn plain_key(text: &str) -> String {
    key(&String::from_iter(
        text.nfkd().filter(|c| c.is_alphanumeric()),
    ))
}

/// The first few of `items`, for a message.
pub fn some_of(items: &[impl AsRef<str>], most: usize) -> String {
    let shown = Vec::from_iter(items.iter().take(most).map(AsRef::as_ref)).join(", ");
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
