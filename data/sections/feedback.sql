-- title: What users wrote
-- about: The 50 newest comments in the bundle's feedback.csv. Mail addresses stay out of the report.
SELECT inserted, comment, url
FROM feedback
ORDER BY inserted DESC, comment, url
LIMIT 50
