"""Decoding, and finding the data in text as people bring it."""
