//! Looks at what a secret leaves behind when it is dropped, and at what it prints.

use std::panic::{catch_unwind, set_hook, take_hook};

use frodo::DecapsulationKey;
use probe::on_large_stack;

use crate::expected::Expected;
use crate::generator::Generator;
use crate::subject::Subject;

pub(crate) fn check(subjects: &[Subject]) {
    on_large_stack(|| {
        catch_planted_leftovers();
        subjects.iter().for_each(|subject| (subject.wiping)(&mut Generator::new()));
    });
    println!("{} sets wipe and redact their secrets", subjects.len());
}

fn catch_planted_leftovers() {
    const KEY: [u8; 32] = [7; 32];
    set_hook(Box::new(|_| ()));
    let expected = || Expected::printing(format!("{KEY:?}"));
    let caught = [
        catch_unwind(|| expected().of(KEY)).is_err(),
        catch_unwind(|| expected().secret(&KEY).other(32).of(KEY)).is_err(),
        catch_unwind(|| expected().public(&KEY).of(KEY)).is_err(),
        catch_unwind(|| expected().of_owner(Box::new(KEY))).is_err(),
        catch_unwind(plant_stray_field).is_err(),
    ];
    drop(take_hook());
    assert_eq!(caught, [true; 5], "a value that is not wiped passes");
}

/// Must fail: it has the check look at a secret with 32 more bytes, which nothing wipes.
fn plant_stray_field() {
    let key = DecapsulationKey::<frodo::FrodoKem640Aes>::generate_with_rng(&mut Generator::new());
    let with_field = (key.unwrap(), [7u8; 32]);
    Expected::printing(format!("{with_field:?}")).of_owner(with_field);
}
