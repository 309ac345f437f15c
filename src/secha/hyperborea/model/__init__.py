"""What a fight is made of: its terms, fixed sheets, changing state, events, key and saved form."""
