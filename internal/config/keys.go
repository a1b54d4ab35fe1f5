package config

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// setting is one key, by its dotted name.
type setting struct {
	key   string
	value reflect.Value
}

func flatten(prefix string, value reflect.Value) []setting {
	if value.Kind() != reflect.Struct {
		return []setting{{prefix, value}}
	}
	var settings []setting
	for field, inner := range value.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		if name != "" && name != "-" || field.Anonymous {
			settings = append(settings, flatten(strings.Trim(prefix+"."+name, "."), inner)...)
		}
	}
	return settings
}

// Keys lists every setting.
func Keys() []string {
	return table.Map(flatten("", reflect.ValueOf(Default())), func(s setting) string { return s.key })
}

// suggest finds the key that was meant: one spelled nearly alike, perhaps under another heading.
func suggest(unknown string) string {
	last := func(key string) string { return key[strings.LastIndex(key, ".")+1:] }
	best, nearest := "", 3
	for _, key := range Keys() {
		if distance := levenshtein.ComputeDistance(last(unknown), last(key)); distance < nearest {
			best, nearest = key, distance
		}
	}
	switch {
	case best == "":
		return "docs/settings.md lists them"
	case strings.Contains(unknown, ".") && !strings.Contains(best, "."):
		return "did you mean " + best + ", above the first [heading]?"
	}
	return "did you mean " + best + "?"
}

// describe says what is wrong without naming Go's types.
func describe(malformed *toml.DecodeError) string {
	wanted := map[reflect.Kind]string{
		reflect.String: "text in quotes", reflect.Bool: "true or false", reflect.Int: "a whole number",
		reflect.Int64: "a whole number", reflect.Float64: "a number", reflect.Slice: "a list in [brackets]",
	}
	key := strings.Join(malformed.Key(), ".")
	for _, s := range flatten("", reflect.ValueOf(Default())) {
		if form := wanted[s.value.Kind()]; s.key == key && form != "" {
			return key + " must be " + form
		}
	}
	return strings.TrimPrefix(malformed.Error(), "toml: ")
}

// Table lists the settings that decide the figures. Reports are passed around, so it holds no command (a webhook's address
// is a secret), no student id (nor a file's name, which may be one) and no path of the machine.
func (s Settings) Table() *table.Table {
	reading := s.Reading
	if reading.Catalogue != "" {
		reading.Catalogue = filepath.Base(reading.Catalogue)
	}
	var keys, values []string
	for _, one := range append(flatten("", reflect.ValueOf(reading)), flatten("", reflect.ValueOf(s.Analysis))...) {
		for _, entry := range one.entries() {
			keys, values = append(keys, entry.key), append(values, entry.text())
		}
	}
	return schema.SettingsTable.New(
		schema.Setting.With(keys),
		schema.SettingValue.With(values))
}

// entries is the setting itself, or the keys of a map in order.
func (s setting) entries() []setting {
	if s.value.Kind() != reflect.Map {
		return []setting{s}
	}
	entries := table.Map(s.value.MapKeys(), func(key reflect.Value) setting { return setting{s.key + "." + key.String(), s.value.MapIndex(key)} })
	slices.SortFunc(entries, func(a, b setting) int { return strings.Compare(a.key, b.key) })
	return entries
}

func (s setting) text() string {
	kind := s.value.Kind()
	switch {
	case kind == reflect.Slice && s.value.Len() == 0, kind == reflect.Pointer && s.value.IsNil():
		return ""
	case kind == reflect.Slice && (s.value.Type().Elem().Kind() == reflect.Struct || s.key == "exclude_students" || s.key == "ignore_files"):
		return fmt.Sprintf("%d listed", s.value.Len())
	case kind == reflect.Slice:
		return strings.Trim(fmt.Sprintf("%q", s.value), "[]")
	}
	return fmt.Sprint(s.value)
}
