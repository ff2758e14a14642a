"""Characters that pass for ASCII: from a Chinese keyboard, a word processor or a web page."""

ODD_SPACES = (
    "\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u200b\u200c\u200d\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
)

_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}
ASCII_FOR = _FULL_WIDTH | dict(zip("【】《》、。“”‘’−–—×÷", "[]<>,.\"\"''---*/", strict=True))
ASCII_FOR |= {"≤": "<=", "≥": ">=", "≠": "!="}
