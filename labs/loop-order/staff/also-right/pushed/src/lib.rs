//! One flat loop that pushes each cell: the right order, with little care for instructions.

pub fn running_totals(grid: &[u32], width: usize) -> Vec<u32> {
    let mut totals: Vec<u32> = Vec::new();
    for (index, &cell) in grid.iter().enumerate() {
        let above = index.checked_sub(width).map_or(0, |above| totals[above]);
        totals.push(above.wrapping_add(cell));
    }
    totals
}
