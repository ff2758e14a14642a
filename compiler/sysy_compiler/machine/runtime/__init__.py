"""The SysY runtime library, as the emulator provides it."""
