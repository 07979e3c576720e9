#[test]
fn both_ways_agree() {
    for limit in 0..100 {
        let tried = new_crate::by_trying(limit);
        assert_eq!(tried, new_crate::by_dividing(limit));
    }
}
