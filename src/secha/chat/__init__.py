"""The table in Telegram: a thin client of `session.afar`, with no rule or secret of its own."""
