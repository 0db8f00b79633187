"""The solver behind `widest`. Searching may round as it likes: only proofs are believed."""
