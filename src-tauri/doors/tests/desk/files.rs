//! Downloads, for an agent and in the window.

use std::{
    fs,
    io::{self, Read, Write},
    net::{TcpListener, TcpStream},
    thread,
    time::Duration,
};

use carrel_common::profile::Profile;
use carrel_demo::{Dialect, Library};
use serde_json::json;

use crate::{
    bench::{Bench, eventually},
    errands::each,
};

#[test]
fn an_attachment_is_found_by_handle_key_or_item_and_an_expired_handle_is_renewed() {
    for dialect in [Dialect::V1Early, Dialect::V1Late, Dialect::V2A, Dialect::V2B] {
        let mut bench = Bench::on(dialect);
        bench.start_task("Fetch the PDF", None);
        bench.call("library.get_item_attachments", json!("ARTBAS22"));
        let handle = bench.show_task()["handles"][0]["value"].as_str().unwrap().to_owned();
        let pdf = bench.download(&handle).unwrap();
        assert!(pdf.starts_with(b"%PDF"));
        bench.host.advance_clock(Duration::from_secs(3600));
        assert_eq!(bench.download(&handle).unwrap(), pdf);
        bench.host.restart().unwrap();
        for name in [&handle, "PDFBAS22", "1:PDFBAS22", "ARTBAS22"] {
            assert_eq!(bench.download(name).unwrap(), pdf, "{name} on {dialect:?}");
        }
        let files = bench.show_task()["artifacts"].take();
        assert_eq!(each(&files, "name"), json!(["Mbeki and Halvorsen 2021.pdf"]));
        assert_eq!(files[0]["verified"], true);
        assert_eq!(bench.download("PDFMISS2").unwrap_err().code, "file_unavailable");
        assert_eq!(bench.download("file-unheard-of").unwrap_err().code, "file_not_found");
        bench.finish("completed");
    }
}

#[test]
fn a_product_comes_as_a_zip_and_an_asset_as_itself() {
    let mut bench = Bench::on(Dialect::V1Late);
    bench.start_task("Download the report", None);
    let product = bench.window("Products", json!({}))["all"][0].take();
    let asset = product["files"][0]["handle"].as_str().unwrap();
    assert!(bench.download(product["id"].as_str().unwrap()).unwrap().starts_with(b"PK"));
    let report = bench.download(asset).unwrap();
    assert!(report.starts_with(format!("# {}", product["title"].as_str().unwrap()).as_bytes()));

    let input = json!({"productId": product["id"], "assetId": "report"});
    let handle = bench.call("workflow_products.read_asset", input)["file"]["fileId"].take();
    bench.host.restart().unwrap();
    assert_eq!(bench.download(handle.as_str().unwrap()).unwrap(), report);
    assert_eq!(bench.download("no-such").unwrap_err().code, "workflow_product_not_found");
    assert_eq!(Bench::new().window("Products", json!({})), json!({"kind": "unsupported"}));
}

#[test]
fn the_window_saves_only_where_the_dialog_says() {
    let mut bench = Bench::new();
    bench.start_task("Which files does it have?", None);
    bench.call("library.get_item_attachments", json!("ARTBAS22"));
    bench.show_task();
    let file = bench.window("TaskFiles", json!({}))[0]["files"][0].take();
    assert_eq!(file["name"], "Mbeki and Halvorsen 2021.pdf");
    let download = json!({"handle": file["handle"], "task": bench.task});
    assert_eq!(bench.window("Download", download.clone()), json!(null));
    let path = bench.choose("paper.pdf");
    assert_eq!(bench.window("Download", download), json!({"path": path, "verified": true}));
    assert_eq!(fs::read(path).unwrap(), bench.download("PDFBAS22").unwrap());
}

#[test]
fn a_hosts_file_name_stays_one_plain_name() {
    let names = [
        ("../../.bashrc", "bashrc"),
        ("C:\\x\\NUL.txt", "_NUL.txt"),
        ("a\u{202e}fdp.exe", "afdp.exe"),
        ("..", "_"),
        ("論文: 1?.pdf", "論文_ 1_.pdf"),
    ];
    for (offered, safe) in names {
        assert_eq!(carrel_evidence::safe_file_name(offered), safe);
    }
}

/// Puts a relay before the demo host that passes each answer through `alter`, and then falls silent.
fn bench_whose_files(alter: fn(String) -> String) -> Bench {
    let (bench, relay) = (Bench::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let path = bench.folder.path().join("bridge-profile.json");
    let profile = Profile::read(&path).unwrap();
    let host = profile.endpoint.split('/').nth(2).unwrap().to_owned();
    let endpoint = profile.endpoint.replace(&host, &relay.local_addr().unwrap().to_string());
    Profile { endpoint, ..profile }.write(&path).unwrap();
    thread::spawn(move || {
        for mut client in relay.incoming().flatten() {
            let (mut server, mut answer) = (TcpStream::connect(&host).unwrap(), String::new());
            let mut ends = (client.try_clone().unwrap(), server.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut ends.0, &mut ends.1));
            server.read_to_string(&mut answer).unwrap();
            client.write_all(alter(answer).as_bytes()).ok();
        }
    });
    bench
}

#[test]
fn a_download_is_unverified_without_a_checksum_and_absent_if_wrong_or_cancelled() {
    let pdf = json!({"handle": "PDFBAS22"});
    let unchecked = bench_whose_files(|answer| {
        answer.replace("X-Zotero-Bridge-Sha256", "X-Other").replace(r#""sha256":"#, r#""others":"#)
    });
    unchecked.choose("paper.pdf");
    assert_eq!(unchecked.window("Download", pdf.clone())["verified"], false);

    let damaged = bench_whose_files(|answer| answer.replace("%PDF", "%FDP"));
    let path = damaged.choose("paper.pdf");
    assert_eq!(damaged.try_window("Download", pdf.clone()).unwrap_err().code, "checksum_mismatch");
    assert!(!path.exists());

    let stalled = bench_whose_files(|answer| match answer.contains("%PDF") {
        true => answer[..answer.len() - 10].to_owned(),
        false => answer,
    });
    let folder = stalled.choose("saved/paper.pdf").parent().unwrap().to_owned();
    let files_there = || fs::read_dir(&folder).map_or(0, Iterator::count);
    thread::scope(|scope| {
        let download = scope.spawn(|| stalled.window("Download", pdf.clone()));
        eventually("the download has begun", || files_there() == 1);
        stalled.window("CancelDownload", pdf.clone());
        assert_eq!(download.join().unwrap(), json!(null));
    });
    assert_eq!(files_there(), 0);
}

#[test]
fn only_old_copies_that_no_open_proposal_needs_are_removed() {
    let mut bench = Bench::on(Dialect::V1Late);
    let upload = |bytes: &[u8]| {
        let file =
            bench.json("POST", "/bridge/v1/files/upload", &[], bytes).unwrap()["file"].take();
        (
            file["fileId"].clone(),
            bench.home.uploads_dir().join(&file["sha256"].as_str().unwrap()[7..]),
        )
    };
    let [(id, needed), (forgotten, unused), (_, recent)] =
        [b"a", b"b", b"c"].map(|bytes| upload(bytes));
    bench.propose(json!({"operation": "item.attachFile", "item": "ARTPEAT2", "fileId": id}));
    let result = bench.home.results_dir().join("0123456789abcdef");
    std::fs::create_dir_all(result.join("result")).unwrap();
    for copy in [&needed, &unused, &result] {
        std::fs::File::open(copy).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    bench.restart();
    assert_eq!(
        [needed, unused, recent, result].map(|copy| copy.exists()),
        [true, false, true, false]
    );
    let ledger = rusqlite::Connection::open(bench.home.ledger_file()).unwrap();
    let mut named = ledger.prepare("SELECT 1 FROM uploads WHERE file_id = ?").unwrap();
    assert_eq!([id, forgotten].map(|id| named.exists([id.as_str()]).unwrap()), [true, false]);
}

#[test]
fn with_carrel_bridge_alone_an_attachment_is_its_own_handle_and_there_are_no_products() {
    let mut bench = Bench::on_bridge(Library::sample());
    let task = bench.start_task("Fetch the PDF", None);
    bench.call("library.get", json!({"items": ["ARTBAS22"], "children": true}));
    assert_eq!(bench.show_task()["handles"], json!([{"kind": "fileId", "value": "1:PDFBAS22"}]));
    let pdf = bench.download("1:PDFBAS22").unwrap();
    assert!(pdf.starts_with(b"%PDF"));
    assert_eq!(bench.download("ARTBAS22").unwrap(), pdf);
    let file = bench.show_task()["artifacts"][0].take();
    assert_eq!(
        (&file["name"], &file["verified"]),
        (&json!("Mbeki and Halvorsen 2021.pdf"), &json!(true))
    );
    assert_eq!(bench.download("PDFMISS2").unwrap_err().code, "file_unavailable");
    assert!(bench.download("product-1").unwrap_err().message.contains("Zotero Agents"));
    assert_eq!(bench.window("Products", json!({})), json!({"kind": "needs_plugin"}));

    let handle = bench.window("TaskFiles", json!({}))[0]["files"][0]["handle"].take();
    let path = bench.choose("paper.pdf");
    assert_eq!(bench.window("Download", json!({"handle": handle, "task": task}))["verified"], true);
    assert_eq!(fs::read(path).unwrap(), pdf);
}
