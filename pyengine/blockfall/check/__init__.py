"""Why is my program wrong? Find the smallest failing input, name the mistake, and show it.

`checker` conducts a check but runs nothing: it yields batches of inputs and is sent what the program did with them.
The CLI answers with processes (`local`), and the page with a sandboxed worker.
"""
