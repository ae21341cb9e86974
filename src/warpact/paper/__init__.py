"""What is particular to the paper: its data, its experiments and its tables."""
