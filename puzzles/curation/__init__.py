"""What editors do: the services behind the admin pages and the import and export commands."""
