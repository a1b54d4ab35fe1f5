CREATE VIEW student_concepts AS
SELECT
    _id(s.id) AS student,
    c.id AS concept,
    r.attempts,
    r.solved,
    round(r.standing::DOUBLE, 4) AS standing,
    round(r.strength::DOUBLE, 4) + 0 AS strength,
    round(r.strength_se::DOUBLE, 4) AS strength_se,
    r.weak
FROM _standings AS r
LEFT JOIN _students AS s ON s.rowid = r.student
LEFT JOIN _concept_names AS c ON c.rowid = r.concept
