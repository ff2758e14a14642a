"""The limits on a program, which the manual states. Past one, the compiler refuses at once."""

FILE_CHARACTERS = 16_000_000
