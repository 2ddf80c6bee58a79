"""`python -m plyad` is the `plyad` command."""

from .program import main

main()
