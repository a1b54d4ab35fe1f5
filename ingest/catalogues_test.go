package ingest

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/history"
)

// describe shows all that the catalogue says of each task, in order.
func describe(log *history.Log) []string {
	c := log.Catalogue
	var lines []string
	for _, task := range c.Tasks {
		words := []string{task.ID, task.Name}
		if task.Level != history.None {
			words = append(words, "L"+c.Levels[task.Level].Label, c.Levels[task.Level].Name)
		}
		if task.Phase != history.None {
			words = append(words, "P"+c.Phases[task.Phase].Label, c.Phases[task.Phase].Name)
		}
		words = slices.Concat(words, task.Concepts, task.GameConcepts)
		if task.Retired {
			words = append(words, "retired")
		}
		if !task.Listed {
			words = append(words, "unlisted")
		}
		if task.Formerly != "" {
			words = append(words, "formerly", task.Formerly)
		}
		for _, edit := range task.Edits {
			words = append(words, fmt.Sprint(edit.Fields), edit.After.FormattedString(), edit.By.FormattedString())
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return lines
}

func TestCatalogues(t *testing.T) {
	const log = header + "a,1,1,2018-01-01 10:00\n"
	early := files{
		"1/task_sessions.csv": log, "1/levels.csv": "id,level,name\n5,2,loops\n6,1,moves",
		"1/tasks.csv": "id,name,level,setting,solution\n" +
			`1,red,loops,"{""length"": 3, ""fields"": [[[""r"", []], [""b"", [""D"", ""X""]]], [[""k"", [""S""]], [""k"", []]]]}",W!r{f}` + "\n" +
			"2,step,moves,,f\n3,gone,moves,,l\n",
	}
	later := files{
		"2/attempts.csv": log + "a,9,1,2018-02-01 10:00\n",
		"2/problems.csv": "id,name,statement,solution,context,problemset,level1,level2,level3\n" +
			`1,red,"{'toolbox': ['fly'], 'fields': 'd|bDX;kS|k', 'length': 3}",W!d{f},"{""mission"": ""cycles""}",4,2,1,1` + "\n" +
			"2,step,,R2{Ix>1{f}/{l}},,1,1,1,1\n",
	}
	maps.Copy(later, early)
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"early RoboMission": {early, []string{
			"2 step L1 moves", "3 gone L1 moves", "1 red L2 loops colour-test while diamond length-limit wormhole",
		}},
		"a change of format is no edit": {later, []string{
			"2 step L1 moves P1 else if position-test repeat [solution] 2018-01-01 2018-02-01", "3 gone L1 moves retired",
			"1 red L2 cycles P1 colour-test while diamond length-limit wormhole", "9 9 unlisted",
		}},
		"2019, with problem sets": {files{
			"task_sessions.csv": log,
			"tasks.csv":         "id,name,problemset,level1,level2,order,setting,program\n1,b,11,1,1,10,,R2{f}\n2,a,11,1,1,9,,f",
			"problemsets.csv":   "id,name,granularity,level,order\n10,commands,mission,1,1\n11,fly,phase,1,1",
		}, []string{"2 a L1 commands P1 fly", "1 b L1 commands P1 fly repeat"}},
		"inside the attempts": {files{"attempts.csv": "id,student,item,start,item_setting,item_solution,item_order,solved,time,response_time_sec,program\n" +
			strings.Repeat(`1,a,1,2019-09-01 10:00,"{""fields"": ""kM"", ""energy"": 1}",R2{s},"(3, 2, 1)",True,1,3,Wb{f}`+"\n", 2),
		}, []string{"1 1 L3 P2 repeat energy-limit meteoroid"}},
		"generic, with levels in words": {files{
			"log.csv": log, "course.csv": "Task;Name;Level;Phase;Concepts\n2.0;Řehoř;easy;;b, a\n1;=1+1;difficult;x;\n1;=1+1;difficult;x;c\n10;ten;;;\n9;nine;;;",
		}, []string{"2 Řehoř Leasy a b", "1 =1+1 Ldifficult Px c", "9 nine", "10 ten"}},
		"an id given to another task": {files{
			"1/task_sessions.csv": log, "1/tasks.csv": "id,name,solution\n1,step,f\n2,turn,l", "2/tasks.csv": "id,name,solution\n1,three,fff\n2,left,l",
		}, []string{"1 three formerly step", "2 left"}},
		"one by itself is the newest, unless its name says otherwise": {files{
			"1/log.csv": log, "1/tasks.csv": "task,name\n1,bundled\n2,bundled\n3,bundled", "0/tasks.csv": "task,name\n1,mine",
			"2017-12/tasks.csv": "task,name\n2,old",
		}, []string{"1 mine", "2 bundled retired", "3 bundled retired"}},
	} {
		t.Run(name, func(t *testing.T) { wantSame(t, describe(c.files.read(t, "")), c.want) })
	}
}

func TestTheSettingNamesTheNewestCatalogue(t *testing.T) {
	dir := files{
		"exports/1/log.csv": header + "a,1,1,2018-01-01 10:00\n", "exports/1/tasks.csv": "task,name\n1,first",
		"exports/2/log.csv": header + "a,2,1,2018-02-01 10:00\n", "exports/2/tasks.csv": "task,name\n1,first\n2,second",
		"mine.csv": "id,title\n1,mine",
	}.write(t.TempDir())
	for path, want := range map[string]string{"mine.csv": "1 mine", "exports/1": "1 first"} {
		log := read(t, request(t, fmt.Sprintf("catalogue = %q", filepath.Join(dir, path)), filepath.Join(dir, "exports")))
		wantSame(t, describe(log), []string{want, "2 second retired"})
		wantSame(t, brief(log), "a11 a21")
	}
}
