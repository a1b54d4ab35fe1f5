package ingest

import (
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

func TestAnswersAreFoundAndNeverInTheWay(t *testing.T) {
	const robo = "id,student,problem,start,solved,time,program\n1,a,1,2020-01-01 10:00,true,5,ffr\n"
	for name, c := range map[string]struct {
		files    files
		settings string
		want     []string
	}{
		"by its name":         {files{"a.csv": "student,task,solved,answer\na,1,0, 3.14159\nb,1,1,\n"}, "", []string{"3.14159", ""}},
		"beside the key":      {files{"a.csv": "student,task,solved,answer,user_answer\na,1,0,B,C\n"}, "", []string{"C"}},
		"beside the outcome":  {files{"a.csv": "student,task,response,correct\na,1,B,0\n"}, "", []string{"B"}},
		"the outcome itself":  {files{"a.csv": "student,task,response\na,1,1\n"}, "", nil},
		"given as outcome":    {files{"a.csv": "student,task,answer\na,1,1\n"}, "columns.solved = 'answer'", nil},
		"a degree program":    {files{"a.csv": "student,task,solved,program\na,1,1,BSc\n"}, "", nil},
		"RoboMission":         {files{"a.csv": robo}, "", []string{"ffr"}},
		"switched off":        {files{"a.csv": robo}, "columns.answer = ''", nil},
		"ASSISTments":         {files{"a.csv": "order_id,user_id,problem_id,assistment_id,correct,answer_id,answer_text\n1,a,1,1,0,7,1/2\n"}, "", []string{"1/2"}},
		"DataShop, two Input": {files{"a.txt": "Anon Student Id\tProblem Name\tOutcome\tInput\tInput\na\tp\tINCORRECT\t7\t8\n"}, "", []string{"7"}},
		"numbers in Parquet":  {files{"a.parquet": parquet("SELECT 1 student, 1 task, true solved, 4 answer")}, "", []string{"4"}},
		"bytes in Parquet":    {files{"a.parquet": parquet(`SELECT 1 student, 1 task, true solved, '\xFF\xFE'::BLOB answer`)}, "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			log := c.files.read(t, c.settings)
			var got []string
			if column := log.Attempts.Values().Attributes[history.Answer]; column != nil {
				got = table.Map(column, func(index int32) string { return history.At(log.Dictionaries[history.Answer], int(index)) })
			}
			wantSame(t, got, c.want)
		})
	}
}

func TestLongAnswersAreAlikeInEveryFormat(t *testing.T) {
	long := strings.Repeat("ř", 3000)
	fromCSV := files{"a.csv": "student,task,solved,answer\na,1,0," + long + "1\nb,1,0," + long + "2\n"}.read(t, "").Dictionaries[history.Answer]
	rows := "SELECT n student, 1 task, false solved, repeat('ř', 3000) || n answer FROM range(1, 3) r(n)"
	wantSame(t, files{"a.parquet": parquet(rows)}.read(t, "").Dictionaries[history.Answer], fromCSV)
	if len(fromCSV) != 2 || len(fromCSV[0]) > 200 {
		t.Errorf("got %q", fromCSV)
	}
}
