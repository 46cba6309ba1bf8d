//! `chalker serve`: the page, over HTTP.

mod address;
mod connections;
mod duels;
mod lane;
mod limits;
mod routes;
mod upload;

use std::io::{ErrorKind, Write};

use anyhow::{Result, anyhow};
use clap::Args;
use tokio::net::TcpListener;

use crate::duels::CacheArg;
use crate::terminal::Terminal;

/// Start the page for darts and tiers, for a browser here or a phone beside the board
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker serve\n  chalker serve --host 0.0.0.0 --port 8080")]
pub struct Serve {
    /// The address to listen on; 0.0.0.0 lets in a phone, and anyone else on your network
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = 8501)]
    port: u16,
    #[command(flatten)]
    cache: CacheArg,
}

impl Serve {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let out = &mut terminal.out;
        tokio::runtime::Runtime::new()?.block_on(async {
            let listener = self.listen().await?;
            for line in address::directions(listener.local_addr()?) {
                writeln!(out, "{line}")?;
            }
            out.flush()?;
            connections::serve(listener, &self.host, routes::all(self.cache)).await
        })
    }

    async fn listen(&self) -> Result<TcpListener> {
        let (host, port) = (self.host.trim_matches(['[', ']']), self.port);
        TcpListener::bind((host, port)).await.map_err(|error| {
            let advice = match error.kind() {
                ErrorKind::AddrInUse | ErrorKind::PermissionDenied => "choose another --port",
                _ => "--host takes an address of this computer, or 0.0.0.0 for all of them",
            };
            anyhow!("cannot listen on {host}, port {port}: {error}; {advice}")
        })
    }
}
