//! What the display shows, which can differ from what the page holds.

use super::Desktop;

impl Desktop {
    /// As `0xRRGGBB`.
    #[allow(dead_code, reason = "the benchmark does not look at the screen")]
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        let dump = self.command("xwd").args(["-root", "-silent"]).output();
        let dump = dump.expect("no xwd: run scripts/test").stdout;
        let word = |at: usize| -> [u8; 4] { dump[at..at + 4].try_into().unwrap() };
        let [height, byte_order, bits, line] =
            [5, 7, 11, 12].map(|field| u32::from_be_bytes(word(field * 4)) as usize);
        assert!(byte_order == 0 && bits >= 24, "not little-endian true color");
        let at = dump.len() - (height - y) * line + x * bits / 8;
        u32::from_le_bytes([dump[at], dump[at + 1], dump[at + 2], 0])
    }
}
