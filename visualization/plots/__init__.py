"""`gale plot`: figures fit for a paper, drawn with Matplotlib."""
