"""`--test`: judge a folder of programs against their `.out` files."""
