"""Files that people bring and keep: encounters, rosters, spreadsheets."""
