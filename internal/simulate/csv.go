package simulate

import (
	"os"
	"strconv"
)

// csvFormat appends the digits itself: no value needs quoting, and encoding/csv would take most of the run.
type csvFormat struct {
	groups  []string
	efforts bool
	files   []*os.File
	text    []byte
}

func newCSV(o Options) *csvFormat {
	return &csvFormat{groups: groupNames(o.Groups), efforts: o.Efforts}
}

func (f *csvFormat) open(file *os.File) error {
	f.files = append(f.files, file)
	header := "id,student,problem,start,solved,time"
	if len(f.groups) > 0 {
		header += ",group"
	}
	if f.efforts {
		header += ",edits,executions"
	}
	_, err := file.WriteString(header + "\n")
	return err
}

func (f *csvFormat) write(b *batch) error {
	const chunk = 1 << 18
	date := b.date.FormattedString()
	for i, a := range b.attempts {
		f.appendRow(b.before+i+1, date, a)
		if len(f.text) < chunk && i < len(b.attempts)-1 {
			continue
		}
		for _, file := range f.files {
			if _, err := file.Write(f.text); err != nil {
				return err
			}
		}
		f.text = f.text[:0]
	}
	return nil
}

func (f *csvFormat) appendRow(id int, date string, a attempt) {
	text := strconv.AppendInt(f.text, int64(id), 10)
	text = appendField(appendField(text, a.student+1), a.task+1)
	text = append(append(text, ','), date...)
	text = appendTwoDigits(text, ' ', a.second/secondsPerHour)
	text = appendTwoDigits(text, ':', a.second/60%60)
	text = appendTwoDigits(text, ':', a.second%60)
	text = strconv.AppendBool(append(text, "+00:00,"...), a.solved)
	text = appendField(text, a.seconds)
	if len(f.groups) > 0 {
		text = append(append(text, ','), f.groups[a.group]...)
	}
	if f.efforts {
		text = appendField(appendField(text, a.edits), a.executions)
	}
	f.text = append(text, '\n')
}

func appendField(text []byte, value int32) []byte {
	return strconv.AppendInt(append(text, ','), int64(value), 10)
}

func appendTwoDigits(text []byte, before byte, value int32) []byte {
	return append(text, before, '0'+byte(value/10), '0'+byte(value%10))
}

func (f *csvFormat) closeOldest() error {
	file := f.files[0]
	f.files = f.files[1:]
	return file.Close()
}
