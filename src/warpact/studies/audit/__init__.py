"""The paper against our run, number by number and claim by claim. Read ledger.py first."""
