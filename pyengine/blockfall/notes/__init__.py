"""Figures for course notes: still pictures, the element's HTML, one-file pages, and the hosts that take them."""
