"""The SysY language server and command line. Every module is private."""
