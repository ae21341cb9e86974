"""What every layer may use: errors, seeds, workers, compilation, safe writing and wording."""
