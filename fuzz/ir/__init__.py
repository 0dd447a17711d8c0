"""Runs each pass and the verifier over random IR and over mutations of the lit tests' IR."""
