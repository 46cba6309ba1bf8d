//! Sends a line of `routes.txt` to `chalker serve`, and gives what a link or a script could rely on.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::server::Server;

pub const SERVE: &str = "serve --host 127.0.0.1 --port 0 --no-cache";

pub fn serve(program: &str) -> Server {
    Server::of(program, SERVE)
}

pub fn ask(server: &Server, question: &str) -> Value {
    let mut parts = question.split(" | ");
    let (method, address) = parts.next().unwrap().split_once(' ').unwrap();
    let reply = match method {
        "GET" => server.get(address),
        _ => {
            let input =
                |name: &str| fs::read(Path::new(crate::HERE).join("inputs").join(name)).unwrap();
            let (mut fields, mut file) = (Vec::new(), None);
            for (name, value) in split(address).1 {
                match value.strip_prefix('@').map(input) {
                    Some(bytes) if name == "file" => file = Some(bytes),
                    Some(bytes) => fields.push((name, String::from_utf8(bytes).unwrap())),
                    None => fields.push((name, value)),
                }
            }
            let fields: Vec<_> = fields
                .iter()
                .map(|(name, value)| (&**name, &**value))
                .collect();
            server.post(&fields, file.as_deref())
        }
    };
    let (path, fields) = split(&reply.path);
    let fields = fields.into_iter().map(|(name, value)| (name, value.into()));
    let text = reply.text("body");
    json!({
        "status": reply.status,
        "type": reply.headers["content-type"].to_str().unwrap().split(';').next(),
        "ends_at": { "path": path, "fields": fields.collect::<Map<_, _>>() },
        "lacks": parts.filter(|words| !text.contains(words)).collect::<Vec<_>>(),
    })
}

fn split(address: &str) -> (&str, Vec<(String, String)>) {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    (
        path,
        form_urlencoded::parse(query.as_bytes())
            .into_owned()
            .collect(),
    )
}
