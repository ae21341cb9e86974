"""The questions that the workflow answers, each with its own experiments and reports."""
