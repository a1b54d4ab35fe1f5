-- The history holds indexes; users see ids and names. The gaps take the attributes, the columns that the log lacks,
-- and the joins to the dictionaries.
CREATE OR REPLACE VIEW attempts AS
SELECT
    a.position,
    _id(s.id) AS student,
    t.id AS task,
    t.name,
    t.level,
    t.phase,
    a.solved::BOOLEAN AS solved,
    a.start,
    a."end",
    a.day,
    -- By way of text, so that 164.497 does not become 164.49699401855469.
    CASE WHEN a.time = floor(a.time) THEN a.time::DOUBLE ELSE a.time::VARCHAR::DOUBLE END AS time
    %s,
    round(a._replayed_forecast::DOUBLE, 6) AS forecast
FROM (SELECT rowid + 1 AS position, *, %s FROM _history) AS a
LEFT JOIN _students AS s ON s.rowid = a.student
LEFT JOIN _tasks AS t ON t.rowid = a.task
%s
