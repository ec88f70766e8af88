"""What the load and fault benchmarks share: a site on PostgreSQL and Redis, and its players."""
