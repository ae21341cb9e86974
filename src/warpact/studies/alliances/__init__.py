"""Tests the model's mechanism on two centuries of real alliances. See docs/networks.md."""
