//! Times, counted in buckets, so that those of many servers can be added up.

#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// Rising, and the last is infinite.
    pub limits: Vec<f64>,
    /// How many times were no longer than each limit.
    pub counts: Vec<u64>,
    pub sum: f64,
}

impl Histogram {
    /// Each of the `buckets` limits is twice the one before, and one more bucket takes the rest.
    pub fn doubling(first: f64, buckets: usize) -> Self {
        let limits = (0..buckets).map(|n| first * 2_f64.powi(n as i32));
        Self {
            limits: limits.chain([f64::INFINITY]).collect(),
            counts: vec![0; buckets + 1],
            sum: 0.0,
        }
    }

    pub fn record(&mut self, time: f64) {
        self.sum += time;
        for (count, &limit) in self.counts.iter_mut().zip(&self.limits) {
            *count += u64::from(time <= limit);
        }
    }

    pub fn count(&self) -> u64 {
        self.counts[self.counts.len() - 1]
    }

    /// Panics unless the two have the same limits.
    pub fn add(&mut self, other: &Self) {
        assert_eq!(self.limits, other.limits);
        self.sum += other.sum;
        for (count, more) in self.counts.iter_mut().zip(&other.counts) {
            *count += more;
        }
    }

    /// Finds the bucket, and supposes that its times are spread evenly. Needs a time, and a share above 0.
    pub fn quantile(&self, share: f64) -> f64 {
        let rank = share * self.count() as f64;
        let (mut low, mut below) = (0.0, 0.0);
        for (&high, &count) in self.limits.iter().zip(&self.counts) {
            if count as f64 >= rank && high.is_finite() {
                return low + (high - low) * (rank - below) / (count as f64 - below);
            }
            (low, below) = (if high.is_finite() { high } else { low }, count as f64);
        }
        low // Beyond the last limit, that limit is all that we know.
    }
}
