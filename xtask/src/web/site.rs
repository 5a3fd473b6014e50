//! Puts the files of the site together.
//!
//! All but a few files lie in a folder that is named after their contents. So no cache can mix two versions, and
//! the service worker's own text changes with every version, which is how a browser learns of it.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use anyhow::{Context, Result};

/// Contents by name.
pub type Files = BTreeMap<String, Vec<u8>>;

const SERVICE_WORKER: &str = "service-worker.js";

/// The site, from the sources of `dots-web` and its compiled programs.
pub fn assemble(sources: &Path, programs: &Path) -> Result<Files> {
    let mut site = files_in(&sources.join("static"))?;
    let mut assets = files_in(&sources.join("static/assets"))?;
    assets.extend(files_in(programs)?);
    for (name, folder) in [("style.css", "styles"), ("study.css", "styles/study")] {
        assets.insert(name.into(), files_in(&sources.join(folder))?.into_values().flatten().collect());
    }

    let version = BuildHasherDefault::<DefaultHasher>::default().hash_one((&site, &assets));
    let folder = format!("assets-{version:016x}/");
    site.extend(assets.into_iter().map(|(name, contents)| (format!("{folder}{name}"), contents)));

    let kept_offline: Vec<_> = site.keys().filter(|&name| name != SERVICE_WORKER).collect();
    let kept_offline = format!("{kept_offline:?}");
    fill_in(&mut site, "index.html", "assets/", &folder)?;
    fill_in(&mut site, SERVICE_WORKER, "{{version}}", &format!("{version:016x}"))?;
    fill_in(&mut site, SERVICE_WORKER, r#"["{{files}}"]"#, &kept_offline)?;
    Ok(site)
}

/// Replaces whatever is in the folder.
pub fn write(site: &Files, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    for (name, contents) in site {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().expect("a file lies in a folder"))
            .and_then(|()| fs::write(&path, contents))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// The files of a folder, without those of its subfolders.
fn files_in(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_file() && !name.starts_with('.') {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn fill_in(site: &mut Files, name: &str, placeholder: &str, value: &str) -> Result<()> {
    let contents = site.get_mut(name).with_context(|| format!("{name} is missing"))?;
    *contents = str::from_utf8(contents)?.replace(placeholder, value).into_bytes();
    Ok(())
}
