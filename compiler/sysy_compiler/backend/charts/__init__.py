"""What the allocator and the scheduler did, as data, as text and as pictures. No pass depends on it."""
