"""Events that run themselves: entry, brackets and prizes."""
