//! Deterministic SIMD capsule sweeps, rays and overlaps against triangle solids.
