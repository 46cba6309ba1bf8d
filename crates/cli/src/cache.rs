//! Solved tables in the user's cache folder, a file each.
//!
//! A file is never changed, only put in place whole or removed, so processes need no lock. Its name
//! is only a hint: the library checks that the bytes are whole and answer the question.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use chalker_darts::{Duel, Game, Position, Skill};
use etcetera::BaseStrategy;

use crate::files;

/// Sixty tables from 501, or four of the largest.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 500;
const EXTENSION: &str = "chalker-table";

/// The tables of one game between two skills.
pub struct Cache<'a> {
    folder: PathBuf,
    game: &'a Game,
    skills: [Skill; 2],
    /// How the names of their files begin.
    prefix: String,
}

impl<'a> Cache<'a> {
    /// `None` for a user with no home folder.
    pub fn new(game: &'a Game, skills: [Skill; 2]) -> Option<Self> {
        let folder = match std::env::var_os("CHALKER_CACHE_DIR") {
            Some(folder) if !folder.is_empty() => folder.into(),
            _ => (etcetera::base_strategy::choose_native_strategy()
                .ok()?
                .cache_dir())
            .join("chalker"),
        };
        let mut hasher = DefaultHasher::new();
        format!("{game:?}{skills:?}").hash(&mut hasher);
        let prefix = format!("{:016x}-", hasher.finish());
        Some(Self {
            folder,
            game,
            skills,
            prefix,
        })
    }

    /// The smallest table that covers `starts`.
    pub fn find(&self, starts: [Position; 2]) -> Option<Duel> {
        let mut large_enough: Vec<Entry> = entries(&self.folder, EXTENSION)
            .filter(|entry| self.may_cover(&entry.path, starts) == Some(true))
            .collect();
        large_enough.sort_by_key(|entry| entry.bytes);
        large_enough.into_iter().find_map(|entry| {
            let bytes = (entry.bytes <= MOST_BYTES).then(|| fs::read(&entry.path).ok())??;
            let duel = Duel::from_bytes(self.game, self.skills, &bytes)?;
            // A table that cannot be marked as used is only removed sooner.
            // Windows sets a time only through a handle that may write.
            let file = File::options().write(true).open(&entry.path);
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
            duel.covers(starts).then_some(duel)
        })
    }

    pub fn keep(&self, starts: [Position; 2], duel: &Duel) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        let [first, second] = starts.map(label);
        let name = format!("{}{first}-{second}.{EXTENSION}", self.prefix);
        sweep(&self.folder);
        let path = self.folder.join(name);
        (files::replace(&path, &duel.to_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        evict(&self.folder, MOST_BYTES, MOST_FILES);
        Ok(())
    }

    fn may_cover(&self, path: &Path, starts: [Position; 2]) -> Option<bool> {
        let labels = path.file_stem()?.to_str()?.strip_prefix(&self.prefix)?;
        let (first, second) = labels.split_once('-')?;
        let covers = |solved: &str, asked: Position| {
            let score: u32 = solved.trim_end_matches(NOT_IN).parse().ok()?;
            Some(solved == label(asked) || (asked.is_in() && asked.score() <= score))
        };
        Some(covers(first, starts[0])? && covers(second, starts[1])?)
    }
}

const NOT_IN: &str = "out";

fn label(start: Position) -> String {
    format!(
        "{}{}",
        start.score(),
        if start.is_in() { "" } else { NOT_IN }
    )
}

struct Entry {
    path: PathBuf,
    bytes: u64,
    used: SystemTime,
}

/// Our files only: the user may have chosen a folder that holds others.
fn entries(folder: &Path, extension: &str) -> impl Iterator<Item = Entry> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    listed.filter_map(move |entry| {
        let (path, metadata) = (entry.path(), entry.metadata().ok()?);
        let (bytes, used) = (metadata.len(), metadata.modified().ok()?);
        (path.extension()? == extension && metadata.is_file()).then_some(Entry {
            path,
            bytes,
            used,
        })
    })
}

/// Removes what writers left who were killed. One that lives holds its file's lock.
fn sweep(folder: &Path) {
    for entry in entries(folder, files::PARTIAL_EXTENSION) {
        // A file is empty for a moment before it is locked.
        let is_new = entry.bytes == 0 && entry.used.elapsed().is_ok_and(|age| age.as_secs() < 10);
        if !is_new && File::open(&entry.path).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path);
        }
    }
}

/// Removes the tables that were used longest ago, until the rest are within the limits.
fn evict(folder: &Path, most_bytes: u64, most_files: usize) {
    let mut entries: Vec<Entry> = entries(folder, EXTENSION).collect();
    entries.sort_by_key(|entry| Reverse(entry.used));
    let mut bytes = 0;
    for (kept, entry) in entries.into_iter().enumerate() {
        bytes += entry.bytes;
        if bytes > most_bytes || kept >= most_files {
            // Another process may have removed it first.
            let _ = fs::remove_file(entry.path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_partial_file_goes_once_nobody_writes_it() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a.chalker-partial", "b.chalker-partial", "c.partial"]
            .map(|name| folder.path().join(name));
        paths
            .iter()
            .for_each(|path| fs::write(path, "half").unwrap());
        let writer = File::open(&paths[0]).unwrap();
        writer.lock().unwrap();
        sweep(folder.path());
        assert_eq!(paths.map(|path| path.exists()), [true, false, true]);
    }

    #[test]
    fn eviction_takes_the_least_recently_used_tables_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let names = [
            "notes.txt",
            "a.chalker-table",
            "b.chalker-table",
            "c.chalker-table",
        ];
        for (second, name) in (1..).zip(names) {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second))
                .unwrap();
        }
        let left = || names.map(|name| folder.path().join(name).exists());
        evict(folder.path(), 300, 3);
        assert_eq!(left(), [true; 4]);
        evict(folder.path(), 299, 3);
        assert_eq!(left(), [true, false, true, true]);
        evict(folder.path(), 300, 1);
        assert_eq!(left(), [true, false, false, true]);
    }
}
