"""What a chat app shows of a link; docs/contributors/previews.md describes it."""
