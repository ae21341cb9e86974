"""The paper against our run, number by number and claim by claim. See docs/audit.md."""
