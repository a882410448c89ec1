"""The live parts of the page. Python decides what to show, and a Vue template draws it."""
