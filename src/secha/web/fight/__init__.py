"""The screens of a fight, and the dialogs of its game master."""
