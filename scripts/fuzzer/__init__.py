"""Random PHP programs that put the JIT to the test."""
