"""What a program's text shows: slips that a compiler lets pass, and features that a judge may lack."""
