"""What became of each loop and call, told by comparing the source with the finished code."""
