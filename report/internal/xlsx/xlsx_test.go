package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// stored is an uncompressed workbook whose second sheet is not even XML.
func stored(t testing.TB, rows, shared string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range [][2]string{
		{"xl/workbook.xml", `<workbook xmlns:r="r"><workbookPr date1904="1"/><sheets><sheet name="Small" r:id="a"/><sheet name="Large" r:id="b"/></sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="/xl/one.xml"/><Relationship Id="b" Target="two.xml"/>
			<Relationship Id="c" Type="types/sharedStrings" Target="strings.xml"/></Relationships>`},
		{"xl/one.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}, {"xl/two.xml", "<<<"}, {"xl/strings.xml", shared},
	} {
		out, err := archive.CreateHeader(&zip.FileHeader{Name: part[0]})
		if err == nil {
			_, err = io.WriteString(out, part[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func smallSheet(file []byte) ([]Row, error) {
	book, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	sheets, err := book.Rows("small")
	if err != nil {
		return nil, err
	}
	return sheets[0], nil
}

func TestOnlyTheWantedSheetIsReadInAnyProgramsForm(t *testing.T) {
	file := stored(t, `<row hidden="1"><c t="s"><v>2</v></c><c><v>4.5</v></c><c r="E1" t="e"><f>a hint</f><v>#NAME?</v></c></row>
		<row><c r="A2" s="3"/></row><row><c r="B3" t="inlineStr"><is><t>_x005F_x0041__xD83D__xDE80_</t></is></c></row>`,
		`<x:sst xmlns:x="x"><x:si/><x:si><x:t>&lt;x:si></x:t></x:si><x:si><x:r><x:t>two </x:t></x:r><x:r><x:t>fonts</x:t></x:r><x:rPh><x:t>kana</x:t></x:rPh></x:si></x:sst>`)
	rows, err := smallSheet(file)
	want := []Row{{0: {Value: "two fonts"}, 1: {Value: "4.5", IsNumber: true}, 4: {Value: "#NAME?", Formula: "a hint"}}, {1: {Value: "_x0041_🚀"}}}
	if diff := cmp.Diff(want, rows); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestDamageIsNeverReadAsText(t *testing.T) {
	const cell = `<row><c t="s"><v>0</v></c></row>`
	altered := bytes.Replace(stored(t, cell, `<sst><si><t>note</t></si><si/></sst>`), []byte("note"), []byte("nope"), 1)
	for _, file := range [][]byte{altered, stored(t, cell, `<sst/>`), stored(t, "<row>", ""), nil} {
		if rows, err := smallSheet(file); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("got %v, %v", rows, err)
		}
	}
}

func BenchmarkANoteAfterAMillionStudents(b *testing.B) {
	const students = 1_000_000
	file := stored(b, fmt.Sprintf(`<row><c t="s"><v>%d</v></c></row>`, students), "<sst>"+strings.Repeat("<si><t>student-123456</t></si>", students+1)+"</sst>")
	for b.Loop() {
		if _, err := smallSheet(file); err != nil {
			b.Fatal(err)
		}
	}
}
