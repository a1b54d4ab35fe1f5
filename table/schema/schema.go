package schema

import (
	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// The columns that many tables have.
var (
	Task          = table.TextKey[string]("task", "Task", "The task's id in the exports.")
	Name          = table.TextKey[string]("name", "Name", "The task's name in the catalogue, or else its id.")
	Level         = table.LabelKey("level", "Level", "The level that the task belongs to.")
	Phase         = table.LabelKey("phase", "Phase", "The task's phase within its level.")
	Week          = table.DateKey("week", "Week", "The Monday on which the week begins.")
	Attempts      = table.IntegerKey("attempts", "Attempts", "How many times a student worked on a task, retries included.")
	Solved        = table.IntegerKey("solved", "Solved", "Attempts that ended in success.")
	Unsolved      = table.IntegerKey("unsolved", "Unsolved", "Attempts that did not end in success.")
	SuccessRatio  = table.FloatKey(table.Ratio, "success_ratio", "Success", "Solved attempts as a share of all attempts.")
	MedianTime    = table.FloatKey(table.Seconds, "median_time", "Median time", "The middle time of the solved attempts.")
	FirstTryRatio = table.FloatKey(table.Ratio, "first_try_ratio", "First-try success", "The share of students' first tries at a task that succeeded.")
	EventualRatio = table.FloatKey(table.Ratio, "eventual_ratio", "Eventual success", "How often a student who tried a task solved it in the end, however many tries it took.")
)

// The tables, in the order in which they are shown. Each is followed by the columns that are at home in it.
var (
	SummaryTable    = declare("summary", "Summary", "The whole history in one row.")
	AsOf            = table.DateKey("as_of", "As of", "The last day with data.")
	FirstDay        = table.DateKey("first_day", "First day", "The first day with data.")
	Students        = table.IntegerKey("students", "Students", "Students who attempted a task.")
	StudentsSolved  = table.IntegerKey("students_solved", "Students who solved", "Students who solved a task.")
	Tasks           = table.IntegerKey("tasks", "Tasks", "Tasks that were attempted or are on offer.")
	TasksAttempted  = table.IntegerKey("tasks_attempted", "Tasks attempted", "Tasks with an attempt.")
	Rejected        = table.IntegerKey("rejected", "Rejected rows", "Rows that could not be read, or were held back for their date.")
	Skipped         = table.IntegerKey("skipped", "Skipped rows", "Rows that are not attempts, such as a task that was only opened, or that the settings leave out.")
	Superseded      = table.IntegerKey("superseded", "Superseded rows", "Rows that a later row for the same attempt replaces, or that were withdrawn.")
	Withdrawn       = table.IntegerKey("withdrawn", "Withdrawn rows", "Those of the superseded rows that a newer export should have repeated, but lacks.")
	PartialCredit   = table.IntegerKey("partial_credit", "Partial credit", "Attempts with some credit that count as failed, being under the pass mark.")
	Findings        = table.IntegerKey("findings", "Findings", "Findings that are new or continuing.")
	NewFindings     = table.IntegerKey("new_findings", "New findings", "Findings that were not there a week earlier.")
	TasksTested     = table.IntegerKey("tasks_tested", "Tasks tested", "Tasks with enough data to be tested for findings.")
	RetryShare      = table.FloatKey(table.Ratio, "retry_share", "Retries", "The share of attempts that are not a student's first try at the task.")
	Reliability     = table.FloatKey(table.Number, "reliability", "Reliability", "How much of the spread in abilities is not error, from 0 to 1.")
	TaskReliability = table.FloatKey(table.Number, "task_reliability", "Task reliability", "How much of the spread in difficulties is not error, from 0 to 1.")
	TimeZone        = table.TextKey[string]("time_zone", "Time zone", "The time zone of days and hours.")
	WeekStart       = table.DateKey("week_start", "Week from", "The first of the seven days that end on the as-of date.")
	WeekDominance   = table.TextKey[string]("week_dominance", "Dominance", "A warning where one student or class dominates this week or the one before.")

	ThisWeekTable = declare("this_week", "This week", "The seven days that end on the as-of date, against up to four such weeks before them.")
	// A measure goes by the name and the title of the column that holds it in other tables.
	Measure       = table.TextKey[string]("measure", "Measure", "What the row measures. Eventual success here is within the same week as the first try.")
	MeasureLabel  = table.TextKey[string]("label", "Label", "The measure in words.")
	Unit          = table.TextKey[MeasureUnit]("unit", "Unit", "Whether the row holds ratios or hours; empty for counts.")
	ThisWeek      = table.FloatKey(table.Number, "value", "This week", "The measure over the last seven days.")
	WeekBefore    = table.FloatKey(table.Number, "previous", "Week before", "The measure over the seven days before those.")
	UsualWeek     = table.FloatKey(table.Number, "usual", "Usual week", "The mean of the earlier weeks that have attempts; for a ratio, each weighs by its attempts.")
	Expected      = table.FloatKey(table.Number, "expected", "Expected", "For success, what this week's tasks predict from their record before it.")
	UsualExpected = table.FloatKey(table.Number, "usual_expected", "Usual expected", "What the earlier weeks' tasks predict.")
	Change        = table.TextKey[Direction]("change", "Change", "Up or down against the usual week, or ~ within the noise. A ratio must also change with the tasks held alike.")

	FindingsTable = declare("findings", "Findings", "What to fix, ranked by how many students it affects. Findings that have gone come last.")
	Kind          = table.TextKey[FindingKind]("kind", "Kind", "What sort of trouble this is")
	Severity      = table.TextKey[FindingSeverity]("severity", "Severity", "High, medium or low, by the size of the effect")
	Status        = table.TextKey[FindingStatus]("status", "Status", "New, continuing or gone, against the history of a week earlier")
	Evidence      = table.TextKey[string]("evidence", "Evidence", "What the log shows")
	Action        = table.TextKey[string]("action", "Action", "What to do about it")
	Acknowledged  = table.TextKey[string]("acknowledged", "Acknowledged", "The note that the settings put on this finding")
	About         = table.TextKey[FindingAbout]("about", "About", "What its subject is, such as a task, a level, a phase, the audience or the data")
	Subject       = table.TextKey[string]("subject", "Subject", "That subject in words")

	TasksTable        = declare("tasks", "Tasks", "Every task that was attempted or is on offer, in teaching order.")
	Attempts30d       = table.IntegerKey("attempts_30d", "Attempts, 30 days", "Attempts in the 30 days that end on the as-of date.")
	Solved30d         = table.IntegerKey("solved_30d", "Solved, 30 days", "Solved attempts in the 30 days that end on the as-of date.")
	Unsolved30d       = table.IntegerKey("unsolved_30d", "Unsolved, 30 days", "Unsolved attempts in the 30 days that end on the as-of date.")
	SuccessRatio30d   = table.FloatKey(table.Ratio, "success_ratio_30d", "Success, 30 days", "Solved attempts as a share of all attempts in the 30 days that end on the as-of date.")
	MedianTime30d     = table.FloatKey(table.Seconds, "median_time_30d", "Median time, 30 days", "The middle time of the solved attempts in the 30 days that end on the as-of date.")
	Difficulty        = table.FloatKey(table.Logits, "difficulty", "Difficulty", "The ability at which a student has an even chance, from the Rasch calibration. Higher is harder.")
	DifficultySE      = table.FloatKey(table.Logits, "difficulty_se", "Difficulty error", "The standard error of the difficulty. The truth is within two of these about 95% of the time.")
	Discrimination    = table.FloatKey(table.Number, "discrimination", "Discrimination", "How sharply the task tells strong students from weak ones: about 1 is usual, and 0 is not at all.")
	Infit             = table.FloatKey(table.Number, "infit", "Infit", "How erratic the outcomes are among students near the task's difficulty: 1 is as the model expects.")
	Outfit            = table.FloatKey(table.Number, "outfit", "Outfit", "How erratic the outcomes are among all students, surprises weighing most: 1 is as the model expects.")
	GoodTime          = table.FloatKey(table.Seconds, "good_time", "Good time", "A solve within this time is a good performance.")
	ExcellentTime     = table.FloatKey(table.Seconds, "excellent_time", "Excellent time", "A solve within this time is an excellent performance.")
	LinkedSet         = table.IntegerKey("linked_set", "Linked set", "Difficulties can be compared only within a set of tasks that share students. Set 1 is the largest.")
	Abandoned         = table.IntegerKey("abandoned", "Left after failing", "Students who left for good after failing this task.")
	MedianTimeNotIdle = table.FloatKey(table.Seconds, "median_time_not_idle", "Median time, not idle", "The middle time of the solved attempts that took no longer than the time cap.")
	Retired           = table.BoolKey("retired", "Retired", "Whether the newest catalogue has dropped the task.")
	Concepts          = table.TextKey[string]("concepts", "Concepts", "What the task's solution takes, then what its world holds.")

	LevelsTable = declare("levels", "Levels", "The levels in teaching order. Each task weighs the same.")
	Mastered    = table.IntegerKey("mastered", "Mastered", "Students who mastered every phase of the level.")

	PhasesTable   = declare("phases", "Phases and mastery", "The phases in teaching order. Each task weighs the same.")
	Reached       = table.IntegerKey("reached", "Reached", "Students for whom the tutor got as far as this phase.")
	FollowedRatio = table.FloatKey(table.Ratio, "followed_ratio", "Followed the tutor", "Of the attempts made while this was the tutor's phase, the share in it.")

	ConceptsTable      = declare("concepts", "Concepts", "Whether students learn each concept, the worst first. Mastery is three successes in a row.")
	Concept            = table.TextKey[string]("concept", "Concept", "The concept's name in the exports.")
	ConceptVerdict     = table.TextKey[LearningVerdict]("verdict", "Verdict", "What the curve shows beyond its error, allowing for the tasks' difficulties where the log can.")
	Caveat             = table.TextKey[string]("caveat", "Caveat", "What to bear in mind when reading this curve.")
	Intercept          = table.FloatKey(table.Logits, "intercept", "Intercept", "The log odds that an average student succeeds at the first opportunity.")
	InterceptSE        = table.FloatKey(table.Logits, "intercept_se", "Intercept error", "The standard error of the intercept.")
	Slope              = table.FloatKey(table.Logits, "slope", "Slope", "What each opportunity adds to the log odds of success, allowing for who the students are.")
	SlopeSE            = table.FloatKey(table.Logits, "slope_se", "Slope error", "The standard error of the slope.")
	SameTaskSlope      = table.FloatKey(table.Logits, "same_task_slope", "Slope at the same task", "The slope among students who met the same task at different opportunities, which harder later tasks do not flatten. Empty where the order hardly varies.")
	SameTaskSlopeSE    = table.FloatKey(table.Logits, "same_task_slope_se", "Its error", "The standard error of the slope at the same task.")
	StartRatio         = table.FloatKey(table.Ratio, "start_ratio", "Success at the start", "The model's success at the first opportunity.")
	EndRatio           = table.FloatKey(table.Ratio, "end_ratio", "Success at the end", "The model's success at the last opportunity that enough students reached.")
	LastOpportunity    = table.IntegerKey("last_opportunity", "Last opportunity", "The last opportunity of the curve that enough students reached. Later points are mostly noise.")
	Opportunities      = table.IntegerKey("opportunities", "Opportunities", "Attempts with the concept, but for those straight after one at the same task.")
	ToMastery          = table.IntegerKey("opportunities_to_mastery", "Opportunities to mastery", "The opportunity by which half of the students reach mastery, allowing for those who stop. Empty if the curve ends sooner.")
	AfterMasteryShare  = table.FloatKey(table.Ratio, "after_mastery_share", "Practice after mastery", "The share of the opportunities that came after the student's mastery.")
	AfterMasteryHours  = table.FloatKey(table.Hours, "after_mastery_hours", "Hours after mastery", "Capped time on opportunities whose concepts were all mastered, divided among those concepts.")
	WheelSpinningShare = table.FloatKey(table.Ratio, "wheel_spinning_share", "Wheel-spinning", "The share of students with ten opportunities and no mastery. Those who stopped sooner without it are left out.")

	LearningCurvesTable = declare("learning_curves", "Learning curves", "Success at each opportunity with each concept, in the order of the concepts table.")
	Opportunity         = table.IntegerKey("opportunity", "Opportunity", "A student's attempts with the concept, counted from 1, but for those straight after one at the same task.")

	DailyTable       = declare("daily", "Daily activity", "Every day from the first to the last with data.")
	Date             = table.DateKey("date", "Date", "The day on which the attempts ended, or began where no end is exported.")
	ActiveStudents   = table.IntegerKey("active_students", "Active students", "Students who attempted a task, each counted once.")
	SolvingHours     = table.FloatKey(table.Hours, "solving_hours", "Solving hours", "Time on solved attempts, each capped so that an idle tab adds little.")
	NewStudents      = table.IntegerKey("new_students", "New students", "Students who had not been active before.")
	ActiveStudents7d = table.FloatKey(table.Number, "active_students_7d", "Active students, 7-day average", "The mean of the daily active students over the seven days that end on this one.")
	Solved7d         = table.FloatKey(table.Number, "solved_7d", "Solved, 7-day average", "The mean of the daily solved attempts over those seven days.")
	SolvingHours7d   = table.FloatKey(table.Hours, "solving_hours_7d", "Solving hours, 7-day average", "The mean of the daily solving hours over those seven days.")
	SuccessRatio7d   = table.FloatKey(table.Ratio, "success_ratio_7d", "Success, 7 days", "Solved attempts as a share of all attempts in those seven days.")

	WeeklyTable          = declare("weekly", "Weekly activity", "Calendar weeks, from Monday.")
	ExpectedSuccessRatio = table.FloatKey(table.Ratio, "expected_success_ratio", "Expected success", "What the week's tasks predict: the success if each had kept the success ratio that it had before the week.")

	HoursTable = declare("hours", "Hours of the week", "When students practise, in the report's time zone.")
	Weekday    = table.IntegerKey("weekday", "Weekday", "1 is Monday and 7 is Sunday.")
	Hour       = table.IntegerKey("hour", "Hour", "The hour of the day, from 0 to 23.")

	ReturningTable  = declare("returning", "Returning students", "How many students come back, by when they began.")
	Cohort          = table.TextKey[string]("cohort", "Cohort", "All students, or those who began between two dates.")
	WeeksSinceStart = table.IntegerKey("weeks", "Weeks since the first day", "Week 1 is days 7 to 13 after the student's first day.")
	ReturnedRatio   = table.FloatKey(table.Ratio, "returned_ratio", "Share returned", "Returned students as a share of the students.")

	FunnelTable  = declare("funnel", "Funnel", "How far students get.")
	TasksSolved  = table.IntegerKey("tasks_solved", "Tasks solved", "A number of different tasks.")
	StudentShare = table.FloatKey(table.Ratio, "share", "Share of students", "Those students as a share of all.")

	TimesTable  = declare("times", "Solving times", "Attempts by how long they took, in bins that are even on a log scale. Attempts of 0 seconds have no place on it.")
	FromSeconds = table.FloatKey(table.Seconds, "from_seconds", "From", "The shortest time in the bin.")
	ToSeconds   = table.FloatKey(table.Seconds, "to_seconds", "To", "The time at which the next bin begins.")

	RequirementsTable = declare("requirements", "Requirements", "What is expected of the system, and how far the whole history bears it out.")
	Requirement       = table.TextKey[string]("requirement", "Requirement", "The requirement's name, as in the settings.")
	Measured          = table.FloatKey(table.Ratio, "measured", "Measured", "The share of the cases that meet the requirement.")
	Target            = table.FloatKey(table.Ratio, "target", "Target", "The share that must meet it, from the settings.")
	Cases             = table.IntegerKey("cases", "Cases", "How many attempts or students were judged.")
	Verdict           = table.TextKey[RequirementVerdict]("verdict", "Verdict", "Met, not met, too few cases, or not measurable.")

	RequirementWeeksTable = declare("requirement_weeks", "Requirements by week", "Each requirement in the weeks when it had cases.")

	RequirementTasksTable = declare("requirement_tasks", "Tasks that break requirements", "The ten tasks that fall furthest short of each target. A student's case counts at the task where they spent longest.")

	GroupsTable = declare("groups", "Groups", "The attempts by their group, such as a country, a class or an experiment's arm.")
	Group       = table.TextKey[string]("group", "Group", "The group's name in the exports.")
	SuccessLow  = table.FloatKey(table.Ratio, "success_low", "Success, low", "The lower end of the 95% interval of success, allowing for the attempts of one student being alike.")
	SuccessHigh = table.FloatKey(table.Ratio, "success_high", "Success, high", "The upper end of the 95% interval of success, allowing for the attempts of one student being alike.")
	Ability     = table.FloatKey(table.Logits, "ability", "Ability", "The mean ability of the group's students. It leans towards 0 where they made few attempts.")
	AbilityLow  = table.FloatKey(table.Logits, "ability_low", "Ability, low", "The lower end of the 95% interval of that mean.")
	AbilityHigh = table.FloatKey(table.Logits, "ability_high", "Ability, high", "The upper end of the 95% interval of that mean.")

	StudentsTable = declare("students", "Students", "Every student. This is the only table that holds their ids.")
	Student       = table.TextKey[string]("student", "Student", "The student's id in the exports.")

	TaskWeeksTable = declare("task_weeks", "Tasks by week", "Each task in each week when it was attempted, to pivot on.")

	FeaturedTasksTable = declare("featured_tasks", "Featured tasks", "The tasks with details: those with findings, then the most attempted.")

	TaskTrendsTable = declare("task_trends", "Trends of featured tasks", "Each featured task in each week when it was attempted.")
	ExpectedRatio   = table.FloatKey(table.Ratio, "expected_ratio", "Expected success", "The task's success of all time, allowing for who attempted it in that week.")

	TaskTimesTable = declare("task_times", "Times of featured tasks", "Each featured task's attempts by how long they took.")

	TaskAbilitiesTable = declare("task_abilities", "Featured tasks by ability", "First tries at each featured task, in bands of the students' ability.")

	TaskEffortsTable = declare("task_efforts", "Efforts of featured tasks", "Each featured task's attempts by their edits and executions.")
	Effort           = table.TextKey[EffortKind]("measure", "Measure", "Whether the row counts edits or executions.")
	EffortFrom       = table.IntegerKey("from", "From", "The smallest number in the bin.")

	WrightTable = declare("wright", "Wright map", "Students and tasks on the one scale of ability and difficulty.")
	FromLogits  = table.FloatKey(table.Logits, "from_logits", "From", "The lowest value in the bin.")
	ToLogits    = table.FloatKey(table.Logits, "to_logits", "To", "The value at which the next bin begins.")

	ModelsTable         = declare("models", "Models", "How well each model forecast every attempt from the attempts before it.")
	Model               = table.TextKey[string]("model", "Model", "The model's name.")
	LogLoss             = table.FloatKey(table.Number, "log_loss", "Log loss", "The forecasts' mean surprise. Lower is better.")
	RMSE                = table.FloatKey(table.Number, "rmse", "RMSE", "The root mean squared error of the forecasts. Lower is better.")
	AUC                 = table.FloatKey(table.Number, "auc", "AUC", "How often a solved attempt had a higher forecast than an unsolved one. 0.5 is chance, and 1 is perfect.")
	Forecasts           = table.IntegerKey("forecasts", "Forecasts", "How many attempts were forecast.")
	DifficultyAgreement = table.FloatKey(table.Number, "r_difficulty", "Agreement on difficulty", "The correlation of the model's last task ratings with the calibrated difficulties.")

	ModelCalibrationTable = declare("model_calibration", "Calibration of the models", "Attempts in bins by their forecast.")
	Forecast              = table.FloatKey(table.Ratio, "forecast", "Forecast", "The mean forecast in the bin.")
	Observed              = table.FloatKey(table.Ratio, "observed", "Observed", "The share of those attempts that were solved.")

	RatingsTable = declare("ratings", "Weekly ratings", "Each updater's rating of the tasks attempted in each week.")

	DriftTable = declare("drift", "Drift of the ratings", "Each updater's ratings of all tasks seen so far, week by week.")
	RatingMean = table.FloatKey(table.Logits, "mean", "Mean rating", "The mean of the task ratings.")
	RatingSD   = table.FloatKey(table.Logits, "sd", "Spread", "The standard deviation of the task ratings.")

	FilesTable  = declare("files", "Files", "Every file that was found. Its rows are the kept, superseded, skipped and rejected ones.")
	File        = table.TextKey[string]("file", "File", "The file's path within the exports.")
	Role        = table.TextKey[history.FileRole]("role", "Role", "What the file was taken for. An unused file is not read.")
	FileRows    = table.IntegerKey("rows", "Rows", "Rows read from the file.")
	Kept        = table.IntegerKey("kept", "Kept", "Rows that the report uses.")
	Layout      = table.TextKey[string]("layout", "Layout", "How the file's columns were recognised.")
	FileColumns = table.TextKey[string]("columns", "Columns", "Which column fills which role.")
	DateFormat  = table.TextKey[string]("date_format", "Date format", "How the file writes its dates.")
	LastDay     = table.DateKey("last_day", "Last day", "The day of the file's last attempt.")

	RejectedTable = declare("rejected", "Rejected rows", "Rows that could not be read, or were held back for their date.")
	Line          = table.IntegerKey("line", "Line", "The row's line in that file.")
	Reason        = table.TextKey[string]("reason", "Reason", "What is wrong with the row.")

	SettingsTable = declare("settings", "Settings", "The settings that the figures were made with.")
	Setting       = table.TextKey[string]("setting", "Setting", "The key in the settings file.")
	SettingValue  = table.TextKey[string]("value", "Value", "Its value in this run; empty where it is not set.")
)
