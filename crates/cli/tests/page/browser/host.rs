//! What the browser looks at: `chalker serve`, or the site on a plain file server under a sub-path.

use std::path::{Path, PathBuf};
use std::process::Command;

use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tower_http::services::ServeDir;

use crate::server::Server;

pub enum Host {
    Serve(Server),
    Site {
        address: String,
        /// A copy of the site, which a test may change.
        folder: tempfile::TempDir,
        server: Option<Runtime>,
    },
}

impl Host {
    pub fn start() -> Self {
        let Some(site) = std::env::var_os("CHALKER_SITE") else {
            return Self::Serve(Server::start());
        };
        let (folder, server) = (tempfile::tempdir().unwrap(), Runtime::new().unwrap());
        copy(&PathBuf::from(site), folder.path());
        let listener = server.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = format!("http://{}/apps/chalker/", listener.local_addr().unwrap());
        let files = axum::Router::new().nest_service("/apps/chalker", ServeDir::new(folder.path()));
        server.spawn(async { axum::serve(listener, files).await });
        Self::Site {
            address,
            folder,
            server: Some(server),
        }
    }

    pub fn url(&self, route: &str) -> String {
        match self {
            Self::Serve(server) => server.url(route),
            Self::Site { address, .. } => format!("{address}#{route}"),
        }
    }

    /// Sends `chalker serve` a signal, such as `STOP` to make it hang.
    pub fn signal(&self, signal: &str) {
        if let Self::Serve(server) = self {
            let kill = format!("kill -{signal} {}", server.process_id());
            assert!(
                Command::new("sh")
                    .args(["-c", &kill])
                    .status()
                    .unwrap()
                    .success()
            );
        }
    }
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}
