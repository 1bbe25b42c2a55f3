"""The desktop window. Its own process only draws; `workers/` reads, solves and plays."""
