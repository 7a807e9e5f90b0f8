//! Serves the book on loopback, and rebuilds it when a page is loaded after an edit.

use std::net::{Ipv4Addr, TcpListener};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Response, Server};
use walkdir::WalkDir;

use crate::course::{Course, STEPS};
use crate::site::Site;

const USUAL_PORT: u16 = 3000;

pub fn serve(course: &Course, port: Option<u16>) -> Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0))?,
    };
    let mut built_from = last_edit(course);
    let mut site = Site::build(course)?;
    println!(
        "The book is at http://{}/ (Ctrl-C stops it)",
        listener.local_addr()?
    );

    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    for request in server.incoming_requests() {
        let path = request
            .url()
            .split('?')
            .next()
            .unwrap_or_default()
            .trim_start_matches('/');
        let path = if path.is_empty() { "index.html" } else { path };
        if path.ends_with(".html") && last_edit(course) != built_from {
            built_from = last_edit(course);
            match Site::build(course) {
                Ok(fresh) => site = fresh,
                Err(error) => eprintln!("Still showing the last build: {error:#}"),
            }
        }
        let response = match site.files.get(path) {
            Some(bytes) => Response::from_data(&bytes[..]).with_header(content_type(path)),
            None => Response::from_string("The book has no such page.").with_status_code(404),
        };
        // A browser that left before the answer is no reason to stop.
        request.respond(response).ok();
    }
    Ok(())
}

fn last_edit(course: &Course) -> Option<SystemTime> {
    let folders = STEPS
        .map(|step| step.name)
        .into_iter()
        .chain(["docs", "course/book/theme"]);
    let entries = folders
        .flat_map(|folder| WalkDir::new(course.root.join(folder)))
        .flatten();
    entries
        .filter_map(|entry| entry.metadata().ok()?.modified().ok())
        .max()
}

fn content_type(path: &str) -> Header {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    Header::from_bytes("Content-Type", kind.as_ref()).expect("a media type is ASCII")
}
