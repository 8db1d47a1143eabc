"""Training rankers on one sample and marking them on another."""
