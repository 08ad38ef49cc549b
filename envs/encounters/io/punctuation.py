"""The characters that word processors, PDFs and web pages put in the place of a keyboard's."""

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
BULLET = "\u2022"
BULLETS = f"{BULLET}\u25aa\u25cf"
OPENING_SINGLE_QUOTES = "\u2018\u201a"
APOSTROPHE = "\u2019"
DOUBLE_QUOTES = "\u201c\u201d\u201e"
LINE_BREAKS = "\x85\u2028\u2029"
BYTE_ORDER_MARK = "\ufeff"
INVISIBLE = f"\u00ad\u200b\u200e\u200f\u2060{BYTE_ORDER_MARK}"
JOINERS = "\u200c\u200d"
"""These are invisible too, but Persian and the Indic scripts are spelled with them."""

PLAIN_PUNCTUATION = str.maketrans(f"\u2018\u2019\u201c\u201d{DASHES}", "''\"\"" + "-" * len(DASHES), INVISIBLE)
"""For `str.translate`. It is enough for a field's name or a number."""

PLAIN_TEXT = PLAIN_PUNCTUATION | str.maketrans(
    {"\ufe63": "-", "\u201a": "'", "\u2032": "'", "\u201e": '"', "\u2033": '"', "\u00d7": "x", "\u2715": "x"}
    | {"\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width ASCII.
)
"""The same with primes, multiplication signs and ligatures, for text that is pasted from a book."""
