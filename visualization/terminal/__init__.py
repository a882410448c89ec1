"""The full-screen terminal view. Rich draws it; Textual handles keys, mouse and resizing."""
