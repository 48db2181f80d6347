"""Records what tests do. docs/tracer.md describes it; `start.py` puts the parts together."""
