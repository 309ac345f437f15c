import pkgutil
import sys
from importlib import import_module
from pathlib import Path

NAMES = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name[0] != "_"]

if __name__ == "__main__":
    wanted, sys.argv[1:] = sys.argv[1:] or ["speed"], []
    if not set(wanted) <= set(NAMES):
        sys.exit(f"The benchmarks are: {', '.join(NAMES)}")
    for name in wanted:
        import_module(f"benchmarks.{name}").main()
