#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(frodo_fuzz::pake::CASES, input);
});
