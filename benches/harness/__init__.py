"""Builds workloads in many configurations and compares them; see docs/benchmarks.md."""
