"""One module for each question that a user can ask about a corpus's hierarchy."""
