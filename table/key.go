package table

import (
	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
)

// Key declares a column whose values are of type V. Whoever makes the column and whoever reads it share the key, so the
// compiler holds them to one name and one type.
type Key[V any] struct {
	name, title, meaning string
	build                func(name, title, meaning string, values []V) Column
	read                 func(column Column, row int) V
}

// AnyKey is a Key of any type, for those who only show its column.
type AnyKey interface {
	Name() string
	Title() string
}

// TextKey declares a column that Text makes. V is string, or a type with a constant for each value.
func TextKey[V ~string](name, title, meaning string) Key[V] {
	return Key[V]{name, title, meaning, Text[V], func(c Column, row int) V { return V(c.Text(row)) }}
}

// LabelKey declares a column that Label makes.
func LabelKey(name, title, meaning string) Key[string] {
	return Key[string]{name, title, meaning, Label, Column.Text}
}

// IntegerKey declares a column that Integer makes. An undefined value reads as 0.
func IntegerKey(name, title, meaning string) Key[int] {
	return Key[int]{name, title, meaning, Integer[int], func(c Column, row int) int {
		if c.IsNull(row) {
			return 0
		}
		return int(c.Values.(*array.Int64).Value(row))
	}}
}

// FloatKey declares a column that build makes: Number, Ratio, Seconds, Hours or Logits.
func FloatKey(build func(name, title, meaning string, values []float64) Column, name, title, meaning string) Key[float64] {
	return Key[float64]{name, title, meaning, build, Column.Float}
}

// DateKey declares a column that Date makes. An undefined value reads as Missing.
func DateKey(name, title, meaning string) Key[arrow.Date32] {
	return Key[arrow.Date32]{name, title, meaning, Date, func(c Column, row int) arrow.Date32 { return c.Values.(*array.Date32).Value(row) }}
}

// BoolKey declares a column that Bool makes.
func BoolKey(name, title, meaning string) Key[bool] {
	return Key[bool]{name, title, meaning, Bool, func(c Column, row int) bool { return c.Values.(*array.Boolean).Value(row) }}
}

// Name is the column's name in files and in SQL.
func (k Key[V]) Name() string { return k.name }

// Title is the column's name in words.
func (k Key[V]) Title() string { return k.title }

// Titled returns the key with the title that one table gives it.
func (k Key[V]) Titled(title string) Key[V] {
	k.title = title
	return k
}

// Means returns the key with the meaning that it has in one table.
func (k Key[V]) Means(meaning string) Key[V] {
	k.meaning = meaning
	return k
}

// With makes the column.
func (k Key[V]) With(values []V) Column { return k.build(k.name, k.title, k.meaning, values) }

// Sharing makes the column of an array that already holds the values.
func (k Key[V]) Sharing(values arrow.Array) Column {
	return FromArray(k.name, k.title, k.meaning, values)
}

// In finds the column once, to read many rows of it.
func (k Key[V]) In(t *Table) Typed[V] { return Typed[V]{t.Col(k.name), k.read} }

// At returns the column's value in one row.
func (k Key[V]) At(row Row) V { return k.read(row.Table.Col(k.name), row.Index) }

// Typed is a column whose values are known to be of type V.
type Typed[V any] struct {
	Column
	read func(column Column, row int) V
}

// At returns a row's value.
func (c Typed[V]) At(row int) V { return c.read(c.Column, row) }

// ID declares a table, as Key does a column.
type ID struct{ Name, Title, About string }

// New makes the table.
func (id ID) New(columns ...Column) *Table { return New(id.Name, id.Title, id.About, columns...) }

// In returns the table, or nil if the set lacks it.
func (id ID) In(s Set) *Table { return s.Get(id.Name) }
