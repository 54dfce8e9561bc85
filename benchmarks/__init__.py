"""Measurements, and the long forms of some tests. docs/performance.md describes them."""
