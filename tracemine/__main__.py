"""`python -m tracemine` is the `tracemine` command."""

from .cli import main

if __name__ == "__main__":
    main()
