package history

// The flags that say how an attempt stands to the same student's earlier attempts at its task.
const (
	FirstTry     uint8 = 1
	SolvedBefore uint8 = 2
)
