package history

// Attribute is an optional column of attempts, by the name of its role. Reading, merging, selecting and SQL all go by the
// list of Attributes, so a new column is one entry there.
type Attribute string

// The attributes that figures are made of.
const (
	Group      Attribute = "group"
	Concepts   Attribute = "concepts"
	Edits      Attribute = "edits"
	Executions Attribute = "executions"
)

// Attributes declares the optional columns.
var Attributes = []Declaration{
	{Role: Group, Kind: Text, UsualNames: "group groupid groupname"},
	{Role: Concepts, Kind: Text, UsualNames: "concepts concept skills skill skillname skillid kcdefault"},
	{Role: Edits, Kind: Count, UsualNames: "edits nedits numedits editcount"},
	{Role: Executions, Kind: Count, UsualNames: "executions nexecutions numexecutions executioncount"},
}

// Declaration says how an attribute is found and read.
type Declaration struct {
	Role Attribute
	Kind Kind
	// UsualNames lists the headers that fill the role without a setting, in lower case and without punctuation.
	UsualNames string
}

// Kind is what an attribute's cells hold. An attempt stores either kind as an int32, or None.
type Kind int

const (
	// Count is a whole number from 0 up.
	Count Kind = iota
	// Text is stored as an index into the attribute's dictionary, in Log.Dictionaries.
	Text
)
