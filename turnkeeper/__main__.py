import sys

from turnkeeper.cli import main

sys.exit(main())
