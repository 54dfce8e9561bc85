"""browser-2048: 2048 as a web page, played with arrow keys."""
