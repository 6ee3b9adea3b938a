"""Speed, as ratios measured in one run. Each module has a `measure()` that yields `Result`s."""
