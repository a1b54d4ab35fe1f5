package history

// Attribute is an optional column of attempts, by the name of its role. Reading, merging, selecting and SQL all go by the
// list of Attributes, so a new column is one entry there.
type Attribute string

// The attributes that figures are made of.
const (
	Group      Attribute = "group"
	Concepts   Attribute = "concepts"
	TaskLevel  Attribute = "level"
	TaskName   Attribute = "name"
	Edits      Attribute = "edits"
	Executions Attribute = "executions"
	Answer     Attribute = "answer"
)

// An answer may be personal, so only those of LeastGivers students are shown. Where a log has too many different answers to hold,
// RareAnswer stands for those that cannot be shown anyway.
const (
	LeastGivers = 5
	RareAnswer  = "(a rare answer)"
)

// Attributes declares the optional columns.
var Attributes = []Declaration{
	{Role: Group, Kind: Text, UsualNames: "group groupid groupname"},
	{Role: Concepts, Kind: List, UsualNames: "skillname conceptname kcname concepts concept skills skill kcdefault kcs kc " +
		"knowledgecomponents knowledgecomponent " + ConceptIDNames},
	{Role: TaskLevel, Kind: Description, UsualNames: "tasklevel itemlevel problemlevel questionlevel level levelname levelid unit chapter lesson"},
	{Role: TaskName, Kind: Description, UsualNames: "taskname itemname problemname questionname exercisename " +
		"tasktitle itemtitle problemtitle questiontitle exercisetitle title name"},
	{Role: Edits, Kind: Count, UsualNames: "edits nedits numedits editcount"},
	{Role: Executions, Kind: Count, UsualNames: "executions nexecutions numexecutions executioncount"},
	{Role: Answer, Kind: FreeText, UsualNames: "studentanswer useranswer givenanswer answergiven chosenanswer selectedanswer submittedanswer " +
		"studentresponse answertext responsetext selectedoption chosenoption answer response choice"},
}

// ConceptIDNames are the usual names of the ids of concepts, which also stand in where a concept's name is missing.
const ConceptIDNames = "skillid skillids conceptid conceptids kcid"

// Declaration says how an attribute is found and read.
type Declaration struct {
	Role Attribute
	Kind Kind
	// UsualNames lists the headers that fill the role without a setting, in lower case and without punctuation.
	// Of a List, a Description or FreeText the earliest counts; two columns for another kind refuse the file.
	UsualNames string
}

// Kind is what an attribute's cells hold. An attempt stores each kind as an int32, or None.
type Kind int

const (
	// Count is a whole number from 0 up.
	Count Kind = iota
	// Text is stored as an index into the attribute's dictionary, in Log.Dictionaries.
	Text
	// List is Text that SplitList reads as several names. Repeated columns, and the repeated rows of an attempt, add up.
	List
	// Description is Text about the task. It goes into the catalogue, and the attempts do not keep it.
	Description
	// FreeText is Text that students wrote, so it may differ in every row. A long one is cut.
	FreeText
)
