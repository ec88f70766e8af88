"""One reading of the site's state, for the staff's page, `wordsite doctor` and /metrics."""
