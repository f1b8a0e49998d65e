//! What every request must pass, and what every response carries.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::problem::{Answer, Problem};
use crate::escape;
use crate::evidence::text::quoted;

/// In bytes: room for a long game, within the 65,534 that the HTTP library reads.
pub const LONGEST_ADDRESS: usize = 60_000;

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// The hosts that a request may name. Without this test, a page elsewhere could
/// point a name of its own at this machine and read the catalogue.
pub struct Hosts {
    /// Others can reach the server, so any number may be this machine's.
    is_shared: bool,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(listening_on: IpAddr, mut names: Vec<String>) -> Hosts {
        names.push("localhost".to_owned());
        let is_shared = !listening_on.is_loopback();
        Hosts { is_shared, names }
    }

    fn include(&self, host: &str) -> bool {
        let authority = host.parse::<Authority>().ok();
        let Some(authority) = authority.filter(|_| !host.contains('@')) else {
            return false;
        };
        let host = authority.host();
        let is_named = self.names.iter().any(|own| own.eq_ignore_ascii_case(host));
        let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
        is_named || number.is_ok_and(|number| number.is_loopback() || self.is_shared)
    }
}

pub fn host(headers: &HeaderMap) -> &str {
    let host = headers.get(header::HOST);
    host.and_then(|host| host.to_str().ok()).unwrap_or_default()
}

pub async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match admit(&hosts, &request) {
        Ok(()) => well_formed(next.run(request).await).await,
        Err(problem) => problem.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}

/// A figure with a control code in its text would be no XML, and show nothing.
async fn well_formed(response: Response) -> Response {
    let media_type = response.headers().get(header::CONTENT_TYPE);
    if !media_type.is_some_and(|name| name.as_bytes().starts_with(b"image/svg+xml")) {
        return response;
    }
    let (mut head, body) = response.into_parts();
    head.headers.remove(header::CONTENT_LENGTH);
    match axum::body::to_bytes(body, usize::MAX).await {
        Ok(svg) => (
            head,
            escape::text(&String::from_utf8_lossy(&svg)).into_owned(),
        )
            .into_response(),
        Err(error) => Problem::ours(error).into_response(),
    }
}

fn admit(hosts: &Hosts, request: &Request) -> Answer<()> {
    let host = host(request.headers());
    if !hosts.include(host) {
        let cause = format!(
            "this server does not answer to the host {}; `ludarium serve --allow-host NAME` adds a name",
            quoted(host)
        );
        return Err(Problem::new(StatusCode::FORBIDDEN, cause));
    }
    let length = request.uri().to_string().len();
    if length > LONGEST_ADDRESS {
        let cause =
            format!("the address has {length} characters, and the limit is {LONGEST_ADDRESS}");
        return Err(Problem::new(StatusCode::URI_TOO_LONG, cause));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_loopback_only_this_machine_is_a_host() {
        let hosts = Hosts::new([127, 0, 0, 1].into(), Vec::new());
        for own in ["localhost", "LOCALHOST:80", "127.0.0.1:8064", "[::1]:8064"] {
            assert!(hosts.include(own), "{own}");
        }
        for foreign in ["", "localhost.example", "a@localhost", "192.0.2.1:8064"] {
            assert!(!hosts.include(foreign), "{foreign}");
        }
    }

    #[test]
    fn a_shared_server_answers_to_numbers_but_only_to_the_names_given() {
        let hosts = Hosts::new([0, 0, 0, 0].into(), vec!["games.example".to_owned()]);
        assert!(hosts.include("192.0.2.1:8064") && hosts.include("games.example:8064"));
        assert!(!hosts.include("other.example"));
    }
}
