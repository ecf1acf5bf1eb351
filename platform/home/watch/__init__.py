"""The live tables that anyone may watch."""
