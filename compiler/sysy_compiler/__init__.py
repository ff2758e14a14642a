"""An incremental, optimising SysY compiler for RV64GC. Only `__all__` is public."""

__all__: list[str] = []
