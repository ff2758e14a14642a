"""The machines that we install on, as markers and as wheels name them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    sys_platform: str
    machine: str
    tags: tuple[str, ...]


def _manylinux(machine: str) -> tuple[str, ...]:
    # pip infers older tags for macOS, but not for glibc.
    return (*(f"manylinux_2_{minor}_{machine}" for minor in range(28, 16, -1)), f"manylinux2014_{machine}")


PLATFORMS = {
    "linux-x64": Platform("linux", "x86_64", _manylinux("x86_64")),
    "linux-arm64": Platform("linux", "aarch64", _manylinux("aarch64")),
    "macos-x64": Platform("darwin", "x86_64", ("macosx_12_0_x86_64",)),
    "macos-arm64": Platform("darwin", "arm64", ("macosx_12_0_arm64",)),
    "windows-x64": Platform("win32", "AMD64", ("win_amd64",)),
    "windows-arm64": Platform("win32", "ARM64", ("win_arm64",)),
}
_SYSTEMS = {"linux": "Linux", "darwin": "Darwin", "win32": "Windows"}


@dataclass(frozen=True)
class Target:
    """One CPython on one platform."""

    platform: str
    python: str

    def __str__(self) -> str:
        return f"{self.platform}, Python {self.python}"

    @property
    def environment(self) -> dict[str, str]:
        """The values of the markers' variables."""
        platform = PLATFORMS[self.platform]
        return {
            "implementation_name": "cpython",
            "implementation_version": f"{self.python}.0",
            "os_name": "nt" if platform.sys_platform == "win32" else "posix",
            "platform_machine": platform.machine,
            "platform_python_implementation": "CPython",
            "platform_system": _SYSTEMS[platform.sys_platform],
            "python_full_version": f"{self.python}.0",
            "python_version": self.python,
            "sys_platform": platform.sys_platform,
        }

    @property
    def pip_flags(self) -> list[str]:
        return [
            "--only-binary=:all:",
            "--implementation=cp",
            f"--python-version={self.python}",
            f"--abi=cp{self.python.replace('.', '')}",
            *(f"--platform={tag}" for tag in PLATFORMS[self.platform].tags),
        ]
