package source

import (
	"path"
	"slices"
	"strings"

	"example.com/pipeline/table"
)

// marker is the file that the program leaves in folders that it wrote.
const marker = ".pipeline"

// outputLock is the file that it leaves in the folder of reports.
const outputLock = ".pipeline.lock"

var (
	tableExtensions       = strings.Fields(".csv .tsv .tab .dat .txt .parquet .parq .pq .xlsx .xlsm .gz .gzip .zip")
	unsupportedExtensions = strings.Fields(".xls .xlsb .ods .numbers .json .jsonl .ndjson .feather .arrow .avro .orc .sav .dta " +
		".rds .rdata .sqlite .db .duckdb .tar .tgz .bz2 .xz .zst .lz4 .7z .rar")
	proseStems  = strings.Fields("readme license licence copying notice notes changelog changes citation authors todo requirements")
	litterNames = strings.Fields("__macosx _temporary _delta_log __pycache__ $recycle.bin @eadir lost+found")
)

// Files with these extensions are passed over even when named, since a shell's * names them too.
var documentExtensions = strings.Fields(".md .rst .toml .yaml .yml .pdf .docx .html .png .jpg .sh .py .r .sql .ipynb .md5 .sha256 .part .tmp")

func isDocument(base string) bool {
	bare := strings.ToLower(strings.TrimSuffix(base, path.Ext(base)))
	return base == "_SUCCESS" || slices.Contains(documentExtensions, extension(base)) || (!mayHoldData(base) && slices.Contains(proseStems, bare))
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isDataExtension(ext string) bool {
	return slices.Contains(tableExtensions, ext) || slices.Contains(unsupportedExtensions, ext)
}

// stem strips all extensions of data files: attempts.csv.gz is attempts.
func stem(name string) string {
	name = path.Base(name)
	for isDataExtension(extension(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// IsPart reports whether the file is one of the part-* files that Spark and its like split an export into.
func (f *File) IsPart() bool { return isPart(f.Stem) }

func isPart(name string) bool { return strings.HasPrefix(strings.ToLower(name), "part-") }

// isLitter reports whether a file or folder is hidden, a lock, or left by a file manager.
func isLitter(base string) bool {
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || slices.Contains(litterNames, strings.ToLower(base))
}

// mayHoldData judges by the name alone.
func mayHoldData(base string) bool {
	ext := extension(base)
	if ext == ".txt" && slices.Contains(proseStems, strings.ToLower(stem(base))) {
		return false
	}
	return isDataExtension(ext) || (ext == "" && isPart(base))
}

// Matches reports whether a pattern matches any run of whole elements of the name.
func Matches(patterns []string, name string) bool {
	elements := strings.Split(name, "/")
	for _, pattern := range patterns {
		pattern = strings.Trim(pattern, "/")
		width := strings.Count(pattern, "/") + 1
		for i := 0; i+width <= len(elements); i++ {
			run := strings.Join(elements[i:i+width], "/")
			if matched, _ := path.Match(pattern, run); matched || run == pattern {
				return true
			}
		}
	}
	return false
}

// rootNames names each of several distinct paths by as few of its last elements as tell it from the others.
func rootNames(roots []string) []string {
	for depth := 1; ; depth++ {
		names := table.Map(roots, func(root string) string {
			elements := strings.Split(root, "/")
			return strings.Join(elements[max(0, len(elements)-depth):], "/")
		})
		if distinct := slices.Compact(slices.Sorted(slices.Values(names))); len(distinct) == len(roots) {
			return names
		}
	}
}
