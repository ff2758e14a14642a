"""The tables that a debugger needs beside the assembly. They are made on request, and never change it."""
