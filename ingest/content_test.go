package ingest

import (
	"fmt"
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// concepts shows each attempt's, joined by "+".
func concepts(log *history.Log) (lists []string) {
	m := log.ConceptMap()
	for i := 0; m != nil && i < log.Attempts.Len(); i++ {
		lists = append(lists, strings.Join(table.Map(m.Of(i), func(concept int32) string { return m.Names[concept] }), "+"))
	}
	return lists
}

// descriptions shows each task as "id name level".
func descriptions(log *history.Log) []string {
	return table.Map(log.Catalogue.Tasks, func(task history.Task) string {
		return strings.TrimSpace(task.ID + " " + task.Name + " " + history.At(log.Catalogue.Levels, task.Level).Label)
	})
}

const dataShopHeader = "Anon Student Id\tProblem Hierarchy\tProblem Name\tStep Name\tFirst Attempt\t"

func TestConceptsComeFromTheAttempts(t *testing.T) {
	for name, c := range map[string]struct {
		files    files
		settings string
		want     []string
	}{
		"several in a cell": {files{"a.csv": "user,item,correct,skill\ns,1,1,b~~a\ns,2,1,a; c\ns,3,1,NA\ns,1,0,\n"}, "", []string{"a+b", "a+c", "", ""}},
		"a Parquet list":    {files{"a.parquet": parquet("SELECT 's' AS user, 1 AS item, 1 AS correct, ['b', 'a c'] AS skills")}, "", []string{"a c+b"}},
		"repeated columns": {
			files{"a.txt": dataShopHeader + "KC (Default)\tKC (Default)\tKC (Fine)\ns\tU\tp\t1\tcorrect\ta\tb\tx\ns\tU\tp\t2\tcorrect\t.\tb\ty\n"},
			"", []string{"a+b", "b"},
		},
		"a chosen model": {
			files{"a.txt": dataShopHeader + "KC (Default)\tKC (Fine)\tKC (Fine)\ns\tU\tp\t1\tcorrect\ta\tx\ty\n"},
			`columns.concepts = "KC (Fine)"`, []string{"x+y"},
		},
		"no default model": {
			files{"a.txt": dataShopHeader + "KC (Single-KC)\tKC (Rules)\tKC (Unique-step)\ns\tU\tp\t1\tcorrect\tSingle-KC\tr\tKC1\n"}, "", []string{"r"},
		},
		"repeated rows, and an id for a missing name": {
			files{"a.csv": "order_id,user_id,assistment_id,problem_id,correct,skill_id,skill_name\n1,s,9,1,1,5,area\n2,s,9,2,0,5,area\n1,s,9,1,1,6,\n1,s,9,1,1,7,sum\n"},
			"", []string{"6+area+sum", "area"},
		},
		"the catalogue's where the row has none": {
			files{"a.csv": "user,item,correct,skill\ns,1,1,a\ns,1,1,\n", "tasks.csv": "task,concepts\n1,b\n"}, "", []string{"a", "b"},
		},
		"two usual names refuse nothing": {files{"a.csv": "user,item,correct,skill,concept\ns,1,1,a,b\n"}, "", []string{"b"}},
		"a measurement is no concept":    {files{"a.csv": "user,item,correct,skill\ns,1,1,0.731058\n"}, "", nil},
		"left unfilled":                  {files{"a.csv": "user,item,correct,skill,skill_id\ns,1,1,a,1\n"}, `columns.concepts = ""`, nil},
	} {
		t.Run(name, func(t *testing.T) { wantSame(t, concepts(c.files.read(t, c.settings)), c.want) })
	}
}

// course has six students go through the tasks, each from a different one if they roam.
func course(header string, roam bool, cells func(student, task int) string) files {
	rows := "student,task,solved," + header + "\n"
	for student := range 6 {
		for task := range 3 {
			if roam {
				task = (6 + student - task) % 3
			}
			rows += fmt.Sprintf("s%d,t%d,1,%s\n", student, task, cells(student, task))
		}
	}
	return files{"log.csv": rows}
}

func TestNamesAndLevelsComeFromTheAttemptsIfTheyAreTheTasks(t *testing.T) {
	ofTasks := course("name,level", false, func(_, task int) string { return fmt.Sprintf("n%d,%d", task, 2-task) })
	wantSame(t, descriptions(ofTasks.read(t, "")), []string{"t2 n2 0", "t1 n1 1", "t0 n0 2"})

	ofTasks["tasks.csv"] = "task,name\nt0,listed\n"
	wantSame(t, descriptions(ofTasks.read(t, "")), []string{"t2 n2 0", "t1 n1 1", "t0 listed 2"})

	ofStudents := course("name,level", false, func(student, _ int) string { return fmt.Sprintf("person %d,%d", student, student) })
	log := ofStudents.read(t, "")
	wantSame(t, descriptions(log), []string{"t0 t0", "t1 t1", "t2 t2"})
	wantSame(t, log.Files[0].Columns, "student=student, task=task, solved=solved")
	wantSame(t, descriptions(ofStudents.read(t, `columns.level = "level"`)), []string{"t0 t0 5", "t1 t1 5", "t2 t2 5"})
}

func TestLevelsAreInOrderOnlyIfTheyAreCountedOrFollowed(t *testing.T) {
	counted := func(_, task int) string { return fmt.Sprint("Unit ", task+1) }
	arbitrary := func(_, task int) string { return fmt.Sprint(4711 + 100*task) }
	wantSame(t, course("level", true, counted).read(t, "").Catalogue.Unordered, false)
	wantSame(t, course("level", false, arbitrary).read(t, "").Catalogue.Unordered, false)
	wantSame(t, course("level", true, arbitrary).read(t, "").Catalogue.Unordered, true)
}

func TestDataShopsHierarchyGivesLevelsAndCheckNamesItsSkillModels(t *testing.T) {
	export := files{"a.txt": dataShopHeader + "KC (Default)\tKC (Fine)\ns\tUnit 1\tp\t1\tcorrect\ta\tx\ns\tUnit 2\tp\t1\tcorrect\ta\ty\n"}
	wantSame(t, export.read(t, "").Catalogue.Levels, []history.Level{{Label: "Unit 1"}, {Label: "Unit 2"}})
	var text strings.Builder
	check(Check(t.Context(), request(t, "", export.write(t.TempDir())), &text))
	wantPhrases(t, text.String(), "concepts=KC (Default)", `"KC (Default)", "KC (Fine)"`, "--column concepts=")
}
