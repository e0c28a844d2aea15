"""Replaying a student's program: tracing it, finding its board, making steps of that, and saying where to look."""
