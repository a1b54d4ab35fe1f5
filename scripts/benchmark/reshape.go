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
)

// The columns of a simulated attempts.csv.
const (
	idColumn = iota
	studentColumn
	taskColumn
	startColumn
	solvedColumn
)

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
		start, err := time.Parse("2006-01-02 15:04:05Z07:00", row[startColumn])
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

// rewrite changes every row below the header. Semicolons come with Windows' line ends, as from a spreadsheet.
func rewrite(file string, separator rune, change func(i int, row []string) error) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var changed bytes.Buffer
	writer := csv.NewWriter(&changed)
	writer.Comma, writer.UseCRLF = separator, separator == ';'
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
		row := strings.Split(line, ",")
		if i > 0 {
			err = change(i, row)
		}
		if err := errors.Join(err, writer.Write(row)); err != nil {
			return err
		}
	}
	writer.Flush()
	return os.WriteFile(file, changed.Bytes(), 0o666)
}
