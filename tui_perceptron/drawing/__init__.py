"""Pictures and explanations, as grids of cells."""
