//! Drives headless Chromium with the DevTools protocol, over pipes so that no port is opened.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// Chromium reads commands from descriptor 3 and answers on 4.
const LAUNCH: &str = r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --disable-dev-shm-usage --window-size=1440,1000";

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    tab: Option<Value>,
    calls: u64,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Browser {
        let profile = tempfile::tempdir().unwrap();
        let mut child = Command::new("sh")
            .args(["-c", LAUNCH, "sh"])
            .args(FLAGS.split_whitespace())
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .args(
                rustix::process::geteuid()
                    .is_root()
                    .then_some("--no-sandbox"),
            )
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut all = output.split(0).map_while(Result::ok);
            all.try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).ok()?).ok())
        });
        let mut browser = Browser {
            child,
            messages,
            events: Vec::new(),
            tab: None,
            calls: 0,
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.tab = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn receive(&self) -> Value {
        self.messages
            .recv_timeout(Duration::from_secs(120))
            .expect("no answer: is `chromium` on PATH?")
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut command = json!({"id": self.calls, "method": method, "params": params});
        if let Some(tab) = &self.tab {
            command["sessionId"] = tab.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{command}\0").expect("is `chromium` on PATH?");
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn open(&mut self, page: &Path) {
        self.events.clear();
        self.call(
            "Page.navigate",
            json!({"url": format!("file://{}", page.display())}),
        );
        while self.events("Page.loadEventFired").is_empty() {
            self.events.push(self.receive());
        }
    }

    /// The parameters of each such event since the page was opened.
    pub fn events(&self, method: &str) -> Vec<&Value> {
        let named = self.events.iter().filter(|it| it["method"] == method);
        named.map(|it| &it["params"]).collect()
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].take()
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let script =
            format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent)");
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        self.eval(&format!("document.querySelector({selector:?}).click()"));
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "ArrowDown" => (40, ""),
            character => (0, character),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn tab_to(&mut self, selector: &str) {
        let is_there = format!("document.activeElement.matches({selector:?})");
        let reached = (0..40).any(|_| {
            self.press("Tab");
            self.eval(&is_there) == true
        });
        assert!(reached, "Tab does not reach {selector}");
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes the pipe, at which Chromium ends its helpers and itself.
        let _ = self.child.wait();
    }
}
