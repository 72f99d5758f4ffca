//! Finds whom to answer in a line that is not sound JSON, or is too long to hold.

use rmcp::model::RequestId;
use serde::Deserialize;
use serde_json::{Map, Value};

/// No id is longer.
const LONGEST_MEMBER: usize = 1024;

/// Reads the outermost members one by one, and passes over all that is nested in them.
#[derive(Default)]
pub struct Envelope {
    pub id: Option<RequestId>,
    has_method: bool,
    is_reply: bool,
    member: Vec<u8>,
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Envelope {
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let was_outermost = self.depth == 1;
            match byte {
                _ if self.escaped => self.escaped = false,
                b'\\' => self.escaped = self.in_string,
                b'"' => self.in_string = !self.in_string,
                _ if self.in_string => {}
                b',' | b'}' | b'\n' if was_outermost => {
                    self.end_member();
                    continue;
                }
                b'{' | b'[' if self.depth == 0 => {
                    self.depth = 1;
                    continue;
                }
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if (was_outermost || self.depth == 1) && self.member.len() < LONGEST_MEMBER {
                self.member.push(byte);
            }
        }
    }

    /// An answer to a reply could start an endless exchange. A notification takes none either, but
    /// a call that was cut short before its id looks like one.
    pub fn awaits_answer(&self) -> bool {
        !self.is_reply
            && (self.id.is_some() || !self.has_method || self.depth > 1 || self.in_string)
    }

    fn end_member(&mut self) {
        let object = [b"{", &self.member[..], b"}"].concat();
        self.member.clear();
        for (name, value) in serde_json::from_slice::<Map<_, Value>>(&object).unwrap_or_default() {
            match &*name {
                "id" => self.id = RequestId::deserialize(value).ok(),
                "method" => self.has_method = true,
                "result" | "error" => self.is_reply = true,
                _ => {}
            }
        }
    }
}
