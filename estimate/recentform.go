package estimate

// RecentForm is an Elo updater whose forecast also allows for the student's last few attempts.
func RecentForm() Model {
	return Model{Name: "recent-form", New: func(students, tasks int, settings Settings) Updater {
		return newElo(students, tasks, settings.RecentForm)
	}}
}
