"""Seeded random faults against a continuous rush: `make chaos`."""
