"""The rules pages, whose numbers and examples come from the engine."""
