//! TLS 1.3 authenticated by a password.
