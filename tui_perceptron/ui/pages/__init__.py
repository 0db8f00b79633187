"""The keys of each page."""
