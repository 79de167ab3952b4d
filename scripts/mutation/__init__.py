"""Mutation testing of the engine and the reference. scripts/mutate is the entry point."""
