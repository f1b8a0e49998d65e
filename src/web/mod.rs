//! The catalogue in a browser. Pages are made here, of plain links and forms.
//! The server keeps nothing between requests: all that a page shows follows
//! from its address and the catalogue as it then stands.

mod address;
mod assets;
mod basis;
mod explore;
mod facets;
mod game;
mod guard;
mod layout;
mod map;
mod play;
mod problem;
mod questions;
mod record;
mod routes;
mod ruleset;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use guard::Hosts;

pub struct Server {
    listener: TcpListener,
    catalogue: PathBuf,
    hosts: Hosts,
}

impl Server {
    /// `names` are the host names to answer to, besides `localhost`.
    pub fn bind(address: SocketAddr, catalogue: PathBuf, names: Vec<String>) -> io::Result<Server> {
        Ok(Server {
            listener: TcpListener::bind(address)?,
            catalogue,
            hosts: Hosts::new(address.ip(), names),
        })
    }

    pub fn url(&self) -> io::Result<String> {
        let mut address = self.listener.local_addr()?;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        Ok(format!("http://{address}/"))
    }

    /// Serves until the process is ended.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .enable_all()
            .build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::all(self.catalogue, self.hosts)).await
        })
    }
}
