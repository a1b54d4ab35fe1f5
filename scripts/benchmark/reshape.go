package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/zeebo/xxh3"
)

// The columns of a simulated attempts.csv.
const (
	idColumn = iota
	studentColumn
	taskColumn
	startColumn
	solvedColumn
	timeColumn
)

const startLayout = "2006-01-02 15:04:05-07:00"

func toZip(file string) error {
	export := filepath.Dir(file)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(os.DirFS(export)), archive.Close()); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(export+".zip", packed.Bytes(), 0o666), os.RemoveAll(export))
}

func toGzip(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(text)
	return errors.Join(err, packer.Close(), os.WriteFile(file+".gz", packed.Bytes(), 0o666), os.Remove(file))
}

func toLocal(file string) error {
	return rewrite(file, ';', func(_ int, row []string) error {
		start, err := time.Parse(startLayout, row[startColumn])
		row[startColumn] = start.Format("02.01.2006 15:04:05")
		return err
	})
}

func toUUIDs(file string) error {
	return rewrite(file, ',', func(_ int, row []string) error {
		for _, column := range []int{idColumn, studentColumn, taskColumn} {
			sum := md5.Sum([]byte(row[column]))
			row[column] = fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:])
		}
		return nil
	})
}

func toOneBusyStudent(file string) error {
	return rewrite(file, ',', func(i int, row []string) error {
		if i%10 == 0 {
			row[studentColumn] = "busy"
		}
		return nil
	})
}

// dropCatalogue leaves just what the baselines read, so there are no levels and no concepts.
func dropCatalogue(file string) error {
	return os.Remove(filepath.Join(filepath.Dir(file), "tasks.csv"))
}

// toOutdated turns the outcome of one row in a hundred, other ones in each export.
func toOutdated(file string) error {
	offset := int(md5.Sum([]byte(filepath.Base(filepath.Dir(file))))[0])
	return rewrite(file, ',', func(i int, row []string) error {
		if (i+offset)%100 == 0 {
			row[solvedColumn] = strconv.FormatBool(row[solvedColumn] != "true")
		}
		return nil
	})
}

// eraseStudents takes one student in a hundred out of the last of twelve exports.
func eraseStudents(file string) error {
	if !strings.HasSuffix(filepath.Dir(file), "2025-03-30") {
		return nil
	}
	return rewriteRows(file, ',', func(_ int, row []string) ([]string, error) {
		if strings.HasSuffix(row[studentColumn], "00") {
			return nil, nil
		}
		return row, nil
	})
}

func addColumn(name string, cell func(i int, row []string) (string, error)) func(file string) error {
	return func(file string) error {
		return rewriteRows(file, ',', func(i int, row []string) ([]string, error) {
			if i == 0 {
				return append(row, name), nil
			}
			text, err := cell(i, row)
			return append(row, text), err
		})
	}
}

func endOf(_ int, row []string) (string, error) {
	start, err := time.Parse(startLayout, row[startColumn])
	seconds, _ := strconv.Atoi(row[timeColumn]) // an attempt without a time ends at once
	return start.Add(time.Duration(seconds) * time.Second).Format(startLayout), err
}

// answerAmong gives each task one right answer and so many wrong ones.
func answerAmong(wrong int) func(i int, row []string) (string, error) {
	return func(i int, row []string) (string, error) {
		if row[solvedColumn] == "true" {
			return "x = " + row[taskColumn], nil
		}
		return fmt.Sprintf("x = %s.%d", row[taskColumn], i%wrong), nil
	}
}

// conceptsOf gives each task so many of 200 concepts.
func conceptsOf(count int) func(i int, row []string) (string, error) {
	return func(_ int, row []string) (string, error) {
		names := make([]string, count)
		for i := range names {
			names[i] = fmt.Sprint("skill ", xxh3.HashStringSeed(row[taskColumn], uint64(i))%200)
		}
		return strings.Join(names, "~~"), nil
	}
}

// rewrite changes every row below the header.
func rewrite(file string, separator rune, change func(i int, row []string) error) error {
	return rewriteRows(file, separator, func(i int, row []string) ([]string, error) {
		if i == 0 {
			return row, nil
		}
		return row, change(i, row)
	})
}

// rewriteRows replaces every row, or drops it for nil. Semicolons come with Windows' line ends, as from a spreadsheet.
func rewriteRows(file string, separator rune, replace func(i int, row []string) ([]string, error)) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var changed bytes.Buffer
	writer := csv.NewWriter(&changed)
	writer.Comma, writer.UseCRLF = separator, separator == ';'
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
		row, err := replace(i, strings.Split(line, ","))
		if err == nil && row != nil {
			err = writer.Write(row)
		}
		if err != nil {
			return err
		}
	}
	writer.Flush()
	return os.WriteFile(file, changed.Bytes(), 0o666)
}
