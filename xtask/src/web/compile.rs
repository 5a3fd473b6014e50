//! Compiles the three programs of `dots-web` to WebAssembly, with the JavaScript that loads them.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PROGRAMS: [&str; 3] = ["dots-page", "dots-study", "dots-worker"];

/// Builds under `target`, and returns the folder of the files that a browser loads.
///
/// It calls the `cargo` that is first on the path, which may be another than the one that built this program.
pub fn programs(root: &Path, target: &Path, quick: bool) -> Result<PathBuf> {
    require_standard_library()?;
    let profile = if quick { "quick-site" } else { "site" };
    let status = Command::new("cargo")
        .current_dir(root)
        .args(["build", "--package", "dots-web", "--features", "browser"])
        .args(["--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(target)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the page did not compile");

    let compiled = target.join(TARGET).join(profile);
    let bound = compiled.join("bound");
    for program in PROGRAMS {
        Bindgen::new()
            .input_path(compiled.join(program).with_extension("wasm"))
            .web(true)?
            .omit_default_module_path(false)
            .remove_name_section(!quick)
            .remove_producers_section(true)
            .generate(&bound)
            .with_context(|| format!("cannot bind {program} to JavaScript"))?;
    }
    Ok(bound)
}

fn require_standard_library() -> Result<()> {
    let answer = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    ensure!(
        Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir(),
        "Rust's WebAssembly target is missing. Install it with:\n\n    rustup target add {TARGET}"
    );
    Ok(())
}
