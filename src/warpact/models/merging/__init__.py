"""The war pact process, in which nodes merge."""
