"""Spreadsheets, a fighter a row: CSV, TSV and workbooks."""
