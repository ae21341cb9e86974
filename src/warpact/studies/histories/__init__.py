"""Asks real records whether networks grow or shrink. See docs/networks.md."""
