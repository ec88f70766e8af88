"""The site as a whole: settings, processes, and the pages that join the apps."""
