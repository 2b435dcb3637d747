//! `docs/pake-protocol.md` in plain integers, with a library's SHAKE and schoolbook products.

use lattice_core::internal::sample::{Shape, shape_of};
use lattice_core::sample::GAUSSIAN_WIDTH_8;
use shake::{ExtendableOutput, Shake256, Update, XofReader};

pub(crate) const N: usize = 1024;

type Poly = Vec<i64>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Model {
    pub(crate) q: i64,
    pub(crate) is_ppk: bool,
}

/// The hello, the reply without a tag, and what both sides derive.
#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) hello: Vec<u8>,
    pub(crate) body: Vec<u8>,
    pub(crate) server_tag: Vec<u8>,
    pub(crate) client_tag: Vec<u8>,
    pub(crate) key: Vec<u8>,
}

fn shake(input: &[u8], length: usize) -> Vec<u8> {
    let mut output = vec![0; length];
    Shake256::default().chain(input).finalize_xof().read(&mut output);
    output
}

pub(crate) fn labelled(suite: &str, label: &str, parts: &[&[u8]], length: usize) -> Vec<u8> {
    let mut input = Vec::new();
    for part in [suite.as_bytes(), label.as_bytes()].iter().chain(parts) {
        input.extend((part.len() as u32).to_be_bytes());
        input.extend(*part);
    }
    shake(&input, length)
}

fn expand(seed: &[u8], length: usize) -> Vec<u8> {
    (0..4).flat_map(|j| shake(&[seed, &[j]].concat(), length / 4)).collect()
}

fn pack(values: &[i64], width: usize) -> Vec<u8> {
    let bit = |i: usize| (values[i / width] >> (i % width) & 1) as u8;
    (0..values.len() * width / 8).map(|i| (0..8).map(|j| bit(8 * i + j) << j).sum()).collect()
}

fn unpack(bytes: &[u8], width: usize) -> Poly {
    let bit = |i: usize| i64::from(bytes[i / 8] >> (i % 8) & 1);
    (0..N).map(|i| (0..width).map(|j| bit(width * i + j) << j).sum()).collect()
}

impl Model {
    fn is_default(self) -> bool {
        self.q == 12289
    }

    fn width(self) -> usize {
        self.q.ilog2() as usize + 1
    }

    fn nonce_size(self) -> usize {
        if self.is_default() { 64 } else { 0 }
    }

    /// Overwrites one coefficient of the polynomial that `bytes` begin with.
    pub(crate) fn set_coefficient(self, bytes: &mut [u8], index: usize, value: i64) {
        let mut poly = unpack(bytes, self.width());
        poly[index] = value;
        let packed = pack(&poly, self.width());
        bytes[..packed.len()].copy_from_slice(&packed);
    }

    fn x(self, label: &str, parts: &[&[u8]], length: usize) -> Vec<u8> {
        let suite = format!("rlwe-{}/v1/{}", if self.is_ppk { "ppk" } else { "pak" }, self.q);
        labelled(&suite, label, parts, length)
    }

    fn uniform(self, seed: &[u8]) -> Poly {
        let scale = |word: &[u8; 8]| (i128::from(u64::from_le_bytes(*word)) * self.q as i128) >> 64;
        expand(seed, 8 * N).as_chunks().0.iter().map(|word| scale(word) as i64).collect()
    }

    fn noise(self, seed: &[u8]) -> [Poly; 3] {
        let binomial = |b: &u8| i64::from((b & 15).count_ones()) - i64::from((b >> 4).count_ones());
        let gaussian = |word: &[u8; 16]| {
            let word = u128::from_le_bytes(*word);
            let Shape::Gaussian(table) = shape_of(&GAUSSIAN_WIDTH_8) else {
                panic!("not Gaussian")
            };
            let size = table.rows().iter().filter(|row| **row <= word % (1 << 127)).count() as i64;
            if word >> 127 == 1 { -size } else { size }
        };
        let all: Poly = match self.is_default() {
            true => expand(seed, 3 * N).iter().map(binomial).collect(),
            false => expand(seed, 48 * N).as_chunks().0.iter().map(gaussian).collect(),
        };
        [0, 1, 2].map(|i| all[i * N..][..N].to_vec())
    }

    /// a·s + 2e.
    fn sample(self, a: &[i64], s: &[i64], e: &[i64]) -> Poly {
        let term = |k: usize, i: usize| if i <= k { a[i] * s[k - i] } else { -a[i] * s[N + k - i] };
        let product = |k| (0..N).map(|i| term(k, i)).sum::<i64>();
        (0..N).map(|k| (product(k) + 2 * e[k]).rem_euclid(self.q)).collect()
    }

    fn centre(self, v: i64) -> i64 {
        (v + self.q / 2).rem_euclid(self.q) - self.q / 2
    }

    /// p ± Uniform(X("mask", …)).
    fn offset(self, bind: &[u8], key: &[u8], r: &[u8], p: &[i64], sign: i64) -> Poly {
        let offset = self.uniform(&self.x("mask", &[bind, key, r], 32));
        p.iter().zip(offset).map(|(p, offset)| (p + sign * offset).rem_euclid(self.q)).collect()
    }

    fn pad(self, bind: &[u8], key: &[u8], m: &[u8], r: &[u8]) -> Vec<u8> {
        r.iter().zip(self.x("pad", &[bind, key, m], 64)).map(|(r, pad)| r ^ pad).collect()
    }

    fn mask(self, bind: &[u8], key: &[u8], p: &[i64], r: &[u8]) -> Vec<u8> {
        let r = &r[..self.nonce_size()];
        let m = pack(&self.offset(bind, key, r, p, 1), self.width());
        [&m[..], &self.pad(bind, key, &m, r)].concat()
    }

    fn unmask(self, bind: &[u8], key: &[u8], masked: &[u8]) -> Poly {
        let (m, t) = masked.split_at(masked.len() - self.nonce_size());
        self.offset(bind, key, &self.pad(bind, key, m, t), &unpack(m, self.width()), -1)
    }

    /// `names` are the context, the client and the server.
    fn base(self, names: [&[u8]; 3], seed: &[u8]) -> (Vec<u8>, Poly) {
        let base = self.x("base", &[names[0], names[1], names[2], seed], 64);
        let a = self.uniform(&self.x("a", &[&base], 32));
        (base, a)
    }

    pub(crate) fn hello(self, key: &[u8], names: [&[u8]; 3], rc: &[u8]) -> Vec<u8> {
        let seed = self.x("seed", &[rc], 32);
        let (base, a) = self.base(names, &seed);
        let z = self.x("client", &[rc, &base, key], 96);
        let [s, e, _] = self.noise(&z[..32]);
        [seed, self.mask(&base, key, &self.sample(&a, &s, &e), &z[32..])].concat()
    }

    /// A hello that unmasks to a constant polynomial under `key`.
    pub(crate) fn hello_of_constant(self, key: &[u8], names: [&[u8]; 3], value: i64) -> Vec<u8> {
        let (base, _) = self.base(names, &[0; 32]);
        let mut alpha = [0; N];
        alpha[0] = value;
        [vec![0; 32], self.mask(&base, key, &alpha, &[0; 64])].concat()
    }

    pub(crate) fn answer(self, key: &[u8], names: [&[u8]; 3], hello: &[u8], rs: &[u8]) -> Run {
        let (base, a) = self.base(names, &hello[..32]);
        let alpha = self.unmask(&base, key, &hello[32..]);
        let bind = self.x("reply", &[&base, hello], 64);
        let z = self.x("server", &[rs, &bind, key], 96);
        let [s, e, g] = self.noise(&z[..32]);
        let (p, k) = (self.sample(&a, &s, &e), self.sample(&alpha, &s, &g));
        let w: Poly = k.iter().map(|v| i64::from(self.centre(*v).abs() > self.q / 4)).collect();
        self.conclude(key, [hello, &bind, &z[32..]], [&p, &k, &w])
    }

    /// The run of the client with randomness `rc`, if the reply has p = 0 and every signal set. Its
    /// k is then 2g, and σ shows the signs of g.
    pub(crate) fn reply_of_zero(self, key: &[u8], names: [&[u8]; 3], rc: &[u8]) -> Run {
        let hello = self.hello(key, names, rc);
        let (base, _) = self.base(names, &hello[..32]);
        let bind = self.x("reply", &[&base, &hello], 64);
        let [s, _, g] = self.noise(&self.x("client", &[rc, &base, key], 32));
        let k = self.sample(&[0; N], &s, &g);
        self.conclude(key, [&hello, &bind, &[0; 64]], [&[0; N], &k, &[1; N]])
    }

    /// Writes the reply of p and w, and derives the tags and the key from k.
    fn conclude(self, key: &[u8], [hello, bind, r]: [&[u8]; 3], [p, k, w]: [&[i64]; 3]) -> Run {
        let mod2 = |i: usize| self.centre(k[i] + w[i] * (self.q - 1) / 2).rem_euclid(2);
        let sigma: Poly = (0..N).map(mod2).collect();
        let share = if self.is_ppk { self.mask(bind, key, p, r) } else { pack(p, self.width()) };
        let body = [share, pack(w, 1)].concat();
        let keys = self.x("keys", &[bind, &body, key, &pack(&sigma, 1)], 96);
        let [server_tag, client_tag, key] = [0, 32, 64].map(|at| keys[at..at + 32].to_vec());
        Run { hello: hello.to_vec(), body, server_tag, client_tag, key }
    }
}
