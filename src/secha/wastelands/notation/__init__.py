"""The originals' one-line notation of a fighter, read and written."""
