//! Our KEMs beside wolfSSL, the fastest peer.

use benches::wolfssl::{Key, exchange};
use benches::{Table, parsed_exchange};
use frodo::*;
use newhope::NewHope1024Cca;

pub(crate) fn rows(table: &mut Table) {
    frodo_row::<EFrodoKem640Aes>(table);
    frodo_row::<EFrodoKem976Aes>(table);
    frodo_row::<EFrodoKem1344Aes>(table);
    frodo_row::<EFrodoKem640Shake>(table);
    frodo_row::<EFrodoKem976Shake>(table);
    frodo_row::<EFrodoKem1344Shake>(table);
    row::<NewHope1024Cca>(table, "wolfSSL ML-KEM-1024", Key::ml_kem_1024);
}

fn frodo_row<K: CcaSecure>(table: &mut Table) {
    row::<K>(table, "wolfSSL", Key::frodo_kem::<K>);
}

fn row<K: Kem>(table: &mut Table, peer: &str, key: fn() -> Key) {
    if table.wants(K::NAME) {
        table.row((K::NAME, parsed_exchange::<K>()), (peer, exchange(key)));
    }
}
