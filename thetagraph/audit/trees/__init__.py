"""Finds doubtful attachments in dependency trees.

An `audit`, or the check of one `draft`, holds a `forest` of words to a `reference`. High and Wall
are `daps`, over the `ngrams` of `rules`. The `combined` method adds `precedents` and a `parser`.
`evidence` and `revisions` say why a word is doubted, and `precision` measures the methods.
"""
