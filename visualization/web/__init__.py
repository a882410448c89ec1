"""`gale web`: the page, its panels and its server."""
