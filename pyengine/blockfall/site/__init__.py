"""The static site: its files, the local server, and the compiler pack."""
