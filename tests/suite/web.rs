//! The server of `plyad web`, and what it refuses. `tests/browser` drives its page.

use std::io::{Read, Write};
use std::net::TcpStream;

use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::driver::{Plyad, run, scratch};

struct Server {
    plyad: Plyad,
    host: String,
    secret: String,
}

impl Server {
    fn start() -> Self {
        Self::with_shelf(&scratch("web-shelf"))
    }

    fn with_shelf(folder: &str) -> Self {
        Self::of(Plyad::start(&["web", "--port", "0", "--no-open", "--shelf", folder]))
    }

    fn of(mut plyad: Plyad) -> Self {
        let url = plyad.until("").remove(0);
        let ["http:", "", host, secret, ""] = Vec::from_iter(url.split('/'))[..] else {
            panic!("{url}")
        };
        Self { host: host.into(), secret: secret.into(), plyad }
    }

    /// The status and the whole reply. In `head`, `$` stands for the secret.
    fn ask(&self, head: &str, body: &[u8]) -> (u16, String) {
        let host =
            if head.contains("Host:") { String::new() } else { format!("\nHost: {}", self.host) };
        let (line, rest) = head.split_at(head.find('\n').unwrap_or(head.len()));
        let head = format!(
            "{line} HTTP/1.1{rest}{host}\nContent-Length: {}\nConnection: close\n\n",
            body.len()
        );
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.replace('\n', "\r\n").replace('$', &self.secret);
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply)
    }

    fn connect(&self, secret: &str, origin: &str) -> Option<Socket> {
        let mut request =
            format!("ws://{}/{secret}/engine", self.host).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        let connected = tungstenite::client(request, TcpStream::connect(&self.host).unwrap());
        connected.ok().map(|(socket, _)| Socket(socket))
    }

    fn engine(&self) -> Socket {
        self.connect(&self.secret, &format!("http://{}", self.host)).unwrap()
    }

    /// The processes that it has started.
    #[cfg(target_os = "linux")]
    fn children(&self) -> Vec<String> {
        let parent = format!("PPid:\t{}\n", self.plyad.child.id());
        let all = std::fs::read_dir("/proc")
            .unwrap()
            .map(|it| it.unwrap().file_name().into_string().unwrap());
        let status = |pid: &String| std::fs::read_to_string(format!("/proc/{pid}/status"));
        all.filter(|pid| status(pid).is_ok_and(|it| it.contains(&parent))).collect()
    }
}

struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// The first reply to `command`, or else the code that the server closes with.
    fn ask(&mut self, command: &str) -> Result<String, Option<u16>> {
        self.0.send(command.into()).map_err(|_| None)?;
        match self.0.read() {
            Ok(Message::Text(text)) => Ok(text.to_string()),
            Ok(Message::Close(frame)) => Err(frame.map(|it| it.code.into())),
            _ => Err(None),
        }
    }
}

#[test]
fn only_its_own_url_host_and_origin_are_served() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:") && server.secret != Server::start().secret);
    let (status, page) = server.ask("GET /$/", b"");
    assert!(status == 200 && page.contains("default-src 'self'") && page.contains("<title>Plyad"));
    for (head, expected) in [
        ("GET /$/main.js\nHost: localhost:8000", 200),
        ("GET /$", 307),
        ("GET /", 403),
        ("GET /main.js", 403),
        ("GET /$0/", 403),
        ("GET /0/shelf", 403),
        ("GET /$/\nHost: plyad.example", 403),
        ("GET /$/\nHost: localhost.example:80", 403),
        ("PUT /$/shelf/a/2\nOrigin: http://plyad.example", 403),
        ("PUT /$/shelf/a/2\nOrigin: http://127.0.0.1:1", 403),
        ("PUT /$/shelf/a/2\nOrigin: null", 403),
        ("GET /$/../../Cargo.toml", 404),
        ("GET /$/%2Fetc%2Fpasswd", 404),
    ] {
        assert_eq!(server.ask(head, b"").0, expected, "{head}");
    }
    assert!(server.connect("0", &format!("http://{}", server.host)).is_none());
    assert!(server.connect(&server.secret, "http://plyad.example").is_none());
    assert_eq!(server.engine().ask("isready").unwrap(), "readyok");
}

#[test]
fn the_page_can_name_no_path_and_take_no_more_memory() {
    let (server, path) = (Server::start(), scratch("web.sgf"));
    for command in [
        "setoption name EvalFile value Cargo.toml",
        "setoption name evalfile value Cargo.toml",
        "setoption name Hash value 4096",
        "setoption name Threads value 64",
        "isready\nsetoption name EvalFile value Cargo.toml",
        "setoption name Seed value 1\rsetoption name EvalFile value Cargo.toml",
        "x setoption name EvalFile value Cargo.toml",
        "loadsgf Cargo.toml",
        &format!("printsgf {path}"),
    ] {
        assert_eq!(server.engine().ask(command), Err(Some(4002)), "{command}");
    }
    // An allowed word does not let another command or dialect in behind it.
    for command in
        ["position setoption name EvalFile value x".into(), format!("query printsgf {path}")]
    {
        assert!(server.engine().ask(&command).unwrap().starts_with("info string error: expected"));
    }
    assert!(!std::fs::exists(path).unwrap());
}

#[test]
fn a_record_cannot_bring_a_command_with_it() {
    let request = r#"study {"do":"new","options":{"Game":"go:9","Rules":"aga\nisready"}}"#;
    let reply = Server::start().engine().ask(request).unwrap();
    assert!(reply.starts_with("info string error:") && !reply.contains('\n'), "{reply}");
}

#[test]
fn requests_and_commands_have_a_largest_size() {
    let server = Server::start();
    let (status, reply) = server.ask("PUT /$/shelf/a/2", &vec![b'\n'; (16 << 20) + 1]);
    assert!(status == 413 && reply.ends_with("larger than 16 MiB."), "{reply}");
    let padded = |length: usize| format!("isready{}", " ".repeat(length - 7));
    assert_eq!(server.engine().ask(&padded(1 << 19)).unwrap(), "readyok");
    assert!(server.engine().ask(&padded((1 << 20) + 1)).is_err());
}

#[test]
fn engines_are_limited_and_a_closed_socket_makes_room() {
    let server = Server::start();
    let mut sockets = Vec::from_iter((0..24).map(|_| server.engine()));
    sockets.iter_mut().for_each(|it| assert_eq!(it.ask("query p1turn").unwrap(), "response true"));
    assert_eq!(server.engine().ask("query p1turn"), Err(Some(4001)));
    assert!(sockets[0].ask("go infinite").unwrap().starts_with("info"));
    // The server answers a close once the engine has ended.
    sockets[0].0.close(None).unwrap();
    while sockets[0].0.read().is_ok() {}
    #[cfg(target_os = "linux")]
    assert_eq!(server.children().len(), 23);
    assert!(server.engine().ask("query p1turn").is_ok());
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_process() {
    use crate::driver::signal;
    let server = Server::start();
    let mut socket = server.engine();
    socket.ask("go infinite").unwrap();
    let [engine] = &server.children()[..] else { panic!("one engine runs") };
    signal("INT", server.plyad.child.id());
    assert_eq!(server.plyad.finish().0, Some(130));
    assert!(!signal("0", engine));
}

#[test]
fn a_port_in_use_and_a_wrong_option_are_named() {
    let server = Server::start();
    let port = server.host.rsplit(':').next().unwrap();
    let taken = run(&["web", "--no-open", "--port", port], "");
    assert!(taken.status == 1 && taken.out.is_empty());
    assert!(taken.err.contains(&format!("cannot listen on port {port}")), "{taken:?}");
    let wrong = run(&["web", "go:99", "--no-open", "--port", "0"], "");
    assert!(wrong.status == 2 && wrong.err.contains("bad game 'go:99'"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_given_a_private_file_and_not_the_secret() {
    use std::os::unix::fs::PermissionsExt;
    use std::{fs, path::Path};

    for page_loads in [true, false] {
        // The stand-in for the desktop's opener adds its arguments to the server's own output.
        let home = crate::driver::folder("web-home");
        let opener = format!("{home}/xdg-open");
        fs::write(&opener, "#!/bin/sh\necho \"$@\" > /proc/$PPID/fd/1\n").unwrap();
        fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
        let mut server = Server::of(Plyad::with(&["web", "--port", "0"], |command| {
            command.env("HOME", &home).env("PATH", &home)
        }));
        let argument = server.plyad.until("").remove(0);
        let file = Path::new(&argument);
        assert!(argument.starts_with(&format!("{home}/plyad-web-")), "{argument}");
        assert!(!argument.contains(&server.secret));
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
        let url = format!("url=http://{}/{}/", server.host, server.secret);
        assert!(fs::read_to_string(file).unwrap().contains(&url));
        if page_loads {
            assert_eq!(server.engine().ask("isready").as_deref(), Ok("readyok"));
        } else {
            crate::driver::signal("INT", server.plyad.child.id());
            server.plyad.finish();
        }
        assert!(!file.exists());
    }
}

#[test]
fn servers_share_a_shelf_that_keeps_the_highest_version_and_stays_in_its_folder() {
    let home = crate::driver::folder("web-shared-shelf");
    let [first, second] = [(); 2].map(|()| Server::with_shelf(&format!("{home}/shelf")));
    assert!(first.ask("GET /$/shelf", b"").1.ends_with("[]"));
    for (server, version) in [(&first, 4), (&second, 10), (&first, 6)] {
        let sent = format!("version {version}");
        assert_eq!(server.ask(&format!("PUT /$/shelf/a-1/{version}"), sent.as_bytes()).0, 200);
    }
    assert!(first.ask("GET /$/shelf", b"").1.ends_with(r#"[["a-1",10]]"#));
    assert!(first.ask("GET /$/shelf/a-1/10", b"").1.ends_with("version 10"));
    for id in ["..%2Fout", "a.b", &"a".repeat(41)] {
        assert!(first.ask(&format!("PUT /$/shelf/{id}/2"), b"").1.ends_with("no game's id"));
    }
    assert_eq!(std::fs::read_dir(home).unwrap().count(), 1);
}
