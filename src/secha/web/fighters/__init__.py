"""Fighters outside a fight: listing, choosing, importing and editing them."""
