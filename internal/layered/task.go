package layered

import (
	"fmt"
	"slices"
	"strings"
)

// A phase is what the tasks of a step do.
type phase string

const (
	finding   phase = "find"
	closing   phase = "close"
	asking    phase = "ask"
	answering phase = "answer"
	scoring   phase = "score"
)

var phases = []phase{finding, closing, asking, answering, scoring}

// ascends reports whether a phase is on the way up.
func (p phase) ascends() bool { return p == finding || p == closing }

// before reports whether a layer takes one phase before another.
func (p phase) before(q phase) bool { return slices.Index(phases, p) < slices.Index(phases, q) }

// A step is one phase of one layer.
type step struct {
	Phase phase `json:"phase"`
	Layer int   `json:"layer"`
}

// A Task is a step's work on one shard.
type Task struct {
	step
	shard int
}

// String returns a name such as "find-12-3".
func (t Task) String() string { return fmt.Sprintf("%s-%d-%d", t.Phase, t.Layer, t.shard) }

// ParseTask is the inverse of String.
func ParseTask(name string) (t Task, ok bool) {
	_, err := fmt.Sscanf(strings.ReplaceAll(name, "-", " "), "%s %d %d", &t.Phase, &t.Layer, &t.shard)
	return t, err == nil && t.String() == name && slices.Contains(phases, t.Phase)
}

// A kind is what a shard's file holds. It is the pattern of the file's name.
type kind string

const (
	keysFile    kind = logDir + "/%d-%d.keys"     // the positions that are not over
	movesFile   kind = workDir + "/%d-%d.moves"   // the moves from them, by layer, with a sample of each
	asksFile    kind = workDir + "/%d-%d.asks"    // the same again, on the way down
	answersFile kind = workDir + "/%d-%d.answers" // the scores in this shard of each target, by who asked
	scoresFile  kind = "%d-%d.scores"             // the positions that are not over, with their scores
)

// The other names in a folder. Only workDir is listed at every step, so it holds nothing for long.
const (
	logDir      = "log"
	workDir     = "work"
	summaryName = "summary"
	entryName   = logDir + "/%d.step"
	tempName    = workDir + "/%d" // the prefix of the temporary files that are made while the log has so many entries
)

// outputs has the files of each phase whose presence says that a task is done.
var outputs = map[phase][]kind{
	finding: {movesFile, keysFile}, closing: {movesFile, keysFile},
	asking: {asksFile}, answering: {answersFile}, scoring: {scoresFile},
}

func (k kind) name(layer, shard int) string { return fmt.Sprintf(string(k), layer, shard) }

// layerOf returns the layer of a file, if it is of this kind.
func (k kind) layerOf(name string) (layer int, ok bool) {
	var shard int
	_, err := fmt.Sscanf(name, string(k), &layer, &shard)
	return layer, err == nil && k.name(layer, shard) == name
}

// numberOf returns the number in a name, if it has the given pattern.
func numberOf(pattern, name string) (number int, ok bool) {
	_, err := fmt.Sscanf(name, pattern, &number)
	return number, err == nil && fmt.Sprintf(pattern, number) == name
}

func entryNumber(name string) (int, bool) { return numberOf(entryName, name) }
