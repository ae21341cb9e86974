"""Shrinks a user's own network, and keeps the history of its merges."""
