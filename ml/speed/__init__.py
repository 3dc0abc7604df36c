"""Times the analysis beside a stock pipeline."""
