#!/usr/bin/env python
from wordsite.cli import main

if __name__ == "__main__":
    main()
