"""Set-up, test and benchmark commands."""
