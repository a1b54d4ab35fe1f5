package refusal

import (
	"encoding/json"
	"strings"
)

// Entry is a [[files]] entry to paste, for the files that match. Each setting is a line of TOML.
func Entry(match string, settings ...string) string {
	return strings.Join(append([]string{"[[files]]", Setting("match", match)}, settings...), "\n")
}

// Setting is a line of TOML that gives a key a text.
func Setting(key, text string) string {
	if strings.ContainsAny(text, `"\`) && Printable(text) == text && !strings.Contains(text+" ", "'''") && !strings.HasSuffix(text, "'") {
		return key + " = '''" + text + "'''"
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted) // whose strings are TOML's too
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be
	return key + " = " + strings.TrimSpace(quoted.String())
}
