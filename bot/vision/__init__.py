"""Image in, reading out: find the grid, name the cells, read the counter."""
