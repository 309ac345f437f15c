"""The stated limits. Anything past one is refused at once."""

MOST_FIGHTERS = 2_000
MOST_DICE = 1_000
MOST_SIDES = 1_000
"""Of a die."""
MOST_FILE_BYTES = 10 * 1024 * 1024
MOST_UNPACKED_BYTES = 30 * 1024 * 1024
"""Of a workbook, which is an archive."""
MOST_CELLS = 3_000_000
"""That a workbook spans, empty ones too."""
MOST_SCENES = 50
"""Of an adventure."""
MOST_NESTING = 50
MOST_ROUNDS = 10_000
LARGEST_NUMBER = 1_000_000
"""Of any number in an encounter, so that no sum or product overflows a compiled 64-bit word."""
LONGEST_NAME = 200
