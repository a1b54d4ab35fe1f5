package ingest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/ingest/internal/refusal"
)

// Whatever follows a header, it is read with every row accounted for, or refused for a cause that the pass in Go found.
func FuzzRows(f *testing.F) {
	for _, seed := range []string{goodRows(3), "a,\"b\r\n\",1,1546250400\r\n", " \"a\" ,b\"c,1,31.12.2018 10:00\r,,,\n#", "\"\"\"\",\x00,1,20180101,"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, rows string, crlf bool) {
		head := header
		if crlf {
			head = strings.Replace(header, "\n", "\r\n", 1)
		}
		r := request(t, "", files{"a.csv": head + rows}.write(t.TempDir()))
		_, err := Read(t.Context(), r)
		if err == nil {
			read(t, r)
		} else if !refusal.Is(err) || strings.Contains(err.Error(), "damaged") || strings.Contains(err.Error(), "were read") {
			t.Fatal(err)
		}
	})
}

// No file at all, as attempts or beside them, makes for anything worse than a refusal.
func FuzzFiles(f *testing.F) {
	for _, seed := range []string{
		"sep=;\nTitle\nid;item;resp\n1;1;1", "\xff\xfeu\x00", "id,name,setting,solution,level\n1,a,\"{'fields': [[['k',['S']]]]}\",W!b{f},1",
		gzipped(header), zipped(files{"a.csv": header}),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		r := request(t, "", files{"a.csv": header + goodRows(1), "tasks.csv": content}.write(t.TempDir()))
		if err := Check(t.Context(), r, new(strings.Builder)); err != nil && !refusal.Is(err) {
			t.Fatal(err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const weeks, perWeek = 4, 100_000
	for name, format := range map[string]struct{ row, date string }{
		"plain":     {"%d,%d,%d,%s,True,%d\n", "2006-01-02 15:04:05-07:00"},
		"semicolon": {"%d;%d;%d;%s;True;%d,5\n", "02.01.2006 15:04"},
		"text ids":  {"%036x,\"%036x\",%d,%s,True,%d\n", time.RFC3339},
	} {
		b.Run(name, func(b *testing.B) {
			exports := files{}
			for week := range weeks {
				rows := []byte(strings.ReplaceAll("id,student,problem,start,solved,time\n", ",", format.row[strings.IndexAny(format.row, ",;"):][:1]))
				for i := week * perWeek; i < (week+1)*perWeek; i++ {
					start := time.Unix(1736146016+int64(6*i+i*7919%60), 0).UTC()
					rows = fmt.Appendf(rows, format.row, i, i*7919%9000, i*31%2000, start.Format(format.date), 1+i%400)
				}
				exports[fmt.Sprint(week, ".csv")] = string(rows)
			}
			r := request(b, "", exports.write(b.TempDir()))
			for b.Loop() {
				check(must(Read(b.Context(), r)).Close())
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*weeks*perWeek), "ns/attempt")
		})
	}
}
