use lecture_36_bottlenecks::client::Client;
use lecture_36_bottlenecks::shop::Shop;

#[test]
fn the_index_ends_the_scans_and_changes_no_answer() {
    let (plain, indexed) = (Shop::open().unwrap(), Shop::open().unwrap());
    indexed.add_index().unwrap();
    for order in 0..100 {
        let total = 5 * i64::from(order / 7 + 1);
        assert_eq!(
            (plain.order(order % 7, 5), indexed.order(order % 7, 5)),
            (Ok(total), Ok(total))
        );
        assert_eq!(
            (plain.scan_steps(), indexed.scan_steps()),
            (Ok(order as i32), Ok(0))
        );
    }
    assert!(plain.plan().unwrap().starts_with("SCAN"));
    assert!(indexed.plan().unwrap().starts_with("SEARCH"));
}

#[test]
fn the_server_keeps_its_orders_through_an_index_and_through_bad_requests() {
    let server = Shop::open().unwrap().serve().unwrap();
    let mut client = Client::connect(server.address()).unwrap();
    assert_eq!(client.get("/order/7/250").unwrap(), "250");
    assert_eq!(client.get("/add-index").unwrap(), "done");
    for (path, cause) in [
        ("/order/7/-1", "whole numbers"),
        ("/order/7;DROP/1", "whole numbers"),
        ("/order", "no such page"),
    ] {
        assert!(client.get(path).unwrap_err().to_string().contains(cause));
    }
    assert_eq!(client.get("/order/7/50").unwrap(), "300");
}

/// What the others leave in the counters depends on the file system, so the chapter's claims cover that.
#[test]
#[cfg(target_os = "linux")]
fn every_workload_runs_and_computing_is_charged_to_its_own_thread() {
    use lecture_36_bottlenecks::usage::Usage;
    use lecture_36_bottlenecks::workloads::ALL;

    for (_, prepare) in ALL {
        let mut request = prepare().unwrap();
        (0..3).try_for_each(|_| request()).unwrap();
    }
    let mut compute = ALL[0].1().unwrap();
    while Usage::now().unwrap().user < 0.2 {
        compute().unwrap();
    }
    assert!(std::thread::spawn(Usage::now).join().unwrap().unwrap().user < 0.2);
}
