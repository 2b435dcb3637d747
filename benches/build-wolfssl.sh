#!/usr/bin/env bash
# Prints the path of a library with wolfSSL 5.9.4's FrodoKEM and ML-KEM, which it builds in $FRODO_TOOLS if
# need be. wolfSSL is under the GPL, so only the benchmarks and their tests use it.
#   build-wolfssl.sh           a shared library for this CPU. Needs x86-64 Linux and a C compiler.
#   build-wolfssl.sh aarch64   a static one for the ARM model. Needs the cross compiler.
set -euo pipefail

script=$(realpath "$0")
# This crate is how Cargo can fetch the source.
crate=wolfssl-sys-5.3.0
folder=${FRODO_TOOLS:-$HOME/.cache/frodo-tools}/$crate${1:+-$1}
mkdir -p "$folder"
cd "$folder"
exec 9<.
flock 9

options=(WOLFCRYPT_ONLY WC_NO_HARDEN NO_DES3 NO_DH NO_DSA NO_MD5 NO_PWDBASED NO_RSA NO_SHA HAVE_AES_ECB HAVE_ECC
    WOLFSSL_{AES_DIRECT,EXPERIMENTAL_SETTINGS,KEY_GEN,SP_MATH_ALL}
    WOLFSSL_{SHA3,SHAKE128,SHAKE256,HAVE_MLKEM,MLKEM_CACHE_A,HAVE_FRODOKEM,FRODOKEM_AES,FRODOKEM_SHAKE,FRODOKEM_EPHEMERAL})
sources=({aes,asn,coding,cpuid,ecc,hash,logging,memory,random,sha256,sha3,sp_int,wc_port,wolfmath}.c
    wc_{frodokem,frodokem_mat,mlkem,mlkem_poly}.c)
if [[ ${1:-} == aarch64 ]]; then
    library=libwolfssl.a
    options+=(WOLFSSL_{ARMASM,ARMASM_CRYPTO_SHA3,AARCH64_BUILD})
    sources+=(port/arm/armv8-{aes,sha256,sha3,frodokem,mlkem}-asm.S)
    build() {
        aarch64-linux-gnu-gcc -c -march=armv8.2-a+crypto "$@"
        ar rcs building ./*.o
    }
else
    library=libwolfssl.so
    options+=(USE_INTEL_SPEEDUP WOLFSSL_{AESNI,X86_64_BUILD})
    sources+=({aes,aes_x86_64,sha256,sha3,wc_frodokem,wc_mlkem}_asm.S)
    # The last two flags let its functions call each other as directly as in a static library.
    build() { cc -march=native -shared -fPIC -o building "$@" -fno-semantic-interposition -Wl,-Bsymbolic; }
fi

if [[ ! $library -nt $script ]]; then
    cargo info --quiet "${crate%-*}@${crate##*-}" >/dev/null
    tar --extract --strip-components 1 --file "${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/$crate.crate
    printf '#define %s\n' "${options[@]}" | tee user_settings_asm.h >user_settings.h
    build -O3 -DWOLFSSL_USER_SETTINGS -I. -Iwolfssl-src "${sources[@]/#/wolfssl-src/wolfcrypt/src/}"
    mv building $library
fi
echo "$PWD/$library"
