"""Grading a class: submissions -> a script each -> answers from a sandbox -> marks -> reports."""
