use new_crate::visitors;

#[test]
fn a_visitor_who_returns_counts_once() {
    assert_eq!(visitors(&[7, 3, 7, 7, 1]), 3);
}
