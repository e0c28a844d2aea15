"""Building and running a program on this computer, with the user's own rights."""
