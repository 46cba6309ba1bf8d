//! The addresses to type into a browser.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use if_addrs::Interface;

/// What to tell the user of a server that listens on `bound`.
pub fn directions(bound: SocketAddr) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = |one: &&Interface| one.is_oper_up() && !one.is_link_local();
    let own: Vec<_> = interfaces
        .iter()
        .filter(usable)
        .map(Interface::ip)
        .collect();
    directions_among(bound, &own)
}

fn directions_among(bound: SocketAddr, own: &[IpAddr]) -> Vec<String> {
    let url = |ip| format!("http://{}/", SocketAddr::new(ip, bound.port()));
    let (here, mut outside) = match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST.into(), own.to_vec()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST.into(), own.to_vec()),
        ip => (ip, vec![ip]),
    };
    outside.retain(|ip| !ip.is_loopback() && ip.is_ipv4() == bound.is_ipv4());
    let outside: Vec<_> = outside.into_iter().map(url).collect();
    let phone = if bound.ip().is_loopback() {
        "For a phone on the same network, start it with --host 0.0.0.0".to_owned()
    } else if outside.is_empty() {
        "This computer is on no network that a phone could reach.".to_owned()
    } else {
        format!(
            "On a phone on the same network, open {}",
            outside.join(" or ")
        )
    };
    let stop = "Press Ctrl+C to stop.".to_owned();
    vec![format!("Chalker is at {}", url(here)), phone, stop]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_lines(bound: &str, own: &[&str]) -> Vec<String> {
        let own: Vec<_> = own.iter().map(|ip| ip.parse().unwrap()).collect();
        directions_among(bound.parse().unwrap(), &own)[..2].to_vec()
    }

    #[test]
    fn a_phone_is_given_only_addresses_that_are_listened_on() {
        let own = ["127.0.0.1", "192.0.2.7", "198.51.100.4", "2001:db8::7"];
        assert_eq!(
            first_lines("0.0.0.0:8501", &own),
            [
                "Chalker is at http://127.0.0.1:8501/",
                "On a phone on the same network, open http://192.0.2.7:8501/ or http://198.51.100.4:8501/"
            ]
        );
        assert!(first_lines("192.0.2.7:80", &own)[1].ends_with("open http://192.0.2.7:80/"));
        assert!(first_lines("[::]:81", &own)[1].ends_with("open http://[2001:db8::7]:81/"));
        assert!(first_lines("127.0.0.1:8501", &own)[1].contains("--host 0.0.0.0"));
        assert!(first_lines("0.0.0.0:8501", &own[..1])[1].contains("no network"));
    }
}
