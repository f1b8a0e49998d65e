//! `serve`, over HTTP. The tests that need a browser are in `tests/browser`.

mod counts;
mod evidence;
mod games;
mod keeping;
mod questions;
mod requests;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::support::Desk;

const FINDS: &str = "\
id,game,type,date,latitude,longitude,content,source
giza,Senet,Artifact,2500 BCE,29.98,31.13,A slab with thirty squares,\"Reed, A. 1950. Slabs. Cairo: Delta.\"
giza-2,Mehen,Artifact,2400 BCE,29.98,31.13,A coiled snake,\"Reed, A. 1950. Slabs. Cairo: Delta.\"
kition,Senet,Graffito,50 BCE - 50 CE,34.92,33.63,Thirty hollows in a step,\"Stone, B. 1980. Steps. Nicosia: Isle.\"
stray,Senet,Artifact,,,,A slab from nowhere,
";

/// A running server, which ends when it is dropped.
struct Site {
    desk: Desk,
    server: Child,
    /// `127.0.0.1:PORT`
    host: String,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Site {
    /// With the bundled records.
    fn bundled() -> Site {
        Site::on(Desk::new())
    }

    /// With `FINDS` alone.
    fn of_finds() -> Site {
        let desk = Desk::new();
        desk.ok(&["init", "--empty"]);
        desk.write("finds.csv", FINDS);
        desk.ok(&["import", "finds.csv"]);
        Site::on(desk)
    }

    fn on(desk: Desk) -> Site {
        let mut command = desk.command(&["serve", "--port", "0"]);
        let mut server = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let port = url.trim().strip_prefix("http://127.0.0.1:").expect(&url);
        let host = format!("127.0.0.1:{}", port.trim_end_matches('/'));
        Site { desk, server, host }
    }

    /// `host` is only what the request calls this server.
    fn send(&self, method: &str, address: &str, host: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let (address, length) = (address.split('#').next().unwrap(), body.len());
        let request = format!(
            "{method} {address} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    fn get(&self, address: &str) -> Reply {
        self.send("GET", address, &self.host, "")
    }

    /// The body of an answer that must be a success, after any redirect.
    #[track_caller]
    fn page(&self, address: &str) -> Page {
        let reply = self.get(address);
        if reply.status == 303 {
            return self.page(reply.header("location"));
        }
        let status = reply.status;
        assert_eq!(status, 200, "{address}: {}", Page::from(reply).text());
        Page {
            address: address.to_owned(),
            html: reply.body,
        }
    }

    /// Follows the first link whose tag or text holds `words`.
    #[track_caller]
    fn click(&self, page: &Page, words: &str) -> Page {
        self.page(
            &page
                .link(words)
                .unwrap_or_else(|| panic!("no link has {words:?}: {}", page.text())),
        )
    }

    #[track_caller]
    fn refuses(&self, address: &str, status: u16, cause: &str) {
        let reply = self.get(address);
        let (found, text) = (reply.status, Page::from(reply).text());
        assert!(
            found == status && text.contains(cause),
            "{address:.80}: {found} {text:.600}"
        );
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

impl Reply {
    #[track_caller]
    fn header(&self, name: &str) -> &str {
        let value = self
            .head
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_else(|| panic!("no {name} in {}", self.head))
    }
}

struct Page {
    address: String,
    html: String,
}

impl From<Reply> for Page {
    fn from(reply: Reply) -> Page {
        Page {
            address: String::new(),
            html: reply.body,
        }
    }
}

impl Page {
    /// Without its tags.
    fn text(&self) -> String {
        let pieces = self
            .html
            .split('<')
            .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
        html_escape::decode_html_entities(&pieces.collect::<String>()).into_owned()
    }

    fn link(&self, words: &str) -> Option<String> {
        let links = self
            .html
            .split("<a ")
            .skip(1)
            .filter_map(|rest| rest.split("</a>").next());
        let mut links = links.filter(|link| link.contains(words));
        let href = links.find_map(|link| link.split("href=\"").nth(1)?.split('"').next())?;
        Some(href.replace("&amp;", "&"))
    }

    #[track_caller]
    fn says(&self, words: &[&str]) -> &Page {
        let text = self.text();
        for words in words {
            assert!(
                text.contains(words),
                "{} lacks {words:?}: {text}",
                self.address
            );
        }
        self
    }
}
