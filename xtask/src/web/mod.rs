//! Builds the site, and serves it: `cargo xtask web`.

mod compile;
mod serve;
mod site;

use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Also serve the site on the loopback address, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on; with 0, any free one
    #[arg(long, default_value_t = 8080, requires = "serve")]
    port: u16,
    /// Build in seconds, for working on the page; the site is then large and slow
    #[arg(long)]
    quick: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace");
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
    let target = std::path::absolute(target)?;

    let programs = compile::programs(root, &target.join("wasm"), args.quick)?;
    let site = site::assemble(&root.join("dots-web"), &programs)?;
    let folder = target.join("site");
    site::write(&site, &folder)?;
    println!("The site is in {}", folder.display());
    if args.serve { serve::serve(&site, args.port) } else { Ok(()) }
}
