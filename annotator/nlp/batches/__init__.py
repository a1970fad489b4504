"""Brings edits made outside, in a file or a workbook, together with those made here."""
