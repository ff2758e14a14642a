"""Turn assembly into an image of memory, in two passes. `layout.assemble` is the way in.

text ─ statements ─ reader ─ object file ─ relaxation ─ linker ─ image

The reader hands each statement to `macros`, to `directives`, or to `pseudo` and `encoder`.
"""
