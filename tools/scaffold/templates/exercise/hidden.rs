use new_crate::visitors;

#[test]
fn an_empty_log_has_no_visitors() {
    assert_eq!(visitors(&[]), 0);
}
