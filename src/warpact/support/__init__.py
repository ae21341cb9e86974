"""What every layer may use: errors, seeds, threads, compilation and safe writing."""
