"""The largest tables that are read. Past these, memory would run out."""

MAX_CELLS = 250_000_000
MAX_COLUMNS = 100_000
MAX_LINE = 16_000_000
MAX_CLASSES = 1_000
MAX_PIPED_BYTES = 1_000_000_000
