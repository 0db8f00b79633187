"""Where datasets come from: the catalogue, generators and users' files."""
