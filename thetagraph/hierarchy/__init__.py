"""Thematic hierarchies: syntactic scales, rankers and their evaluation.

A `study` sees a corpus through one of the `scales`. It gives a `sample` of argument pairs, whose
`counts` the `rankers` learn from. `scoring` marks them on another sample, and the `analyses` turn
that into `results`.

Whatever shows the stored default hierarchy is plain Python, so that no numerical library is loaded.
"""
