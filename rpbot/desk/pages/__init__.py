"""One module for each part of the desk. A GET only reads; a POST acts, then redirects."""
