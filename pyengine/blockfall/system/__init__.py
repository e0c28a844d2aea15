"""What the commands need of the operating system: files and the terminal."""
