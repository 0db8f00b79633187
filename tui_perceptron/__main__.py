"""`python -m tui_perceptron`."""

import sys

from tui_perceptron.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
