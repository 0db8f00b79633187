"""The Textual app: keys, dialogs, background jobs and the terminal."""
