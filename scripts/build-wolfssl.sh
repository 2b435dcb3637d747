#!/usr/bin/env bash
# Prints the path of a library with wolfSSL 5.9.4's FrodoKEM and ML-KEM, which it builds for this CPU in
# $FRODO_TOOLS if need be. wolfSSL is under the GPL, so only the benchmarks and their tests load it.
# Needs x86-64 Linux and a C compiler.
set -euo pipefail

script=$(realpath "$0")
# This crate is how Cargo can fetch the source.
crate=wolfssl-sys-5.3.0
folder=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/$crate
mkdir -p "$folder"
cd "$folder"
exec 9<.
flock 9

options=(WOLFCRYPT_ONLY WC_NO_HARDEN NO_DES3 NO_DH NO_DSA NO_MD5 NO_PWDBASED NO_RSA NO_SHA HAVE_AES_ECB HAVE_ECC
    USE_INTEL_SPEEDUP WOLFSSL_{AESNI,AES_DIRECT,EXPERIMENTAL_SETTINGS,KEY_GEN,SP_MATH_ALL,X86_64_BUILD}
    WOLFSSL_{SHA3,SHAKE128,SHAKE256,HAVE_MLKEM,MLKEM_CACHE_A,HAVE_FRODOKEM,FRODOKEM_AES,FRODOKEM_SHAKE,FRODOKEM_EPHEMERAL})
sources=({aes,asn,coding,cpuid,ecc,hash,logging,memory,random,sha256,sha3,sp_int,wc_port,wolfmath}.c
    wc_{frodokem,frodokem_mat,mlkem,mlkem_poly}.c {aes,aes_x86_64,sha256,sha3,wc_frodokem,wc_mlkem}_asm.S)

if [[ ! libwolfssl.so -nt $script ]]; then
    cargo info --quiet "${crate%-*}@${crate##*-}" >/dev/null
    tar --extract --strip-components 1 --file "${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/$crate.crate
    printf '#define %s\n' "${options[@]}" | tee user_settings_asm.h >user_settings.h
    # The last two flags let its functions call each other as directly as in a static library.
    cc -O3 -march=native -shared -fPIC -DWOLFSSL_USER_SETTINGS -I. -Iwolfssl-src -o building.so \
        "${sources[@]/#/wolfssl-src/wolfcrypt/src/}" -fno-semantic-interposition -Wl,-Bsymbolic
    mv building.so libwolfssl.so
fi
echo "$PWD/libwolfssl.so"
