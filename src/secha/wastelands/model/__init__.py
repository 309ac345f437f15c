"""What a fight is made of: its fixed sheets, changing state, events, key and saved form."""
