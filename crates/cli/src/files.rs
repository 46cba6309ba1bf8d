//! Reading and writing the files that the user names. `-` is standard input.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use chalker_answers::input::Input;

pub fn open(path: &Path) -> Result<Input<'static>> {
    let (name, reader): (_, Box<dyn Read + Send>) = if path == "-" {
        ("standard input".to_owned(), Box::new(io::stdin()))
    } else {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        (name, Box::new(file))
    };
    Ok(Input { name, reader })
}

/// Replaces `path` in one step, so that a failure leaves what was there.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != "");
        // Not `tempfile()`, whose files only their owner can read.
        let mut file = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |path| {
                File::create_new(path)
            })?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
