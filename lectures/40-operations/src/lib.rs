//! A canary rollout between two servers, and their metrics.

pub mod alert;
pub mod guard;
pub mod histogram;
pub mod metrics;
pub mod rollout;
pub mod service;
