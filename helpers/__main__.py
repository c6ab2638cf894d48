"""`python -m helpers` is the `least-squares-lab` command."""

from helpers.command.cli import main

if __name__ == "__main__":
    main()
