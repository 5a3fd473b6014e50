//! Serves the site to this machine alone.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use super::site::Files;

/// Answers from memory, so that no path can reach a file outside the site.
pub fn serve(site: &Files, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}. Choose another with --port."))?;
    println!("Play at http://{}/ (Ctrl-C stops serving)", server.server_addr());
    for request in server.incoming_requests() {
        let name = match request.url().split('?').next().unwrap_or_default().trim_start_matches('/') {
            "" => "index.html",
            name => name,
        };
        let response = match site.get(name) {
            Some(contents) => Response::from_data(contents.clone()).with_header(content_type(name)),
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has hung up needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}

fn content_type(name: &str) -> Header {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    };
    Header::from_bytes("Content-Type", kind).expect("the header is ASCII")
}
