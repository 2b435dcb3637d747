//! What the network examples share.
