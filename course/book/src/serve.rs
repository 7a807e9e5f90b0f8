//! Serves the book, and rebuilds it when a page is loaded after an edit.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::course::Course;
use crate::site::Site;

const USUAL_PORT: u16 = 3000;
const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// The most that is read of a request, and how long a client may keep its thread waiting.
const MOST_BYTES: u64 = 64 * 1024;
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Default, PartialEq)]
pub struct Options {
    pub address: Option<IpAddr>,
    pub port: Option<u16>,
    pub open: bool,
}

pub fn serve(course: &Course, options: Options) -> Result<()> {
    let address = options.address.unwrap_or(LOOPBACK);
    let bind = |port| {
        let address = SocketAddr::new(address, port);
        TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))
    };
    let listener = options
        .port
        .map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
    let latest = Mutex::new((last_edit(course), Arc::new(Site::build(course)?)));
    let site = |is_page: bool| {
        let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
        let edit = is_page.then(|| last_edit(course)).flatten();
        if is_page && edit != latest.0 {
            latest.0 = edit;
            match Site::build(course) {
                Ok(fresh) => latest.1 = Arc::new(fresh),
                Err(error) => eprintln!("Still showing the last build: {error:#}"),
            }
        }
        latest.1.clone()
    };

    let own = if address.is_unspecified() {
        LOOPBACK
    } else {
        address
    };
    let url = format!(
        "http://{}/",
        SocketAddr::new(own, listener.local_addr()?.port())
    );
    println!("The book is at {url} (Ctrl-C stops it)");
    if !address.is_loopback() {
        println!("It listens on {address}: whoever can reach this machine can read it.");
    }
    if let Some(Err(error)) = options.open.then(|| open::that_detached(&url)) {
        eprintln!("Cannot start a browser ({error}); open that address yourself.");
    }
    // A thread for each client, so that a slow one holds up nobody. One that fails has left.
    thread::scope(|scope| {
        for socket in listener.incoming().flatten() {
            let _ = thread::Builder::new().spawn_scoped(scope, || answer(socket, site));
        }
    });
    Ok(())
}

fn answer(socket: TcpStream, site: impl Fn(bool) -> Arc<Site>) -> io::Result<()> {
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))?;
    let (mut input, mut head) = (BufReader::new((&socket).take(MOST_BYTES)), Vec::new());
    while input.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(io::Error::other)?;
    let (method, url) = request
        .method
        .zip(request.path)
        .ok_or(io::ErrorKind::UnexpectedEof)?;

    let path = match url
        .split('?')
        .next()
        .unwrap_or_default()
        .trim_start_matches('/')
    {
        "" => "index.html",
        path => path,
    };
    let site = site(path.ends_with(".html"));
    let missing;
    let (status, name, body) = match site.files.get(path) {
        _ if !matches!(method, "GET" | "HEAD") => ("405 Method Not Allowed", "", &[][..]),
        Some(bytes) => ("200 OK", path, &bytes[..]),
        None => {
            // The page's links must lead back from any depth.
            let page = String::from_utf8_lossy(&site.files["404.html"]);
            missing = page.replacen("<head>", "<head><base href=\"/\">", 1);
            ("404 Not Found", "404.html", missing.as_bytes())
        }
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {}\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\n\
         Connection: close\r\n\r\n",
        mime_guess::from_path(name).first_or_octet_stream(),
        body.len(),
    );
    let body = if method == "HEAD" { &[] } else { body };
    (&socket).write_all(&[head.as_bytes(), body].concat())?;
    // Closing with input unread would send a reset, which can destroy the response on its way.
    socket.shutdown(Shutdown::Write)?;
    io::copy(&mut input, &mut io::sink()).map(drop)
}

fn last_edit(course: &Course) -> Option<SystemTime> {
    let entries = Course::folders().flat_map(|folder| WalkDir::new(course.root.join(folder)));
    let edits = entries
        .flatten()
        .filter_map(|entry| entry.metadata().ok()?.modified().ok());
    edits.max()
}
