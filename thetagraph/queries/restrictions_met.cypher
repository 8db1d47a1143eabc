// Which of the paper's restrictions each predication meets.
MATCH (p:Predicate {corpus: $corpus})
RETURN p.id AS predicate, p.verbal AS verbal, p.active AS active, p.direct AS direct,
       $inventory IN p.mapped_in AS mapped, $inventory IN p.multiple_in AS multiple
