//! The desk: review, ledger, connections and gateway, with no window.
