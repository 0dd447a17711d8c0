"""A seeded generator of valid C++ programs that dispatch a lot and print a trace.

A program is a class hierarchy (`classes`) and a few scenarios (`scenarios`). A scenario makes
something to call through (`objects`, `callables`), passes it along (`flows`) and calls it in a
loop. Each class and function lands in a random translation unit (`source`).
"""
