//! Receives the form into memory, within its limits. A file's name is never used.

use std::ops::Deref;
use std::sync::LazyLock;

use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::{HeaderMap, StatusCode, header};
use chalker_page::Fields;
use chalker_page::limits::{BODY_MIB, FIELD_KIB, FIELDS, PASTE_KIB, too_large};

use super::lane::{Failure, Lane, Slot};
use super::limits::{LARGE_FILES, PAUSE, SMALL_FILE_KIB, UPLOAD_TIME};

/// A place is taken only once much of a file has arrived, so one that stalls holds up no question.
static LARGE: LazyLock<Lane> = LazyLock::new(|| Lane::new(LARGE_FILES));

/// A file's bytes.
#[derive(Default)]
pub struct Upload {
    bytes: Vec<u8>,
    place: Option<Slot>,
}

impl Deref for Upload {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Refuses a body by the length that it announces, before any of it is read.
pub fn check_length(headers: &HeaderMap) -> Result<(), Failure> {
    let length = headers.get(header::CONTENT_LENGTH);
    match length.and_then(|length| length.to_str().ok()?.parse::<u64>().ok()) {
        Some(length) if length > (BODY_MIB as u64) << 20 => Err(oversized(too_large())),
        _ => Ok(()),
    }
}

/// The fields, and the file if one was chosen.
pub async fn receive(request: Request) -> Result<(Fields, Option<Upload>), Failure> {
    let parts = (Multipart::from_request(request, &()).await)
        .map_err(|error| Failure(error.status(), error.body_text()))?;
    let received = tokio::time::timeout(UPLOAD_TIME, read_parts(parts)).await;
    received.map_err(|_| {
        let words = format!("The upload took more than {} s.", UPLOAD_TIME.as_secs());
        Failure(StatusCode::REQUEST_TIMEOUT, words)
    })?
}

async fn read_parts(mut parts: Multipart) -> Result<(Fields, Option<Upload>), Failure> {
    let (mut fields, mut file) = (Fields::default(), None);
    for _ in 0..=FIELDS {
        let Some(mut part) = soon(parts.next_field()).await? else {
            return Ok((fields, file));
        };
        let name = part.name().unwrap_or_default().to_owned();
        let (limit_kib, advice) = match name.as_str() {
            "file" => (BODY_MIB << 10, ""),
            "purchases" => (PASTE_KIB, " Upload it as a file instead."),
            _ => (FIELD_KIB, ""),
        };
        // A second file would wait for the place that the first holds.
        file.take_if(|_| name == "file");
        let mut upload = Upload::default();
        while let Some(chunk) = soon(part.chunk()).await? {
            upload.bytes.extend_from_slice(&chunk);
            if upload.len() > limit_kib << 10 {
                let words = format!("The field `{name}` takes up to {limit_kib} KiB.{advice}");
                return Err(oversized(words));
            }
            if upload.len() > SMALL_FILE_KIB << 10 && upload.place.is_none() {
                upload.place = Some(LARGE.slot().await?);
            }
        }
        if name != "file" {
            fields.set(&name, String::from_utf8_lossy(&upload));
        } else if part.file_name().is_some_and(|name| !name.is_empty()) || !upload.is_empty() {
            file = Some(upload);
        }
    }
    Err(oversized(format!("A form has up to {FIELDS} fields.")))
}

/// The next piece of a body, unless it pauses for too long.
async fn soon<T>(piece: impl Future<Output = Result<T, MultipartError>>) -> Result<T, Failure> {
    let stalled = |_| {
        let words = format!("The upload paused for more than {} s.", PAUSE.as_secs());
        Failure(StatusCode::REQUEST_TIMEOUT, words)
    };
    (tokio::time::timeout(PAUSE, piece).await.map_err(stalled)?).map_err(unreadable)
}

fn oversized(words: String) -> Failure {
    Failure(StatusCode::PAYLOAD_TOO_LARGE, words)
}

fn unreadable(error: MultipartError) -> Failure {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => oversized(too_large()),
        status => Failure(status, error.body_text()),
    }
}
