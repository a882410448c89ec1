"""Play, step, edit, rewind and export, for every live view. Nothing here draws."""
