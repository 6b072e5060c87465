//! The benchmarks' scenes, which nothing else here loads.

use crankie_testkit::workloads::write_workloads;
use serde_json::Value;

#[test]
#[ignore = "writes much large art"]
fn every_workload_loads() {
    let folder = tempfile::tempdir().unwrap();
    write_workloads(folder.path()).unwrap();
    let index = std::fs::read(folder.path().join("index.json")).unwrap();
    let index: Vec<Value> = serde_json::from_slice(&index).unwrap();
    assert!(!index.is_empty());
    for workload in index {
        crankie::load(folder.path().join(workload["file"].as_str().unwrap())).unwrap();
    }
}
