"""Builds generated programs in many ways and compares their traces with that of -O0."""
