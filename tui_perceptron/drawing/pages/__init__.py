"""Each page, drawn whole from the workspace."""
