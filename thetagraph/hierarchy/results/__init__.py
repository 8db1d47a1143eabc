"""What the analyses return: plain dataclasses, which are also the JSON and GraphQL types."""
