//! Enough HTTP to serve one page. Each connection gets one answer, and whatever callers do, only a
//! few are open at a time.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// A connection beyond these closes the oldest, so that idle ones cannot keep a scraper out.
const MAX_CONNECTIONS: usize = 32;
const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_BYTES: u64 = 1 << 20;
const SILENCE_LIMIT: Duration = Duration::from_secs(10);
/// Accepting fails at once for as long as the process is out of files.
const ACCEPT_RETRY_INTERVAL: Duration = Duration::from_millis(100);

const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) fn serve(
    listener: &TcpListener,
    render: impl Fn() -> String + Send + Sync + 'static,
    on_eviction: impl Fn(),
) -> ! {
    let render = Arc::new(render);
    let mut open = VecDeque::<(Arc<TcpStream>, JoinHandle<()>)>::new();
    loop {
        let Ok((stream, _)) = listener.accept() else {
            thread::sleep(ACCEPT_RETRY_INTERVAL);
            continue;
        };
        open.retain(|(_, thread)| !thread.is_finished());
        if open.len() >= MAX_CONNECTIONS
            && let Some((oldest, thread)) = open.pop_front()
        {
            oldest.shutdown(Shutdown::Both).ok();
            thread.join().ok();
            on_eviction();
        }
        let (stream, render) = (Arc::new(stream), Arc::clone(&render));
        let handle = Arc::clone(&stream);
        let spawned = thread::Builder::new().spawn(move || {
            answer(&stream, &*render).ok();
            stream.shutdown(Shutdown::Both).ok();
        });
        open.extend(spawned.ok().map(|thread| (handle, thread)));
    }
}

fn answer(mut stream: &TcpStream, render: &impl Fn() -> String) -> io::Result<()> {
    stream.set_read_timeout(Some(SILENCE_LIMIT))?;
    stream.set_write_timeout(Some(SILENCE_LIMIT))?;
    let request = read_request(stream)?;
    let (status, content_type, body) = match &request {
        Some(request) if request.is_for_metrics => ("200 OK", METRICS_TYPE, render()),
        Some(_) => ("404 Not Found", "text/plain", "Try /metrics\n".into()),
        None => ("400 Bad Request", "text/plain", String::new()),
    };
    let mut response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
         Connection: close\r\n\r\n",
        body.len()
    );
    if request.is_some_and(|request| request.wants_body) {
        response += &body;
    }
    stream.write_all(response.as_bytes())?;
    // Closing with a body unread would reset the connection, and the caller might lose the answer.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(MAX_BODY_BYTES), &mut io::sink()).map(drop)
}

struct Request {
    is_for_metrics: bool,
    wants_body: bool,
}

/// `None` if it is not HTTP, or its head is too long.
fn read_request(mut stream: &TcpStream) -> io::Result<Option<Request>> {
    let (mut head, mut length) = (vec![0; MAX_HEAD_BYTES], 0);
    loop {
        let received = stream.read(&mut head[length..])?;
        length += received;
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head[..length]) {
            Ok(httparse::Status::Complete(_)) => {
                let path = request.path.and_then(|url| url.split('?').next());
                return Ok(Some(Request {
                    is_for_metrics: matches!(path, Some("/" | "/metrics")),
                    wants_body: request.method != Some("HEAD"),
                }));
            }
            Ok(httparse::Status::Partial) if received > 0 && length < MAX_HEAD_BYTES => {}
            _ => return Ok(None),
        }
    }
}
