package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// features has each feature at a usual size and at ten times that, along its own axis.
func features() (cases []testCase) {
	for i := range featuresAt(1) {
		for _, scale := range []int{1, 10} {
			c := featuresAt(scale)[i]
			c.name += fmt.Sprintf("-%dx", scale)
			cases = append(cases, c)
		}
	}
	return cases
}

func featuresAt(scale int) []testCase {
	// sized puts a usual count, scaled, into some text.
	sized := func(text string, usual int) string { return fmt.Sprintf(text, usual*scale) }
	repeated := func(text string, usual int) string { return strings.Repeat(text, usual*scale) }
	growing := sized("--attempts %d --tasks 2000 --weeks 52", 300_000)
	return []testCase{
		{name: "concepts", about: sized("%d concepts", 200), simulate: million + sized(" --concepts %d", 200)},
		{name: "lists", about: sized("%d concepts an attempt", 1), simulate: million, reshape: addColumn("skill", conceptsOf(scale))},
		{name: "levels", about: sized("%d levels", 20), simulate: million + sized(" --levels %d", 20)},
		{name: "groups", about: sized("%d groups", 500), simulate: million + sized(" --groups %d", 500)},
		{name: "arms", about: sized("%d arms, drawn for each attempt", 2), simulate: million + sized(" --arms attempt --groups %d", 2)},
		{name: "answers", about: sized("%d wrong answers a task", 20), simulate: million, reshape: addColumn("answer", answerAmong(20*scale))},
		{name: "edits", about: sized("%d edits in the catalogue", 50), simulate: million + repeated(" --edits 1", 50)},
		{name: "declared", about: sized("%d declared changes", 100), simulate: million, settings: declaredChanges(100 * scale)},
		{name: "faults", about: sized("%d faulty tasks", 30), simulate: million + repeated(" --faults misplaced,slow,changed", 10)},
		{name: "tasks", about: sized("%d tasks", 5000), simulate: sized("--attempts 1000000 --tasks %d", 5000)},
		{name: "students", about: sized("%d students", 30_000), simulate: sized("--attempts 1000000 --students %d", 30_000)},
		{name: "weeks", about: sized("%d weekly exports", 52), simulate: million + sized(" --weeks %d", 52)},
		{name: "sql", about: sized("%d attempts through a [[files]] entry's SQL", 300_000), simulate: growing, settings: filesWithSQL},
		{name: "term", about: sized("--from among %d attempts", 300_000), simulate: growing, command: runWith("--from", "2025-09-01")},
		{name: "class", about: sized("--group among %d groups and their attempts", 15), simulate: growing + sized(" --groups %d", 15), command: runWith("--group", "group-7")},
		{name: "withdrawn", about: sized("%d attempts in 12 cumulative exports, the last without 1%% of the students", 100_000),
			simulate: sized("--attempts %d --tasks 81 --weeks 12 --cumulative", 100_000), reshape: eraseStudents},
		{name: "sections", about: sized("%d sections of SQL", 3), simulate: million, command: runWith("--sections", "OUT/sections"), before: writeSections(3 * scale)},
		{name: "notes", about: sized("a rerun with %d notes in a workbook of 200 times as many students", 100),
			simulate: sized("--attempts 1000000 --students %d", 20_000), before: typeNotes(100 * scale)},
		{name: "archive", about: sized("%d earlier reports", 52), simulate: small, before: fillArchive(52 * scale)},
	}
}

const filesWithSQL = `
[[files]]
match = "attempts.csv"
sql = "SELECT * FROM file WHERE student <> 'test'"
`

func declaredChanges(count int) (settings string) {
	for task := range count {
		settings += fmt.Sprintf("[[changes]]\ntask = \"%d\"\ndate = 2025-02-%02d\n", task+1, task%28+1)
	}
	return settings
}

// A preparation fills the output folder before a run. It is given the command of a plain report.
type preparation func(out string, report *exec.Cmd) error

func writeSections(count int) preparation {
	return func(out string, _ *exec.Cmd) error {
		err := os.MkdirAll(filepath.Join(out, "sections"), 0o777)
		for i := 0; i < count && err == nil; i++ {
			sql := fmt.Sprintf("SELECT task, avg(time) AS seconds FROM attempts WHERE time > %d GROUP BY task", i)
			err = os.WriteFile(filepath.Join(out, "sections", fmt.Sprintf("slow%d.sql", i)), []byte(sql), 0o666)
		}
		return err
	}
}

// typeNotes adds a row to the fix list for each of so many tasks, with a note and a day on which it was fixed.
func typeNotes(count int) preparation {
	return func(out string, report *exec.Cmd) error {
		const sheet = "Fix list"
		if err := report.Run(); err != nil {
			return err
		}
		book, err := excelize.OpenFile(filepath.Join(out, "latest", "report.xlsx"))
		if err != nil {
			return err
		}
		defer book.Close()
		rows, err := book.GetRows(sheet)
		for i := 1; i <= count && err == nil; i++ {
			err = book.SetSheetRow(sheet, "A"+strconv.Itoa(len(rows)+i), &[]string{strconv.Itoa(i), "", "", "", "", "content", "Reworded it.", "2025-02-17"})
		}
		if err != nil {
			return err
		}
		return book.Save()
	}
}

// fillArchive copies one report to so many earlier weeks.
func fillArchive(weeks int) preparation {
	return func(out string, report *exec.Cmd) error {
		err := report.Run()
		for week := 1; week <= weeks && err == nil; week++ {
			name := time.Date(2025, 1, 5-7*week, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			err = exec.Command("cp", "-Rl", filepath.Join(out, "latest")+"/", filepath.Join(out, name)).Run()
		}
		return err
	}
}
