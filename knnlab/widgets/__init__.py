"""Explorers: controls tied to plots. They hold no algorithms. Begin with `explorer.py`."""
