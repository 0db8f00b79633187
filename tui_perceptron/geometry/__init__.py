"""What the data allows: separability, the widest margin and the mistake bound."""
