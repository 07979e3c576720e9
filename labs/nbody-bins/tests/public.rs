use lab_nbody_bins::forces;

/// Compares every force with the sum over all pairs, in `f64`.
fn check(charges: &[[f32; 3]], side: usize) {
    let answer = forces(charges, side);
    assert_eq!(answer.len(), charges.len(), "one force for each charge");
    for (this, got) in charges.iter().zip(answer) {
        let mut exact = [0.0; 2];
        for other in charges {
            let (dx, dy) = (f64::from(this[0] - other[0]), f64::from(this[1] - other[1]));
            let strength = f64::from(this[2] * other[2]) / (1.0 + dx * dx + dy * dy).powi(4);
            exact = [exact[0] + dx * strength, exact[1] + dy * strength];
        }
        let miss = (f64::from(got[0]) - exact[0]).hypot(f64::from(got[1]) - exact[1]);
        assert!(
            miss <= 0.001,
            "with side {side}, the force on {this:.3?} is {got:.4?} and should be {exact:.4?}: out by \
             {miss:.4}, where 0.001 is allowed"
        );
    }
}

#[test]
fn like_charges_repel_and_unlike_ones_attract() {
    for q in [1.0, -0.5] {
        let answer = forces(&[[2.0, 0.0, q], [1.0, 0.0, 1.0]], 3);
        assert!((answer[0][0] - q / 16.0).abs() <= 0.001, "{answer:?}");
        assert!((answer[1][0] + q / 16.0).abs() <= 0.001, "{answer:?}");
    }
}

#[test]
fn a_plate_may_be_empty_or_tiny() {
    check(&[], 1);
    check(&[], 100);
    check(&[[0.5, 0.5, 1.0]], 1);
}

#[test]
fn close_charges_feel_each_other_wherever_they_are() {
    for p in 1..40 {
        let (low, high) = (p as f32 - 0.25, p as f32 + 0.25);
        check(&[[low, low, 1.0], [high, high, 1.0]], 40);
        check(&[[low, high, 1.0], [high, low, -1.0]], 40);
        check(&[[0.0, low, 1.0], [0.0, high, 1.0], [39.9, low, 1.0]], 40);
    }
}

/// Positive on the left and negative on the right, so that along the seam nothing cancels.
#[test]
fn many_small_forces_add_up() {
    for seam in 8..16 {
        let charge = |square: usize| {
            let (x, y) = (square % 23, square / 23);
            [x as f32, y as f32, if x < seam { 1.0 } else { -1.0 }]
        };
        check(&(0..23 * 13).map(charge).collect::<Vec<_>>(), 23);
    }
}
