"""Network files, as users bring them. docs/files.md says what is read, and how."""
