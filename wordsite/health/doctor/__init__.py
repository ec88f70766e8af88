"""The checks of `wordsite doctor`. They contact only what the site's own settings name."""
