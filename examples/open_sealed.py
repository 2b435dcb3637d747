#!/usr/bin/env python3
"""Opens a message made by `frodo::hpke::seal`, with the recipient's private key file.

    python3 open_sealed.py KEY.pem SEALED --info TEXT > plain

Needs Python 3.11 or later, numpy and cryptography, and nothing of Frodo: keep a copy beside an
archive. It follows Frodo's docs/formats.md, and uses its letters.

It is not constant-time, and it does not wipe secrets from memory. Run it on a machine that you
trust, and never as a service that opens messages for others.
"""

import argparse
import base64
import getpass
import hashlib
import hmac
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric import ec, x448, x25519
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from numpy.typing import NDArray


class BadInput(Exception):
    """Why the message cannot be opened, in words for the user."""


def shake256(data: bytes, length: int) -> bytes:
    return hashlib.shake_256(data).digest(length)


# FrodoKEM

# In these sets the modulus is 2^16, so numpy's wrapping arithmetic is the algorithm's own.
Matrix = NDArray[np.uint16]

NOISE_TABLES = {
    976: (5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766, 32767),
    1344: (9142, 23462, 30338, 32361, 32725, 32765, 32767),
}


def pack(matrix: Matrix) -> bytes:
    return matrix.astype(">u2").tobytes()


def unpack(data: bytes) -> Matrix:
    return np.frombuffer(data, ">u2").astype(np.uint16).reshape(8, -1)


@dataclass(frozen=True)
class FrodoKem:
    n: int
    source_of_a: Literal["AES", "SHAKE"]

    @property
    def bits_per_entry(self) -> int:
        return {976: 3, 1344: 4}[self.n]

    @property
    def secret_size(self) -> int:
        return 8 * self.bits_per_entry

    @property
    def seed_size(self) -> int:
        return 3 * self.secret_size + 16

    @property
    def ciphertext_size(self) -> int:
        return 2 * 8 * (self.n + 8) + 2 * self.secret_size

    def public_matrix(self, seed: bytes) -> Matrix:
        n = self.n
        if self.source_of_a == "AES":
            blocks = np.zeros((n, n // 8, 8), "<u2")
            blocks[:, :, 0], blocks[:, :, 1] = np.meshgrid(range(n), range(0, n, 8), indexing="ij")
            words = Cipher(algorithms.AES(seed), modes.ECB()).encryptor().update(blocks.tobytes())
        else:
            rows = (hashlib.shake_128(i.to_bytes(2, "little") + seed) for i in range(n))
            words = b"".join(row.digest(2 * n) for row in rows)
        return np.frombuffer(words, "<u2").astype(np.uint16).reshape(n, n)

    def noise(self, seed: bytes, *shapes: tuple[int, int]) -> list[Matrix]:
        ends = np.cumsum([rows * columns for rows, columns in shapes])
        words = np.frombuffer(shake256(seed, 2 * int(ends[-1])), "<u2")
        sizes = sum(words // 2 > value for value in NOISE_TABLES[self.n])
        entries = np.where(words % 2 == 1, -sizes, sizes).astype(np.uint16)
        return [part.reshape(shape) for part, shape in zip(np.split(entries, ends), shapes)]

    def encode(self, u: bytes) -> Matrix:
        b, bits = self.bits_per_entry, int.from_bytes(u, "little")
        entries = [(bits >> (b * i)) % 2**b << (16 - b) for i in range(64)]
        return np.array(entries, np.uint16).reshape(8, 8)

    def decode(self, matrix: Matrix) -> bytes:
        b = self.bits_per_entry
        rounded = (matrix + 2 ** (15 - b)) >> (16 - b)
        bits = sum(int(entry) << (b * i) for i, entry in enumerate(rounded.flat))
        return bits.to_bytes(self.secret_size, "little")

    def decapsulate(self, seed: bytes, ciphertext: bytes) -> tuple[bytes, bytes]:
        """Returns the shared secret, and the public key that the seed generates."""
        n, L = self.n, self.secret_size

        s, seed_se, z = seed[:L], seed[L : 3 * L], seed[3 * L :]
        seed_of_a = shake256(z, 16)
        A = self.public_matrix(seed_of_a)
        S_transposed, E = self.noise(b"\x5f" + seed_se, (8, n), (n, 8))
        B = A @ S_transposed.T + E
        public_key = seed_of_a + pack(B)

        matrices, salt = ciphertext[: -2 * L], ciphertext[-2 * L :]
        B1, C = unpack(matrices[: 16 * n]), unpack(matrices[16 * n :])
        u = self.decode(C - B1 @ S_transposed.T)

        # Only a ciphertext that encrypting u gives again earns the sender's k.
        derived = shake256(shake256(public_key, L) + u + salt, 3 * L)
        senders_seed_se, k = derived[: 2 * L], derived[2 * L :]
        S1, E1, E2 = self.noise(b"\x96" + senders_seed_se, (8, n), (8, n), (8, 8))
        again = pack(S1 @ A + E1) + pack(S1 @ B + E2 + self.encode(u))
        return shake256(ciphertext + (k if again == matrices else s), L), public_key


# The hybrids


@dataclass(frozen=True)
class Curve:
    scalar_size: int
    point_size: int


X25519, X448, P384 = Curve(32, 32), Curve(56, 56), Curve(48, 97)


def diffie_hellman(curve: Curve, scalar: bytes, point: bytes) -> tuple[bytes, bytes]:
    """Returns the result and the scalar's own point, or raises ValueError for a refused point."""
    if curve is X25519:
        key25519 = x25519.X25519PrivateKey.from_private_bytes(scalar)
        result = key25519.exchange(x25519.X25519PublicKey.from_public_bytes(point))
        return result, key25519.public_key().public_bytes_raw()
    if curve is X448:
        key448 = x448.X448PrivateKey.from_private_bytes(scalar)
        result = key448.exchange(x448.X448PublicKey.from_public_bytes(point))
        return result, key448.public_key().public_bytes_raw()
    key384 = ec.derive_private_key(int.from_bytes(scalar, "big"), ec.SECP384R1())
    peer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP384R1(), point)
    own_point = key384.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return key384.exchange(ec.ECDH(), peer), own_point


@dataclass(frozen=True)
class Hybrid:
    number: int
    name: bytes
    frodo: FrodoKem
    curve: Curve
    framework: Literal["CG", "UG"]

    def decapsulate(self, private_key: bytes, ciphertext: bytes) -> bytes:
        frodo, curve = self.frodo, self.curve
        seeds = shake256(private_key, frodo.seed_size + curve.scalar_size)
        seed, scalar = seeds[: frodo.seed_size], seeds[frodo.seed_size :]
        senders_point = ciphertext[frodo.ciphertext_size :]
        secret, public_key = frodo.decapsulate(seed, ciphertext[: frodo.ciphertext_size])
        try:
            result, own_point = diffie_hellman(curve, scalar, senders_point)
        except ValueError:
            raise BadInput("the message is damaged or for another set: invalid point") from None
        if self.framework == "CG":
            transcript = senders_point + own_point
        else:
            transcript = ciphertext + public_key + own_point
        return hashlib.sha3_256(secret + result + transcript + self.name).digest()


HYBRIDS = (
    Hybrid(1, b"FrodoKEM976-AES-X25519", FrodoKem(976, "AES"), X25519, "CG"),
    Hybrid(2, b"FrodoKEM976-SHAKE-X25519", FrodoKem(976, "SHAKE"), X25519, "CG"),
    Hybrid(3, b"FrodoKEM1344-AES-X448", FrodoKem(1344, "AES"), X448, "CG"),
    Hybrid(4, b"FrodoKEM1344-SHAKE-X448", FrodoKem(1344, "SHAKE"), X448, "CG"),
    Hybrid(5, b"FrodoKEM976-AES-P384", FrodoKem(976, "AES"), P384, "UG"),
    Hybrid(6, b"FrodoKEM976-SHAKE-P384", FrodoKem(976, "SHAKE"), P384, "UG"),
)


# HPKE: the base mode of RFC 9180, with HKDF-SHA384 and AES-256-GCM

TAG_SIZE = 16


def key_schedule(hybrid: Hybrid, shared_secret: bytes, info: bytes) -> tuple[bytes, bytes]:
    """Returns the key and the nonce."""
    prefix = b"HPKE-v1" + b"HPKE" + bytes([0xFF, hybrid.number, 0, 2, 0, 2])

    def extract(salt: bytes, label: bytes, material: bytes) -> bytes:
        return hmac.digest(salt, prefix + label + material, "sha384")

    context = b"\x00" + extract(b"", b"psk_id_hash", b"") + extract(b"", b"info_hash", info)
    secret = extract(shared_secret, b"secret", b"")

    def expand(label: bytes, length: int) -> bytes:
        # HKDF's first block has 48 bytes, which is enough.
        block = length.to_bytes(2, "big") + prefix + label + context + b"\x01"
        return hmac.digest(secret, block, "sha384")[:length]

    return expand(b"key", 32), expand(b"base_nonce", 12)


def open_sealed(hybrid: Hybrid, private_key: bytes, sealed: bytes, info: bytes) -> bytes:
    enc_size = hybrid.frodo.ciphertext_size + hybrid.curve.point_size
    if len(sealed) < enc_size + TAG_SIZE:
        raise BadInput(f"the message is cut short, or was not sealed to {hybrid.name.decode()}")
    key, nonce = key_schedule(hybrid, hybrid.decapsulate(private_key, sealed[:enc_size]), info)
    gcm = Cipher(algorithms.AES(key), modes.GCM(nonce, sealed[-TAG_SIZE:])).decryptor()
    try:
        return gcm.update(memoryview(sealed)[enc_size:-TAG_SIZE]) + gcm.finalize()
    except InvalidTag:
        raise BadInput("the key or the info is wrong, or the message is damaged or cut") from None


# Key files

DAMAGED_KEY = "the key file is damaged or cut short"
ONLY_HYBRIDS = "only a hybrid of FrodoKEM and a curve opens sealed messages"

INTEGER, OCTET_STRING, IDENTIFIER, SEQUENCE = 0x02, 0x04, 0x06, 0x30
PBES2 = bytes.fromhex("2a864886f70d01050d")  # 1.2.840.113549.1.5.13
SCRYPT = bytes.fromhex("2b06010401da47040b")  # 1.3.6.1.4.1.11591.4.11
AES_256_CBC = bytes.fromhex("60864801650304012a")  # 2.16.840.1.101.3.4.1.42


def der_fields(der: bytes, *tags: int) -> list[bytes]:
    """Returns the contents of the first fields of `der`, which must have these tags."""
    fields = []
    for tag in tags:
        if len(der) < 2 or der[0] != tag:
            raise BadInput(DAMAGED_KEY)
        start, length = 2, der[1]
        if length >= 0x80:
            start += length - 0x80
            length = int.from_bytes(der[2:start], "big")
        if len(der) < start + length:
            raise BadInput(DAMAGED_KEY)
        fields.append(der[start : start + length])
        der = der[start + length :]
    return fields


def parameters_of(algorithm: bytes, identifier: bytes, tag: int) -> bytes:
    if der_fields(algorithm, IDENTIFIER) != [identifier]:
        raise BadInput("the key file's encryption is not scrypt with AES-256-CBC")
    return der_fields(algorithm, IDENTIFIER, tag)[1]


def decrypt_container(der: bytes) -> bytes:
    (container,) = der_fields(der, SEQUENCE)
    scheme, ciphertext = der_fields(container, SEQUENCE, OCTET_STRING)
    kdf, cipher = der_fields(parameters_of(scheme, PBES2, SEQUENCE), SEQUENCE, SEQUENCE)
    scrypt = parameters_of(kdf, SCRYPT, SEQUENCE)
    salt, *costs = der_fields(scrypt, OCTET_STRING, INTEGER, INTEGER, INTEGER)
    iv = parameters_of(cipher, AES_256_CBC, OCTET_STRING)
    N, r, p = (int.from_bytes(cost, "big", signed=True) for cost in costs)
    if N < 2 or N & (N - 1) or r < 1 or p < 1 or len(iv) != 16 or len(ciphertext) % 16:
        raise BadInput(DAMAGED_KEY)
    if 128 * N * r > 2**30 or N * r * p > 2**24 or r * p > 2**16:
        raise BadInput("the key file asks for more of scrypt's work or memory than is allowed")

    key = Scrypt(salt, 32, N, r, p).derive(getpass.getpass("Passphrase: ").encode())
    padded = Cipher(algorithms.AES(key), modes.CBC(iv)).decryptor().update(ciphertext)
    if not padded.startswith(b"frodokey"):
        raise BadInput("the passphrase is wrong, or the key file is damaged")
    return padded[: -padded[-1]]


def read_pem(file: bytes) -> bytes:
    """Returns the labelled form of the file's one private key."""
    # Dropping zero bytes turns the ASCII of a UTF-16 file into plain ASCII.
    text = file.replace(b"\x00", b"").decode("ascii", "replace")
    label = "(ENCRYPTED |)FRODO PRIVATE KEY"
    blocks = re.findall(rf"-----BEGIN ({label})-----([A-Za-z0-9+/=\s]+)-----END \1-----", text)
    if len(blocks) > 1:
        raise BadInput("the key file holds more than one private key")
    if not blocks:
        if re.search(label, text):
            raise BadInput(DAMAGED_KEY)
        if "PRIVATE KEY-----" in text:
            raise BadInput(f"the key is not a FRODO PRIVATE KEY: {ONLY_HYBRIDS}")
        if "PUBLIC KEY-----" in text:
            raise BadInput("the key file holds a public key, and opening takes the private one")
        raise BadInput("the key file holds no PEM private key")
    _, encrypted, body = blocks[0]
    try:
        contents = base64.b64decode(body)
    except ValueError:
        raise BadInput(DAMAGED_KEY) from None
    return decrypt_container(contents) if encrypted else contents


def read_labelled_form(form: bytes) -> tuple[Hybrid, bytes]:
    checked, check = form[:-16], form[-16:]
    intact = hashlib.sha3_256(checked).digest()[:16] == check
    if not intact or not checked.startswith(b"frodokey") or len(checked) < 11:
        raise BadInput(DAMAGED_KEY)
    version, kind, name_size = checked[8:11]
    name, body = checked[11 : 11 + name_size], checked[11 + name_size :]
    if version != 1:
        raise BadInput(f"the key is in version {version} of its format, and this reads version 1")
    hybrid = next((hybrid for hybrid in HYBRIDS if hybrid.name == name), None)
    if hybrid is None:
        raise BadInput(f"the key is of the set {name.decode('latin-1')!a}: {ONLY_HYBRIDS}")
    if kind != 2 or len(body) != 32:
        raise BadInput("the key file does not hold a private key's seed")
    return hybrid, body


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("key", type=Path, help="the private key's PEM file, encrypted or not")
    parser.add_argument("sealed", type=Path, help="the sealed message")
    info = parser.add_mutually_exclusive_group()
    info.add_argument("--info", type=os.fsencode, metavar="TEXT", help="the sender's info, if any")
    info.add_argument("--info-hex", type=bytes.fromhex, metavar="HEX", help="the same, as bytes")
    arguments = parser.parse_args()
    try:
        sealed = arguments.sealed.read_bytes()
        hybrid, private_key = read_labelled_form(read_pem(arguments.key.read_bytes()))
        plain = open_sealed(
            hybrid, private_key, sealed, arguments.info or arguments.info_hex or b""
        )
        # Closed here, so that a full disk is reported like any other failure.
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            output.write(plain)
    except (BadInput, OSError) as error:
        sys.exit(f"error: {error}")
    except UnicodeError:
        sys.exit("error: the passphrase is not text in this terminal's encoding")
    except MemoryError:
        sys.exit("error: there is not enough memory for the message, or for the key file's scrypt")
    except (EOFError, KeyboardInterrupt):
        sys.exit("error: interrupted, or no passphrase was given")


if __name__ == "__main__":
    main()
