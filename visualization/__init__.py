"""The front ends. They import the library; the library never imports them."""
