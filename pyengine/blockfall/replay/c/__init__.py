"""Tracing C and C++ programs."""
