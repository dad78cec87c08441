"""Data to learn on: bundled sets, generators, and readers for the learner's own files."""

from knnlab.datasets.bundled import load_mnist

__all__ = ["load_mnist"]
