"""Prints untrusted text safely."""

import re

# Control characters but for the newline; those that break a line or turn its direction; and halves of a surrogate pair.
_STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Whatever could steer a terminal is spelled out, as in `\\x1b`."""
    return _STEERING.sub(lambda found: ascii(found[0])[1:-1], text)


def say(*lines: str) -> None:
    print(plain("\n".join(lines)))
