"""Predict, then watch: setting questions about a drop, and marking the answers.

`exercises` makes a set from a seed, and `quiz` asks about a given input. `slips` works out what each known mistake
would answer, which both aims a set at the traps and lets `marking` name the one that a learner fell into.
"""
