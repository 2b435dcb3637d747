//! The public calls of a client and of a server, which are the same in every protocol.
//!
//! A step has a form by value and one in a place, each with and without a generator. These macros
//! write all of them over one private method, which fills a value of zeros.

/// `start` and its three other forms, over `begin`.
macro_rules! start_calls {
    ($hello:ty) => {
        /// Begins a run, and gives the hello to send. A false server gets one guess from each run, so
        /// do not retry without limit.
        ///
        /// # Errors
        ///
        /// If the operating system's generator fails, or an identity or the context reaches 4 GiB.
        #[cfg(feature = "getrandom")]
        pub fn start(key: &PasswordKey, parties: &Parties<'_>) -> Result<(Self, $hello), Error> {
            Self::start_with_rng(key, parties, &mut lattice_core::secret::SysRng)
        }

        /// Begins a run with the given generator. Whoever can predict it can search for the password.
        ///
        /// # Errors
        ///
        /// If the generator fails, or an identity or the context reaches 4 GiB.
        pub fn start_with_rng(
            key: &PasswordKey,
            parties: &Parties<'_>,
            mut rng: &mut (impl lattice_core::rand_core::TryCryptoRng + ?Sized),
        ) -> Result<(Self, $hello), Error> {
            lattice_core::secret::build_in_place(
                || (lattice_core::secret::blank::<Self>(), <$hello>::blank()),
                |(client, hello)| client.begin(key, parties, &mut rng, hello.bytes_mut()),
            )
        }

        /// [`start`](Self::start), with the client in a [`Place`]. Give it to `finish_in`.
        ///
        /// # Errors
        ///
        /// As for `start`.
        #[cfg(feature = "getrandom")]
        pub fn start_in<'a>(
            place: impl Place<'a, Self>,
            key: &PasswordKey,
            parties: &Parties<'_>,
        ) -> Result<(Held<'a, Self>, $hello), Error> {
            Self::start_in_with_rng(place, key, parties, &mut lattice_core::secret::SysRng)
        }

        /// [`start_with_rng`](Self::start_with_rng), with the client in a [`Place`].
        ///
        /// # Errors
        ///
        /// As for `start_with_rng`.
        pub fn start_in_with_rng<'a>(
            place: impl Place<'a, Self>,
            key: &PasswordKey,
            parties: &Parties<'_>,
            mut rng: &mut (impl lattice_core::rand_core::TryCryptoRng + ?Sized),
        ) -> Result<(Held<'a, Self>, $hello), Error> {
            let mut hello = <$hello>::blank();
            let client = lattice_core::secret::build_in(place, |client| {
                client.begin(key, parties, &mut rng, hello.bytes_mut())
            })?;
            Ok((client, hello))
        }
    };
}

/// `respond` and its three other forms, over `answer`; and `finish` in both forms.
macro_rules! server_calls {
    ($stored:ident: $stored_type:ty, $reply:ty) => {
        /// Answers a client's hello.
        ///
        /// The reply tells the client whether its password is right, and it need not come back. So
        /// count a guess before you send the reply, and take it back when [`finish`](Self::finish)
        /// succeeds.
        ///
        /// # Errors
        ///
        /// If the hello is malformed, the operating system's generator fails, or an identity or the
        /// context reaches 4 GiB. A wrong password is not an error yet.
        #[cfg(feature = "getrandom")]
        pub fn respond(
            $stored: &$stored_type,
            parties: &Parties<'_>,
            hello: &[u8],
        ) -> Result<(Self, $reply), Error> {
            Self::respond_with_rng($stored, parties, hello, &mut lattice_core::secret::SysRng)
        }

        /// Answers with the given generator. Count a guess before you send the reply.
        ///
        /// # Errors
        ///
        /// If the hello is malformed, the generator fails, or an identity or the context reaches
        /// 4 GiB.
        pub fn respond_with_rng(
            $stored: &$stored_type,
            parties: &Parties<'_>,
            hello: &[u8],
            mut rng: &mut (impl lattice_core::rand_core::TryCryptoRng + ?Sized),
        ) -> Result<(Self, $reply), Error> {
            lattice_core::secret::build_in_place(
                || (lattice_core::secret::blank::<Self>(), <$reply>::blank()),
                |(server, reply)| {
                    server.answer($stored, parties, hello, &mut rng, reply.bytes_mut())
                },
            )
        }

        /// [`respond`](Self::respond), with the server in a [`Place`].
        ///
        /// # Errors
        ///
        /// As for `respond`.
        #[cfg(feature = "getrandom")]
        pub fn respond_in<'a>(
            place: impl Place<'a, Self>,
            $stored: &$stored_type,
            parties: &Parties<'_>,
            hello: &[u8],
        ) -> Result<(Held<'a, Self>, $reply), Error> {
            let rng = &mut lattice_core::secret::SysRng;
            Self::respond_in_with_rng(place, $stored, parties, hello, rng)
        }

        /// [`respond_with_rng`](Self::respond_with_rng), with the server in a [`Place`].
        ///
        /// # Errors
        ///
        /// As for `respond_with_rng`.
        pub fn respond_in_with_rng<'a>(
            place: impl Place<'a, Self>,
            $stored: &$stored_type,
            parties: &Parties<'_>,
            hello: &[u8],
            mut rng: &mut (impl lattice_core::rand_core::TryCryptoRng + ?Sized),
        ) -> Result<(Held<'a, Self>, $reply), Error> {
            let mut reply = <$reply>::blank();
            let server = lattice_core::secret::build_in(place, |server| {
                server.answer($stored, parties, hello, &mut rng, reply.bytes_mut())
            })?;
            Ok((server, reply))
        }

        /// Checks the client's tag, and gives the key.
        ///
        /// # Errors
        ///
        /// If the tag has the wrong length, or the client has not proved that it knows the password.
        pub fn finish(self, tag: &[u8]) -> Result<SessionKey, Error> {
            UnconfirmedKey::wrap_ref(&self.0).verify(tag)
        }

        /// [`finish`](Self::finish) for a server in a [`Place`], which it wipes.
        ///
        /// # Errors
        ///
        /// As for `finish`.
        pub fn finish_in(server: Held<'_, Self>, tag: &[u8]) -> Result<SessionKey, Error> {
            UnconfirmedKey::wrap_ref(&server.0).verify(tag)
        }
    };
}

pub(crate) use {server_calls, start_calls};
