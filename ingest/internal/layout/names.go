package layout

import (
	"regexp"
	"slices"
	"strings"

	"example.com/pipeline/history"
)

// usualNames holds each role's names as keys, in ranks. A lower rank counts only where no column has a higher one.
var usualNames = withAttributes(map[Role][]string{
	Student: {
		"student studentid user userid learner learnerid pupil pupilid anonstudentid anonid person personid participant " +
			"participantid examinee examineeid respondent respondentid candidate candidateid player playerid uid stuid idstudent iduser",
		"username studentname learnername subjectid login",
	},
	Task: {
		"task taskid item itemid problem problemid question questionid exercise exerciseid qid iditem idtask",
		"taskname itemname problemname questionname exercisename step stepid contentid activity activityid exerid",
	},
	Solved: {
		"solved issolved correct iscorrect correctness success successful issuccess answeredcorrectly outcome passed resp",
		"score result submissionstatus accuracy acc",
		"status response y grade",
	},
	MaxScore: {"maxscore maximumscore scoremax maxpoints pointsmax pointspossible possiblepoints maxgrade grademax maxmark maxmarks outof"},
	Start: {
		"start starttime started startedat starttimestamp startdatetime begin begintime",
		"timestamp datetime submittedat submissiontime submittime answeredat attemptedat ts unixtime",
		"createdat created",
		"date startdate attemptdate dateanswered day",
	},
	End: {"end endtime ended endedat endtimestamp enddatetime finish finishtime finishedat completedat", "enddate"},
	Time: {
		"time timespent duration responsetime rt solvingtime solvetime timetaken elapsed elapsedtime timeontask latency " +
			"reactiontime answertime firstresponse responseduration spent",
	},
	ID: {"attemptid submissionid responseid answerid interactionid orderid logid", "id", "rowid"},
})

func withAttributes(names map[Role][]string) map[Role][]string {
	for _, attribute := range history.Attributes {
		if !isContent(attribute) {
			names[Role(attribute.Role)] = []string{attribute.UsualNames}
		}
	}
	return names
}

type rankedRole struct {
	role Role
	rank int
}

var byKey = func() map[string]rankedRole {
	index := map[string]rankedRole{}
	for role, ranks := range usualNames {
		for rank, keys := range ranks {
			for key := range strings.FieldsSeq(keys) {
				index[key] = rankedRole{role, rank}
			}
		}
	}
	return index
}()

// Units gives the seconds in each unit of time that a column's name or the settings can state.
var Units = map[string]float64{
	"us": 1e-6, "microseconds": 1e-6,
	"ms": 1e-3, "msec": 1e-3, "msecs": 1e-3, "millis": 1e-3, "millisecond": 1e-3, "milliseconds": 1e-3,
	"s": 1, "sec": 1, "secs": 1, "second": 1, "seconds": 1,
	"min": 60, "mins": 60, "minutes": 60, "h": 3600, "hr": 3600, "hrs": 3600, "hours": 3600,
}

// words splits at punctuation and between the words of camelCase.
var words = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|[\pL\d]+`)

// withoutUnit splits a name into its key and any unit or "utc": "Response time (in ms)" is responsetime and ms.
func withoutUnit(name string) (key, unit string) {
	parts := words.FindAllString(name, 8)
	for i := range parts {
		parts[i] = strings.ToLower(parts[i])
	}
	last := len(parts) - 1
	switch {
	case last < 0:
	case Units[parts[last]] > 0 || parts[last] == "utc" || parts[last] == "unix":
		return strings.TrimSuffix(strings.Join(parts[:last], ""), "in"), parts[last]
	case Units[parts[0]] > 0 && parts[0] != "min" && parts[0] != "second": // min_time is the least
		return strings.Join(parts[1:], ""), parts[0]
	}
	key = Key(name)
	for _, unit := range []string{"milliseconds", "seconds", "minutes", "msec", "secs", "sec", "ms"} {
		if bare, cut := strings.CutSuffix(key, unit); cut && byKey[bare].role == Time {
			return bare, unit
		}
	}
	return key, ""
}

// usualRole is the role that a column's name suggests, if any.
func usualRole(name string) rankedRole {
	if known, ok := byKey[Key(name)]; ok {
		return known
	}
	key, unit := withoutUnit(name)
	if key == "" && Units[unit] > 0 && len(unit) > 1 && unit != "us" {
		return rankedRole{Time, 1} // "seconds", and nothing else
	}
	if known := byKey[key]; known.role == Time || known.role == Start || known.role == End {
		return known
	}
	return rankedRole{}
}

var catalogueKeys = strings.Fields("name title level phase concepts solution")

// Familiar counts the roles and catalogue fields that a row's cells name, to tell a header from a title or data.
func (g Given) Familiar(cells []string) int {
	header := NewHeader(cells)
	seen := map[string]bool{}
	for column, key := range header.keys {
		if slices.Contains(catalogueKeys, key) {
			seen[key] = true
		} else if key != "" && len(key) < 40 && (key[0] < '0' || key[0] > '9') {
			seen[string(usualRole(cells[column]).role)] = true
		}
	}
	for role, names := range g {
		if columns, _ := header.Find(names); names != "" && columns != nil {
			seen[string(role)] = true
		}
	}
	delete(seen, "")
	return len(seen)
}
