"""Forms and menus, which open over a page."""
