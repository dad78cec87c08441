"""Tools for those who write lessons. See docs/contributing.md."""
