"""Merges edits that were made apart: by a rule, in a file, in a workbook or in git."""
