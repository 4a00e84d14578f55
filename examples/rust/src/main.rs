//! Builds any recipe, and prints the hash of its GLB file.

mod craton;
mod ffi;

use std::path::Path;
use std::process::ExitCode;

fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf29ce484222325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3)
    })
}

fn hash_of(recipe: &Path) -> Result<u64, craton::Error> {
    let glb = craton::Context::new()?.build(recipe)?.to_glb()?;
    Ok(fnv1a(&glb))
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [recipe] = arguments.as_slice() else {
        eprintln!("usage: build-recipe RECIPE");
        return ExitCode::from(2);
    };
    match hash_of(Path::new(recipe)) {
        Ok(hash) => {
            println!("{hash:016x}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
