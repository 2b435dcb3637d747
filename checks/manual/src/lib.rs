//! Makes a doctest of each Rust snippet in the manual. A snippet's `main` is run, and its other
//! functions are only compiled.

#[cfg(doctest)]
mod back_doors;

macro_rules! pages {
    ($($name:ident: $path:literal,)+) => {
        /// The pages whose snippets are compiled, from the root of the checkout.
        pub const COMPILED: &[&str] = &[$($path),+];
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            struct $name;
        )+
    };
}

pages! {
    Readme: "README.md",
    Ake: "docs/ake.md",
    Choosing: "docs/choosing.md",
    Embedded: "docs/embedded.md",
    Encrypting: "docs/encrypting.md",
    KeyFiles: "docs/key-files.md",
    Pake: "docs/pake.md",
    Tls: "docs/tls.md",
    TlsGroups: "docs/tls-groups.md",
}
