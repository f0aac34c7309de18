"""The library under the Live Derivations notebooks."""
