"""Time knnlab beside its peers. Run `python -m benchmarks --help` from the project's folder."""
