//! Reading and writing the files that the user names. `-` is standard input.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How messages refer to `path`.
pub fn name(path: &Path) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", name(path)))?;
    Ok(Box::new(file))
}

/// The whole of a text file of at most `limit_mib` MiB, without its byte order mark.
pub fn read_text(path: &Path, limit_mib: u64) -> Result<String> {
    let limit = limit_mib << 20;
    let mut text = String::new();
    let read = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(open(path)?)
        .take(limit + 1)
        .read_to_string(&mut text);
    match read {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            bail!("{} is not UTF-8 text; save it as UTF-8", name(path))
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", name(path))),
        Ok(bytes) if bytes as u64 > limit => {
            bail!("{} is larger than the limit of {limit_mib} MiB", name(path))
        }
        Ok(_) => Ok(text),
    }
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
