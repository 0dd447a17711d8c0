"""Measures how the time and memory of our passes grow with the size of a program."""
