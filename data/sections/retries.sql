-- title: Retries by level
-- about: How many attempts a student makes at a task, on average.
-- chart: bar x=level y=tries_per_task
SELECT level, count(*) AS attempts, count(*) / count(DISTINCT (student, task)) AS tries_per_task
FROM attempts
GROUP BY level
ORDER BY level
