//! Files that cross the Bridge, the products of workflows, and fetching from the web.

use super::{Dialect::*, Handle::*, Operation, *};

pub(super) const OPERATIONS: &[Operation] = &[
    read("file.download", "Fetch the bytes behind a file handle")
        .role(Role::Downloads)
        .get("/files/{fileId}")
        .on(FILES)
        .takes(&[File])
        .cli(&["file download"])
        .example(r#"{"fileId":"file-1"}"#)
        .by_either()
        .input("fileId!"),
    harmless("file.upload", "Hand the host a file to attach later")
        .role(Role::Uploads)
        .post("/files/upload")
        .since(V1Late)
        .on(FILES)
        .gives(&[File])
        .cli(&["file upload"])
        .by_either(),
    read("workflow_products.list", "List what workflows have produced")
        .since(V1Late)
        .on(FILES)
        .rows(&["/products"])
        .gives(&[Product, Asset])
        .cli(&["product list"])
        .input("workflowId backendId requestId"),
    read("workflow_products.get", "Read a product and list its files")
        .since(V1Late)
        .on(FILES)
        .rows(&["/product/assets"])
        .takes(&[Product])
        .gives(&[Asset])
        .cli(&["product get"])
        .example(r#"{"productId":"product-1"}"#)
        .input("productId!"),
    read("workflow_products.read_asset", "Get a download handle for one file of a product")
        .since(V1Late)
        .on(FILES)
        .takes(&[Product, Asset])
        .gives(&[File])
        .example(r#"{"productId":"product-1","assetId":"report"}"#)
        .input("productId! assetId relativePath"),
    read("workflow_products.export", "Export a product's files")
        .role(Role::Exports)
        .since(V1Late)
        .on(FILES)
        .takes(&[Product, Asset])
        .gives(&[File])
        .cli(&["product download"])
        .example(r#"{"productId":"product-1"}"#)
        .input("productId! assetId outputDir/output_dir overwrite:bool"),
    held("workflow_products.remove", "Discard something that a workflow produced")
        .since(V1Late)
        .on(FILES)
        .takes(&[Product])
        .cli(&["product remove"])
        .example(r#"{"productId":"product-1"}"#)
        .input("productId!"),
];

pub(super) const ACQUISITION: &[Operation] = &[
    read("acquisition.profiles", "List the saved website logins").since(V2B).input("..."),
    held("acquisition.open", "Open a web page with your saved logins").since(V2B).input("..."),
    read("acquisition.observe", "Read the web page that is open").since(V2B).input("..."),
    held("acquisition.navigate", "Go to another web page with your saved logins")
        .since(V2B)
        .input("..."),
    held("acquisition.activate", "Follow a link with your saved logins").since(V2B).input("..."),
    held("acquisition.download", "Download a PDF with your saved logins").since(V2B).input("..."),
    read("acquisition.get_download", "Read the progress of a download from the web")
        .since(V2B)
        .input("..."),
    held("acquisition.cancel_download", "Stop a download from the web").since(V2B).input("..."),
    held("acquisition.release", "Close the web session").since(V2B).input("..."),
];
