//! The evidence that the steps are right. It is all in `tests/`.
