"""Grading a class: submissions -> cells run in a sandbox -> each check marked -> reports."""
